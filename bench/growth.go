package main

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"time"

	"github.com/qs/qs"
	"github.com/qs/qs/internal/testkit"
)

type growingRow struct {
	SKU  string      `qs:"s"`
	Qty  int         `qs:"q"`
	Next *growingRow `qs:"x"`
	Opts []int       `qs:"o"`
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
		{"repeats of a blank", pairs("n=", rising), usual},
		{"map", pairs("m.#", rising), usual},
		{"any", pairs("a[#][]", falling), usual},
		{"any as the destination", pairs("#", rising), reflect.TypeFor[any]()},
		{"deep any", func(n int) string { return pairs("a[#]"+strings.Repeat("[b]", 30), rising)(n / 10) }, usual},
		{"deep structs, then an error", func(n int) string { return pairs("r.#"+strings.Repeat(".x", 28)+".q=1", rising)(n/10) + "x" }, usual},
		{"errors", pairs("r[#][q]=x", falling), usual},
		{"unknown keys, rejected", pairs("k#", rising), usual},
		{"a very long key", func(n int) string { return "m[" + strings.Repeat("]k", 50*n) + "]=1" }, usual},
		{"very long labels", func(n int) string { return pairs("r["+strings.Repeat("7", 5*n)+"#][q]=1", falling)(20) }, usual},
		{"1,000 fields", pairs("f#=1", func(i, _ int) int { return 999 - i%500 }), reflect.StructOf(fields)},
	}
}

func strict(maxPairs int) *qs.Codec {
	return qs.New(qs.Options{Unknown: qs.RejectUnknown, MaxPairs: maxPairs, MaxBytes: 100 << 20})
}

func (s shape) call(codec *qs.Codec, query string) func() {
	return func() { _ = codec.Unmarshal(query, reflect.New(s.dst).Interface()) }
}

// coldBytes returns what one call allocates when the pools are empty.
func coldBytes(call func()) float64 {
	call()
	runtime.GC()
	runtime.GC()
	return float64(testkit.Allocated(call))
}

func printGrowth(rounds int, turn time.Duration) {
	fmt.Println("| Input | Size | Time | Memory | Size, next step | Time | Memory | Most bytes allocated for each input byte |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|")
	for _, s := range shapes() {
		fmt.Printf("| %s |", s.name)
		var perByte float64
		for _, n := range []int{1000, 10_000} {
			codec := strict(10 * n)
			short, long := s.query(n), s.query(10*n)
			_, _, slowdown := race{ours: always(s.call(codec, short)), rivals: []contender{{prepare: always(s.call(codec, long))}}}.run(rounds, turn)
			shortBytes, longBytes := coldBytes(s.call(codec, short)), coldBytes(s.call(codec, long))
			fmt.Printf(" ×%.1f | ×%.1f | ×%.1f |", float64(len(long))/float64(len(short)), slowdown, longBytes/shortBytes)
			perByte = max(perByte, shortBytes/float64(len(short)), longBytes/float64(len(long)))
		}
		fmt.Printf(" %.0f |\n", perByte)
	}
}
