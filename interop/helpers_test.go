package interop

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

// need skips a test whose outside program is missing, but never in CI.
func need(t *testing.T, what string, err error) {
	t.Helper()
	if err != nil && os.Getenv("CI") == "" {
		t.Skipf("needs %s: %v", what, err)
	}
	require.NoError(t, err, "needs %s", what)
}

func run(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	out, err := cmd.Output()
	if failure, ok := err.(*exec.ExitError); ok {
		require.NoError(t, err, "%s %v: %s", name, args, failure.Stderr)
	}
	require.NoError(t, err)
	return string(out)
}
