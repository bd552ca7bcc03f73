package bind_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qs/qs/bind"
	"github.com/qs/qs/parser"
)

type twins struct{ fast, plain *bind.Codec }

var twinOptions = []bind.Options{
	{},
	{},
	{Unknown: bind.RejectUnknown, ExactCase: true, MarshalDots: true},
	{Repeats: bind.RejectRepeats, Syntax: parser.Options{Semicolons: true, StrictEscapes: true}},
	{Repeats: bind.KeepLast, Syntax: parser.Options{Plus: parser.PlusLiteral, InvalidUTF8: parser.ReplaceInvalid}},
	{MaxPairs: 6, MaxDepth: 3},
	{Repeats: bind.RejectRepeats, Syntax: parser.Options{StrictEscapes: true}},
	{Repeats: bind.KeepFirst, ExactCase: true, MaxDepth: 2, MaxBytes: 300},
	{},
}

var twinCodecs = func() (all []twins) {
	for _, o := range twinOptions {
		all = append(all, twins{bind.New(o, nil), bind.NewPlain(o)})
	}
	return all
}()

// result is all that a caller can see of a call.
type result struct {
	value  any
	errors []bind.Error
}

func decode(t *testing.T, dst any, unmarshal func(dst any) error) result {
	t.Helper()
	r := result{value: dst}
	var errs bind.Errors
	if err := unmarshal(dst); err != nil {
		require.ErrorAs(t, err, &errs)
		require.LessOrEqual(t, len(errs), 100)
	}
	for _, e := range errs {
		require.NotContains(t, e.Message, secret)
		require.LessOrEqual(t, len(e.Key), 128)
		if e.Code == bind.CodeLimit {
			// After a limit nothing else is promised, nor which limit comes first.
			return result{errors: []bind.Error{{Code: bind.CodeLimit}}}
		}
		if e.Code == bind.CodeSyntax && e.Key == "" && e.Field == "" {
			r.value = nil // of url.Values that are no query, some may have been set
		}
		r.errors = append(r.errors, bind.Error{Key: e.Key, Field: e.Field, Code: e.Code, Message: e.Message, Offset: e.Offset})
	}
	return r
}

func requireSame(t *testing.T, want, got, what any, query string) {
	t.Helper()
	if !reflect.DeepEqual(want, got) {
		require.Equal(t, want, got, "%v: %q", what, query)
	}
}

// checkTwins holds for any query, through every way in. fresh gives equal destinations.
func checkTwins(t *testing.T, codecs twins, query string, fresh func() any) {
	t.Helper()
	want := decode(t, fresh(), func(dst any) error { return codecs.plain.Unmarshal(query, dst) })
	what := reflect.TypeOf(fresh())
	requireSame(t, want, decode(t, fresh(), func(dst any) error { return codecs.fast.Unmarshal(query, dst) }), what, query)

	requireSame(t, want, decode(t, fresh(), func(dst any) error {
		buffer := []byte(query)
		defer clear(buffer)
		return codecs.fast.UnmarshalBytes(buffer, dst)
	}), what, query)
	if !strings.HasPrefix(query, "\uFEFF") {
		file := strings.NewReader(query + "\r\n")
		requireSame(t, want, decode(t, fresh(), func(dst any) error { return codecs.fast.UnmarshalReader(file, dst) }), what, query)
	}

	rawURL := "db://user@host:1/name?" + query
	want = decode(t, fresh(), func(dst any) error { return codecs.plain.UnmarshalURL(rawURL, dst) })
	requireSame(t, want, decode(t, fresh(), func(dst any) error { return codecs.fast.UnmarshalURL(rawURL, dst) }), what, rawURL)

	values := valuesOf(query)
	want = decode(t, fresh(), func(dst any) error { return codecs.plain.UnmarshalValues(values, dst) })
	requireSame(t, want, decode(t, fresh(), func(dst any) error { return codecs.fast.UnmarshalValues(values, dst) }), what, query)
}

// checkBinder is checkTwins for a Sink, which is empty or holds things that must not change.
func checkBinder(t *testing.T, query string, variant uint8) {
	t.Helper()
	var start Sink
	if variant%2 == 1 {
		start = filledSink()
	}
	checkTwins(t, twinCodecs[int(variant/2)%len(twinCodecs)], query, func() any { return new(start) })
	if variant%2 == 1 {
		requireSame(t, filledSink(), start, "the old value", query)
	}
}

