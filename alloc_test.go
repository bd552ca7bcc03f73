//go:build !race

package qs_test

import (
	"net/url"
	"runtime"
	"strings"
	"testing"
	"time"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qs/qs"
)

// allocations counts those of a call that fills an empty Doc.
func allocations(t *testing.T, unmarshal func(*Doc) error) float64 {
	t.Helper()
	var doc Doc
	return testing.AllocsPerRun(100, func() {
		doc = Doc{}
		if err := unmarshal(&doc); err != nil {
			t.Fatal(err)
		}
	})
}

func TestAllocations(t *testing.T) {
	for query, want := range map[string]float64{
		"": 0,
		"q=shoes&page=2&ratio=0.5&active=true&other=1":                0,
		"active&PAGE=2&q=&since=2024-03-09T14:30:00Z&address[city]=x": 0,
		"page=1&page=&address.zip=1&address.x=1":                      2, // to compare the repeats
		"q=a+b&address%5Bcity%5D=%C3%A9&address%5Bzip%5D=1%202":       1,
		"ids=1&ids=2&q=a&ids=3":                                       1,
		"page=2&q=a&active=on&page=2&q=a&active=on":                   0,
		"limit=1":                                                        1,
		"tags[0]=a+b&tags[1]=&tags[2]=c+d":                               2,
		"q=a&q%3Aother=1&other%2Ex=1":                                    0,
		"tags[1]=b&tags[0]=a":                                            1,
		"items[0][sku]=A&items[1][sku]=B&items[2][qty]=3":                1,
		"items[][sku]=A&items[][sku]=B&items[new][qty]=3":                1,
		"since=2024-03-09T14%3A30%3A00Z&q=(é)":                           0,
		"q=a+b&items[0][sku]=%C3%A9&items[1][sku]=c+d&address[city]=e+f": 2,
		strings.Repeat("tags=a+b&", 40) + "q=%21":                        2,
		"meta[a]=1&meta[b]=2":                                            2, // a map is a header and a table
	} {
		assert.Equal(t, want, allocations(t, func(doc *Doc) error { return qs.Unmarshal(query, doc) }), query)
	}
}

func TestBytesCopyOnlyTheTextThatIsKept(t *testing.T) {
	unknown := "&other=" + strings.Repeat("x", 1000)
	for query, want := range map[string]float64{
		"page=2&active=true":                   0,
		"q=shoes&page=2&address[city]=S%C3%A3": 1,
		"q=a&items[0][sku]=A&items[1][sku]=B":  2,
	} {
		input := []byte(query + unknown)
		assert.Equal(t, want, allocations(t, func(doc *Doc) error { return qs.UnmarshalBytes(input, doc) }), query)
	}
}

func TestValuesAllocateOnlyLists(t *testing.T) {
	for query, want := range map[string]float64{
		"q=a+b&page=2&page=2&active=0&active=1&other=1":   0,
		"tags=a&tags=&ids=1":                              2,
		"items[1][sku]=B&items[0][sku]=A&items[0][qty]=1": 1,
	} {
		values, err := url.ParseQuery(query)
		require.NoError(t, err)
		assert.Equal(t, want, allocations(t, func(doc *Doc) error { return qs.UnmarshalValues(values, doc) }), query)
	}
}

func TestAppendDoesNotAllocate(t *testing.T) {
	src := &Doc{Q: "é &", Page: 12345, Ratio: 0.25, Tags: []string{"a"}, Since: time.Unix(1e9, 0).UTC(), Items: []Item{{SKU: "A"}}}
	buf := make([]byte, 0, 1024)
	assert.Zero(t, testing.AllocsPerRun(100, func() { buf, _ = qs.Append(buf[:0], src) }))
	assert.NotEmpty(t, buf)
}

func TestPoolsKeepNoInputAlive(t *testing.T) {
	for _, pairs := range []string{"items[0][sku]=", "items[1][sku]=a&items[0][sku]=", "tags[0]=a&tags[1]=", "items[][sku]=", "page=x&meta%5Ba%5D=", "meta[b]=1&meta[b]="} {
		query := pairs + strings.Repeat("x", 100)
		input := weak.Make(unsafe.StringData(query))
		_ = qs.Unmarshal(query, new(Doc))
		runtime.GC() // a pool survives one collection
		require.Nil(t, input.Value(), pairs)
	}
}

func TestSpareRoomStaysBelowTheNumberOfPairs(t *testing.T) {
	type Lists struct {
		A []int `qs:"a"`
		B []int `qs:"b"`
		X []int `qs:"a_long_shared_prefix_x"`
		Y []int `qs:"a_long_shared_prefix_y"`
		Z []int `qs:"a_long_shared_prefix_z"`
	}
	unknown := "u=" + strings.Repeat("x", 400) + "&"
	for name, query := range map[string]string{
		"a guess, then growth": "a=1&" + unknown + "a=2&b=1&b=2&u=1&" + strings.Repeat("b=3&", 63),
		"growth, then a guess": "b=1&b=2&u=1&b=3&a=1&" + unknown + "a=2&" + strings.Repeat("b=3&", 93),
		"keys that begin alike": strings.ReplaceAll("@x=1&@y=1&"+strings.Repeat("@z=1&", 30), "@", "a_long_shared_prefix_") +
			strings.Repeat(unknown, 3),
	} {
		var got Lists
		require.NoError(t, qs.Unmarshal(query, &got), name)
		spare := 0
		for _, list := range [][]int{got.A, got.B, got.X, got.Y, got.Z} {
			spare += cap(list) - len(list)
		}
		assert.LessOrEqual(t, spare, strings.Count(query, "&"), name)
	}
}
