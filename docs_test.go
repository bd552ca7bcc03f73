package qs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func readAll(t *testing.T, patterns ...string) (all string) {
	t.Helper()
	for _, pattern := range patterns {
		names, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, names, pattern)
		for _, name := range names {
			data, err := os.ReadFile(name)
			require.NoError(t, err)
			all += string(data)
		}
	}
	return all
}

func withoutLayout(code string) string { return strings.Join(strings.Fields(code), " ") }

// Each block is an excerpt of code that a test runs, so none can go stale.
func TestCodeInDocsIsRun(t *testing.T) {
	tested := withoutLayout(readAll(t, "example_test.go", "*/example_test.go", "examples/*/main.go", "examples/form/pages.html"))
	blocks := regexp.MustCompile("(?s)```(?:go|html)\n(.*?)```").FindAllStringSubmatch(readAll(t, "README.md", "docs/*.md"), -1)
	require.NotEmpty(t, blocks)
	inComment := regexp.MustCompile(`(?s)//\ttype .*?//\t}`).FindString(readAll(t, "doc.go"))
	require.NotEmpty(t, inComment)
	for _, block := range append(blocks, []string{"", strings.ReplaceAll(inComment, "//", "")}) {
		assert.True(t, strings.Contains(tested, withoutLayout(block[1])), "no example holds:\n%s", block[1])
	}
}

func TestReadmeCommand(t *testing.T) {
	command := regexp.MustCompile(`go run (\./examples/search) '(.*)'`).FindStringSubmatch(readAll(t, "README.md"))
	require.NotNil(t, command)
	out, err := exec.Command("go", "run", command[1], command[2]).Output()
	require.NoError(t, err)
	assert.Contains(t, string(out), `"Query": "red shoes"`)
}
