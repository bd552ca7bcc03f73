package qs_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/qs/qs"

func goList(t *testing.T, format string, packages ...string) []string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list", "-f", format}, packages...)...).Output()
	require.NoError(t, err)
	return strings.Fields(string(out))
}

func TestImportsFlowOneWay(t *testing.T) {
	layers := []string{module + "/qshttp", module, module + "/bind", module + "/parser", module + "/internal/..."}
	for i, layer := range layers {
		for _, dependency := range goList(t, `{{join .Deps " "}}`, layer) {
			assert.NotContains(t, layers[:i], dependency, layer)
			if i > 0 {
				assert.NotEqual(t, "net/http", dependency, layer)
				isCharset := strings.HasPrefix(dependency, "golang.org/x/text/encoding/") && !strings.HasSuffix(dependency, "/identifier")
				assert.False(t, isCharset, "%s links %s", layer, dependency)
			}
		}
	}
	assert.NotContains(t, goList(t, `{{join .Imports " "}}`, "./parser", "./internal/wire"), "reflect")
}

func TestUnsafeHasTwoHomes(t *testing.T) {
	users := goList(t, `{{$p := .ImportPath}}{{range .Imports}}{{if eq . "unsafe"}}{{$p}}{{end}}{{end}}`, "./...")
	slices.Sort(users)
	assert.Equal(t, []string{module + "/internal/reflectx", module + "/internal/wire"}, users)
}