// checkInvention is checkTwins for a random type, and queries that mostly suit it.
func checkInvention(t *testing.T, seed uint64) {
	t.Helper()
	r := rand.New(rand.NewPCG(seed, 9))
	root := pick(r, []func(*rand.Rand, int) *invention{inventStruct, inventStruct, inventStruct, inventStruct, inventMap})(r, 1+r.IntN(4))
	o := pick(r, twinOptions)
	codecs := twins{bind.New(o, nil), bind.NewPlain(o)}
	if codecs.plain.Check(reflect.New(root.typ).Interface()) != nil {
		return
	}
	for i := range 24 {
		earlier := ""
		if i%4 == 0 {
			earlier = root.query(r)
		}
		query, value := root.query(r), reflect.New(root.typ).Interface()
		_ = codecs.plain.Unmarshal(query, value)
		requireSame(t, fmt.Sprint(codecs.plain.Marshal(value)), fmt.Sprint(codecs.fast.Marshal(value)), root.typ, query)
		checkTwins(t, codecs, query, func() any {
			dst := reflect.New(root.typ).Interface()
			if earlier != "" {
				_ = codecs.plain.Unmarshal(earlier, dst) // the good values are set even so
			}
			return dst
		})
	}
}

// checkRoundTrip holds for any query: what it decodes to, Marshal writes so that
// it reads back. From then on, neither the value nor its text may change.
func checkRoundTrip(t *testing.T, query string, variant uint8) (written bool) {
	t.Helper()
	codec := twinCodecs[int(variant)%3].fast
	var first, second, third Sink
	if codec.Unmarshal(query, &first) != nil {
		return false
	}
	text, err := codec.Marshal(first)
	plainText, plainErr := twinCodecs[int(variant)%3].plain.Marshal(first)
	requireSame(t, fmt.Sprint(plainText, plainErr), fmt.Sprint(text, err), "shortcuts", query)
	if err != nil {
		_, mistaken := errors.AsType[*bind.DefinitionError](err)
		require.False(t, mistaken, "%v", err)
		return false
	}
	require.NoError(t, codec.Unmarshal(text, &second), "%q as %q", query, text)
	again, err := codec.Marshal(&second)
	require.NoError(t, err, query)
	requireSame(t, text, again, "the text", query)
	require.NoError(t, codec.Unmarshal(again, &third))
	requireSame(t, second, third, "the value", query)
	return true
}

func TestShortcutsAgreeWithTheGeneralWay(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 20_000 {
		checkBinder(t, randomQuery(r), uint8(i))
	}
}

func TestShortcutsAgreeOnInventedTypes(t *testing.T) {
	for seed := range uint64(1000) {
		checkInvention(t, seed)
	}
}

// These are too rare for random queries to find soon.
func TestShortcutsInCorners(t *testing.T) {
	type Inner struct {
		B    int   `qs:"b"`
		Need int   `qs:"need,required"`
		L    []int `qs:"l"`
		Ptr  *int  `qs:"ptr"`
	}
	type Alike struct {
		One  int            `qs:"ab"`
		Many map[string]int `qs:"AB"`
	}
	type Corners struct {
		Host       string            `qs:",from=host,required"`
		A          Inner             `qs:"a"`
		Literal    int               `qs:"a.b"`
		P, Q, R, S int               `qs:""`
		T          []string          `qs:"t"`
		In         *Inner            `qs:"in"`
		Rows       []Inner           `qs:"rows"`
		On         bool              `qs:"on"`
		Held       string            `qs:""`
		Text       string            `qs:",default=d"`
		Alikes     []Alike           `qs:"alikes"`
		Long1      []Inner           `qs:"a_name_of_more_than_thirty_two_bytes_1"`
		Long2      []Inner           `qs:"a_name_of_more_than_thirty_two_bytes_2"`
		M          map[string]string `qs:"m,oneof=x|y"`
	}
	long := strings.Repeat("x", 400)
	for _, query := range []string{
		"a.b=1&a[b]=2&A.B=3&a.need=1",
		"P=1&P=2&Q=1&Q=2&R=1&R=2&t[0]=x&a[need]=1&in[b]=1",
		"t[0]=x&t[1]=y&a[need]=1&rows[0][need]=1&P=1&P=2&Q=1&Q=2&R=1&R=2&S=1&S=2&t[2]=z&in[need]=1",
		"a[need]=1&rows[0][need]=1&rows[0][l]=1&rows[0][l]=x&rows[1][need]=2",
		"a[need]=1&rows[0][need]=x&rows[0][b]=%FF&rows[1][need]=1e99&P=x&rows[7][need]=1&rows[new][need]=y",
		"a[need]=1&rows[1][need]=x&rows[2][need]=1&P=1&rows%5B0%5D[need]=1",
		"a[need]=1&rows[0][need]=1&rows[0][b]=+&rows[1][need]=+",
		"a[need]=1&rows.0.need=x&rows.0.b=x&rows.1.need=x&rows.1.b=x&rows.2.need=x",
		"a[need]=1&m[k]=x&m[l]=z",
		"a[need]=1&m[%FF]=x",
		"t=a&u=" + long + "&t=b&a[l]=1&a[l]=2&u=1&a[l]=3&a[need]=1&rows[0][l]=1&rows[0][need]=1&rows[0][l]=2&u=" + long[:60],
		"a[need]=1&Held=a+b&Held=x",
		"a[need]=1&Text=a+b&Text=",
		"a[need]=1&rows[0][need]=1&rows[0][ptr]=x&rows[1][need]=1&rows[1][ptr]=",
		"a[need]=1&alikes[0][AB]=1",
		strings.ReplaceAll("a[need]=1&@1[0][need]=1&@2[0][b]=2&@1[0][l]=3", "@", "a_name_of_more_than_thirty_two_bytes_"),
		"a[need]=1&ON=0&on=0&ON=0&ON=1",
		"a[need]=1&on=0&on=1&P=1&on=1&P=01",
		"a[need]=1&t[0]=a+b&t[1]=&t=c+d&t[]=e&t%5B0%5D=f",
		"a[need]=1&t=a+b&t=c+d&unknown=" + long + "&t=e+f&t=g",
		"a[need]=1&rows[1][need]=x&P=x&rows[0][need]=1&rows[0][b]=y&Q[x]=1&a.b=z",
		"a[need]=1&t=a+b&t=" + long + "&t=" + long + "+&t=c+d",
		"a[need]=1&t=a&t=b&unknown=" + long + "&t=c+d&t=e&t[]=f",
		"a[need]=1&t=" + strings.Repeat("%25%", 200) + strings.Repeat("&t=a+b", 30),
	} {
		for _, codecs := range twinCodecs {
			checkTwins(t, codecs, query, func() any { return &Corners{Held: "x"} })
		}
	}
}

