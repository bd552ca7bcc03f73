// Package cases reads the files in the module's testdata, for tests and benchmarks.
package cases

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
)

// Load returns the lines of a JSON Lines file. It panics if it cannot.
func Load[T any](name string) (lines []T) {
	_, self, _, _ := runtime.Caller(0)
	data, err := os.ReadFile(filepath.Join(filepath.Dir(self), "..", "..", "testdata", name))
	for decoder := json.NewDecoder(bytes.NewReader(data)); err == nil && decoder.More(); {
		var line T
		err = decoder.Decode(&line)
		lines = append(lines, line)
	}
	if err != nil {
		panic(err)
	}
	return lines
}

// Services returns the requests and URLs of well-known services, by name.
func Services() map[string]string {
	wires := map[string]string{}
	for _, line := range Load[struct{ Name, Wire string }]("services.jsonl") {
		wires[line.Name] = line.Wire
	}
	return wires
}
