package qs_test

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qs/qs"
)

func TestOneCodecFromManyGoroutines(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	for range 10 {
		codec := qs.New(qs.Options{}) // so that the goroutines also race to compile
		var wg sync.WaitGroup
		for g := range 16 {
			wg.Go(func() {
				for i := range 20 {
					text := fmt.Sprint("é", g, "-", i)
					want := Chain{N: i, IDs: []int{g, i}, Next: &Chain{S: text}, Rows: []Chain{{Tags: []string{text}}}}
					if i%2 == 0 {
						want.Extra = object{text: list{text}}
					}
					query, err := codec.Marshal(want)
					assert.NoError(t, err)
					var got Chain
					assert.NoError(t, codec.UnmarshalBytes([]byte(query), &got))
					if i == g {
						runtime.GC()
					}
					assert.Equal(t, want, got)
				}
			})
		}
		wg.Wait()
	}
}

func TestPanickingConverterSpoilsNoLaterCall(t *testing.T) {
	codec := qs.New(qs.Options{Converters: []qs.Converter{
		qs.ParseFunc(func(string) (float64, error) { panic("parse") }),
		qs.FormatFunc(func(float64) string { panic("format") }),
	}})
	for _, query := range []string{"ratio=1", "items[0][sku]=old&items[0][price]=1", "page=x&meta[a]=old&items[][sku]=old&items[][price]=1"} {
		assert.PanicsWithValue(t, "parse", func() { _ = codec.Unmarshal(query, new(Doc)) })
		assert.PanicsWithValue(t, "format", func() { _, _ = codec.Marshal(Doc{Q: "old"}) })
		checkWith(t, codec.Unmarshal, []row[Doc]{
			{"items[0][qty]=1", Doc{Items: []Item{{Qty: 1}}}, ""},
			{"items[][qty]=1", Doc{Items: []Item{{Qty: 1}}}, ""},
		})
		writes(t, codec, One[int]{1}, "v=1")
	}
}
