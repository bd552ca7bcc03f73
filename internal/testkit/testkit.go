// Package testkit holds what the tests and benchmarks of all the modules share.
package testkit

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
)

// Load returns the lines of a JSON Lines file in testdata. It panics if it cannot.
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

// Allocated returns how many bytes run allocates.
func Allocated(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
