package main

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"time"

	"github.com/qs/qs"
)

type growingRow struct {
	SKU  string `qs:"s"`
	Qty  int    `qs:"q"`
	Opts []int  `qs:"o"`
}

type growing struct {
	N     int               `qs:"n"`
	Tags  []string          `qs:"t"`
	Rows  []growingRow      `qs:"r"`
	Meta  map[string]string `qs:"m"`
	Extra any               `qs:"a"`
}

// A shape is a kind of input that could cost more than its size suggests.
type shape struct {
	name  string
	query func(n int) string
	dst   reflect.Type
}

func shapes() []shape {
	pairs := func(format string, label func(i, n int) int) func(int) string {
		return func(n int) string {
			return join(repeat(n, func(i int) string { return strings.ReplaceAll(format, "#", fmt.Sprint(label(i, n))) })...)
		}
	}
	rising := func(i, _ int) int { return i }
	falling := func(i, n int) int { return n - i }
	r := rand.New(rand.NewPCG(1, 1))
	scattered := func(_, n int) int { return r.IntN(n) }
	fields := make([]reflect.StructField, 1000)
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[int](), Tag: reflect.StructTag(fmt.Sprintf(`qs:"f%d"`, i))}
	}
	usual := reflect.TypeFor[growing]()
	return []shape{
		{"rows in reverse", pairs("r[#][q]=1", falling), usual},
		{"rows scattered", pairs("r[#][q]=1", scattered), usual},
		{"named rows", pairs("r[k#][q]=1", scattered), usual},
		{"unlabelled rows", pairs("r.q=1", rising), usual},
		{"many short lists", pairs("r.#.o=1", rising), usual},
		{"one list of blanks", pairs("t", rising), usual},
		{"repeats", pairs("n=1", rising), usual},
		{"map", pairs("m.#", rising), usual},
		{"any", pairs("a[#][]", falling), usual},
		{"any as the destination", pairs("#", rising), reflect.TypeFor[any]()},
		{"errors", pairs("r[#][q]=x", falling), usual},
		{"unknown keys, rejected", pairs("k#", rising), usual},
		{"a very long key", func(n int) string { return "m[" + strings.Repeat("]k", 50*n) + "]=1" }, usual},
		{"very long labels", func(n int) string { return pairs("r["+strings.Repeat("7", 5*n)+"#][q]=1", falling)(20) }, usual},
		{"1,000 fields", func(n int) string { return pairs("f#=1", falling)(n/10 - 1) }, reflect.StructOf(fields)},
	}
}

var strict = qs.New(qs.Options{Unknown: qs.RejectUnknown})

func (s shape) call(query string) func() {
	return func() { _ = strict.Unmarshal(query, reflect.New(s.dst).Interface()) }
}

// coldBytes returns what one call allocates when the pools are empty.
func coldBytes(call func()) float64 {
	call()
	runtime.GC()
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	call()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func printGrowth(rounds int, turn time.Duration) {
	fmt.Println("| Input | Size grows | Time grows | Memory grows | Bytes allocated for each input byte |\n|---|--:|--:|--:|--:|")
	for _, s := range shapes() {
		short, long := s.query(1000), s.query(10_000)
		longTime, shortTime := race{ours: always(s.call(long)), rivals: []contender{{prepare: always(s.call(short))}}}.run(rounds, turn)
		shortBytes, longBytes := coldBytes(s.call(short)), coldBytes(s.call(long))
		fmt.Printf("| %s | %.1f | %.1f | %.1f | %.1f |\n", s.name, float64(len(long))/float64(len(short)),
			longTime.nanos/shortTime.nanos, longBytes/shortBytes, max(shortBytes/float64(len(short)), longBytes/float64(len(long))))
	}
}
