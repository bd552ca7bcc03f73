package interop

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

const modulePath = "github.com/qs/qs"

// checkout copies the files that git tracks, or would, to a new directory.
func checkout(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name := range strings.Lines(run(t, "..", nil, "git", "ls-files", "--cached", "--others", "--exclude-standard")) {
		name = strings.TrimSuffix(name, "\n")
		if data, err := os.ReadFile(filepath.Join("..", name)); !os.IsNotExist(err) {
			require.NoError(t, err)
			write(t, filepath.Join(dir, name), data)
		}
	}
	return dir
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), fs.ModePerm))
	require.NoError(t, os.WriteFile(path, data, 0o600))
}

// adopt makes a module that gets qs as env says, and runs the main job in it.
// Its own module cache keeps this version out of the user's, which serves the rest.
func adopt(t *testing.T, proxy string, env ...string) {
	t.Helper()
	run(t, "..", nil, "go", "mod", "download")
	dir, cache := t.TempDir(), strings.TrimSpace(run(t, ".", nil, "go", "env", "GOMODCACHE"))
	env = append(env, "GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw", "GOSUMDB=off", "GOWORK=off",
		"GOPROXY="+proxy+"file://"+filepath.ToSlash(cache)+"/cache/download")
	program, err := os.ReadFile("../examples/search/main.go")
	require.NoError(t, err)
	write(t, filepath.Join(dir, "main.go"), program)
	write(t, filepath.Join(dir, "go.mod"), []byte("module adopter\n\ngo 1.26.0\n\nrequire "+modulePath+" v0.1.0\n"))

	assert.Contains(t, run(t, dir, env, "go", "run", "-mod=mod", ".", "q=red+shoes&page=2"), `"Query": "red shoes"`)
	linked := run(t, dir, env, "go", "list", "-deps", ".")
	assert.Contains(t, linked, modulePath+"/bind\n")
	assert.NotContains(t, linked, "net/http")
	assert.NotContains(t, linked, "charmap")
}

func TestAdoptionFromGit(t *testing.T) {
	repository := checkout(t)
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "--no-gpg-sign", "-m", "release"}, {"tag", "--no-sign", "v0.1.0"}} {
		run(t, repository, nil, "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.test"}, args...)...)
	}
	adopt(t, "", "GONOPROXY="+modulePath, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+filepath.ToSlash(repository)+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+modulePath)
}

func TestAdoptionFromModuleZip(t *testing.T) {
	source, proxy := checkout(t), t.TempDir()
	versions := filepath.Join(proxy, modulePath, "@v")
	goMod, err := os.ReadFile(filepath.Join(source, "go.mod"))
	require.NoError(t, err)
	write(t, filepath.Join(versions, "v0.1.0.mod"), goMod)
	write(t, filepath.Join(versions, "v0.1.0.info"), []byte(`{"Version":"v0.1.0"}`))
	archive, err := os.Create(filepath.Join(versions, "v0.1.0.zip"))
	require.NoError(t, err)
	require.NoError(t, zip.CreateFromDir(archive, module.Version{Path: modulePath, Version: "v0.1.0"}, source))
	require.NoError(t, archive.Close())
	adopt(t, "file://"+filepath.ToSlash(proxy)+",", "GONOPROXY=none")
}