// Only the first 64 fields of a struct have bits of their own.
func TestShortcutsInWideStructs(t *testing.T) {
	fields := make([]reflect.StructField, 140)
	for i := range fields {
		value, option := []any{0, []int{}, Extra{}, "", new(int), false, 0}[i%7], []string{"", "", ",required", ",default=5", ""}[i%5]
		if i%7 == 2 || i%7 == 5 || i < 60 && i%5 == 2 {
			option = ""
		}
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeOf(value), Tag: reflect.StructTag(fmt.Sprintf(`qs:"f%d%s"`, i, option))}
	}
	fields[66].Tag = `qs:"f66,from=user"`
	wide := reflect.StructOf(fields)
	nested := reflect.StructOf([]reflect.StructField{{Name: "Rows", Type: reflect.SliceOf(reflect.StructOf(slices.Delete(fields, 66, 67))), Tag: `qs:"r"`}})
	r := rand.New(rand.NewPCG(7, 8))
	for i := range 6000 {
		typ, prefix := []reflect.Type{wide, nested}[i%2], []string{"", "r.0."}[i%2]
		query := ""
		for range r.IntN(8) {
			query += fmt.Sprint(prefix, pick(r, []string{"f", "f", "F"}), r.IntN(12)+63*r.IntN(3), pick(r, []string{"", "", ".g", "[0]"}), "=", pick(r, []string{"1", "1", "2", "x", "", "+1"}), "&")
		}
		checkTwins(t, twinCodecs[i/2%len(twinCodecs)], query, func() any { return reflect.New(typ).Interface() })
	}
}

func TestWhatDecodesRoundTrips(t *testing.T) {
	r, written := rand.New(rand.NewPCG(3, 4)), 0
	for i := range 30_000 {
		if checkRoundTrip(t, randomQuery(r), uint8(i)) {
			written++
		}
	}
	require.Greater(t, written, 3000)
}

func seedQueries(f *testing.F) {
	r := rand.New(rand.NewPCG(5, 6))
	for i := range 200 {
		f.Add(randomQuery(r), uint8(i))
	}
}

func FuzzBinder(f *testing.F) {
	seedQueries(f)
	f.Fuzz(checkBinder)
}

func FuzzInventedTypes(f *testing.F) {
	f.Add(uint64(0))
	f.Fuzz(checkInvention)
}

func FuzzRoundTrip(f *testing.F) {
	seedQueries(f)
	f.Fuzz(func(t *testing.T, query string, variant uint8) { checkRoundTrip(t, query, variant) })
}
