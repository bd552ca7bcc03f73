package main

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Building the tables checks that qs and each rival give the same result.
func TestEveryRaceHasARival(t *testing.T) {
	for table := range tables {
		assert.NotEmpty(t, table.races, table.name)
		for _, r := range table.races {
			assert.NotEmpty(t, r.rivals, "%s/%s", table.name, r.name)
			assert.NotPanics(t, r.ours(), "%s/%s", table.name, r.name)
		}
	}
}

func TestMemoryForEachInputByte(t *testing.T) {
	for _, s := range shapes() {
		query := s.query(10_000)
		assert.Less(t, coldBytes(s.call(strict(10_000), query))/float64(len(query)), 150.0, s.name)
	}
}

func TestMigrationGuideIsCurrent(t *testing.T) {
	guide, err := os.ReadFile("../docs/migrating.md")
	require.NoError(t, err)
	assert.Contains(t, string(guide), comparison(), "replace its table with the output of go run . -compare")
}

// BenchmarkQS runs our side of each race alone, for profiling.
func BenchmarkQS(b *testing.B) {
	for table := range tables {
		for _, r := range table.races {
			b.Run(table.name+"/"+r.name, func(b *testing.B) {
				b.ReportAllocs()
				for call := r.ours(); b.Loop(); {
					call()
				}
			})
		}
	}
}

func BenchmarkGrowth(b *testing.B) {
	for _, s := range shapes() {
		for _, n := range []int{1000, 10_000, 100_000} {
			b.Run(fmt.Sprint(s.name, "/", n), func(b *testing.B) {
				b.ReportAllocs()
				for call := s.call(strict(n), s.query(n)); b.Loop(); {
					call()
				}
			})
		}
	}
}
