package qs_test

import (
	"fmt"
	"math"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qs/qs"
	"github.com/qs/qs/parser"
)

// writes checks the text of a value, with its brackets unescaped for legibility,
// and that the text reads back. Links hold these texts: they must keep their meaning.
func writes[T any](t *testing.T, codec *qs.Codec, v T, want string) {
	t.Helper()
	got, err := codec.Marshal(v)
	require.NoError(t, err, want)
	assert.Equal(t, strings.NewReplacer("[", "%5B", "]", "%5D").Replace(want), got)
	var back T
	require.NoError(t, codec.Unmarshal(got, &back), got)
	assert.Equal(t, v, back, got)
}

var (
	brackets = qs.New(qs.Options{})
	dots     = qs.New(qs.Options{MarshalDots: true})
)

func TestMarshalNotation(t *testing.T) {
	doc := Doc{
		Q: "a b&é~", Ratio: 1e21, Limit: new(0), Tags: []string{"x", ""}, Since: utc(2024, 3, 9, 14, 30, 0, 5e8),
		Items: []Item{{SKU: "A", Opts: []string{"o"}}}, Meta: map[string]string{"b": "1", "a.b": "2"}, Grid: [][]int{{1, 2}, {}},
	}
	const start = "q=a+b%26%C3%A9%7E&page=0&ratio=1e%2B21&active=false&limit=0&tags=x&tags=&since=2024-03-09T14%3A30%3A00.5Z&"
	writes(t, brackets, doc, start+"address[city]=&address[zip]=&items[0][sku]=A&items[0][qty]=0&items[0][price]=0&items[0][opts]=o&items[0][gift]=false"+
		"&meta[a.b]=2&meta[b]=1&grid[0]=1&grid[0]=2&grid[1]=")
	writes(t, dots, doc, start+"address.city=&address.zip=&items.0.sku=A&items.0.qty=0&items.0.price=0&items.0.opts=o&items.0.gift=false"+
		"&meta[a.b]=2&meta.b=1&grid.0=1&grid.0=2&grid.1=")
	writes(t, brackets, url.Values{"b[]": {"1", "2"}, "a": {"3"}}, "a=3&b[]=1&b[]=2")
	writes(t, brackets, One[map[int]bool]{map[int]bool{10: true, 9: true, -1: false, -20: false}}, "v[-20]=false&v[-1]=false&v[9]=true&v[10]=true")
	writes(t, dots, object{"a": list{"1"}, "b": object{"c": list{object{"d": "2"}}}}, "a[0]=1&b[c][0][d]=2")
	writes(t, qs.New(qs.Options{Syntax: parser.Options{Plus: parser.PlusLiteral}}), &One[string]{"a b+"}, "v=a%20b%2B")
}

func TestMarshalOptions(t *testing.T) {
	type T struct {
		Comma    []string          `qs:"c,comma"`
		Space    []int             `qs:"s,space"`
		Brackets []int             `qs:"b,brackets"`
		Indexed  []int             `qs:"i,indexed"`
		Int      bool              `qs:"n,int,omitempty"`
		Flag     bool              `qs:"f,flag"`
		Day      time.Time         `qs:"day,layout=2006-01-02"`
		Unix     time.Time         `qs:"at,unix"`
		Wait     []time.Duration   `qs:"w,unit=s"`
		JSON     map[string]int    `qs:"j,json"`
		UTM      map[string]string `qs:"utm_*"`
		Forms    []One[int]        `qs:"form-*-"`
		Host     string            `qs:",from=host"`
	}
	writes(t, brackets, T{}, "")
	writes(t, brackets, T{
		[]string{"a,b", "c"}, []int{1, 2}, []int{1}, []int{1}, true, true, utc(2024, 3, 9, 0, 0, 0, 0), utc(1969, 12, 31, 23, 59, 58, 75e7),
		[]time.Duration{time.Minute, 1500 * time.Millisecond}, map[string]int{"a": 1}, map[string]string{"x": "y"}, []One[int]{{1}}, "",
	}, "c=a%2Cb,c&s=1+2&b[]=1&i[0]=1&n=1&f&day=2024-03-09&at=-1.25&w=60&w=1.5s&j=%7B%22a%22%3A1%7D&utm_x=y&form-0-v=1")
}

func TestMarshalKeepsZerosThatMatter(t *testing.T) {
	type Defaults struct {
		Size int      `qs:"size,omitempty,default=20"`
		Live bool     `qs:"live,flag,default=true"`
		Tags []string `qs:"t,omitempty,default=a"`
	}
	writes(t, brackets, Defaults{Tags: []string{}}, "size=0&live=false&t=")
	writes(t, brackets, Defaults{20, true, []string{""}}, "size=20&live&t[0]=")

	type Sparse struct {
		N     int    `qs:"n,omitempty"`
		Page  int    `qs:"page,min=1"`
		Sort  string `qs:"sort,oneof=a|b"`
		Level level  `qs:"level"`
	}
	writes(t, brackets, One[Sparse]{}, "")
	writes(t, brackets, One[*Sparse]{&Sparse{}}, "v[n]=0")
	writes(t, brackets, One[*time.Time]{&time.Time{}}, "v=0001-01-01T00%3A00%3A00Z")
	writes(t, brackets, One[[]*int]{[]*int{nil, new(1)}}, "v=&v=1")
	writes(t, brackets, One[qs.Optional[int]]{qs.Optional[int]{Present: true, Empty: true}}, "v=")
	writes(t, brackets, One[qs.Optional[Sparse]]{qs.Optional[Sparse]{Present: true}}, "v[n]=0")
	writes(t, brackets, One[*[]int]{&[]int{}}, "v=")
	writes(t, brackets, One[*One[*int]]{&One[*int]{}}, "v[v]=")
	writes(t, brackets, One[*One[Sparse]]{&One[Sparse]{}}, "v[v][n]=0")

	type Indirect struct {
		JSON  []int              `qs:"j,json,default=[1]"`
		IDs   *[]int             `qs:"id,default='1,2'"`
		Maybe qs.Optional[[]int] `qs:"m,default=3"`
		UTM   *map[string]int    `qs:"utm_*"`
	}
	writes(t, brackets, Indirect{nil, &[]int{}, qs.Optional[[]int]{Value: []int{3}}, &map[string]int{"a": 1}}, "j=null&id=&utm_a=1")
	check(t, []row[Indirect]{{"", Indirect{[]int{1}, &[]int{1, 2}, qs.Optional[[]int]{Value: []int{3}}, nil}, ""}})
}

type parsedOnly int

func (p *parsedOnly) UnmarshalText(text []byte) error {
	*p = parsedOnly(len(text))
	return nil
}

func TestMarshalCustomTypes(t *testing.T) {
	writes(t, brackets, One[map[level]netip.Addr]{map[level]netip.Addr{2: netip.IPv6Loopback()}}, "v[high]=%3A%3A1")
	writes(t, brackets, One[[]byte]{[]byte{0xFF, ' '}}, "v=%FF+")
	hex := qs.New(qs.Options{Converters: []qs.Converter{
		qs.FormatFunc(func(n uint64) string { return strconv.FormatUint(n, 16) }),
		qs.ParseFunc(func(s string) (uint64, error) { return strconv.ParseUint(s, 16, 64) }),
	}})
	writes(t, hex, One[[]uint64]{[]uint64{255}}, "v=ff")
	writes(t, brackets, One[*url.URL]{&url.URL{Scheme: "https", Host: "x.example", RawQuery: "a=b"}}, "v=https%3A%2F%2Fx.example%3Fa%3Db")
}

func TestTypesThatGoOneWay(t *testing.T) {
	type point struct{ x, y int }
	writer := qs.New(qs.Options{Converters: []qs.Converter{qs.FormatFunc(func(p point) string { return fmt.Sprint(p.x, "x", p.y) })}})
	text, err := writer.Marshal(One[*point]{&point{1, 2}})
	require.NoError(t, err)
	assert.Equal(t, "v=1x2", text)
	assert.Contains(t, definitionError(t, writer.Unmarshal("", new(One[point]))), "ParseFunc")

	reader := qs.New(qs.Options{Converters: []qs.Converter{qs.ParseFunc(func(s string) (point, error) { return point{x: len(s)}, nil })}})
	checkWith(t, reader.Unmarshal, []row[One[point]]{{"v=ab", One[point]{point{x: 2}}, ""}})
	_, err = reader.Marshal(One[point]{})
	assert.Contains(t, definitionError(t, err), "FormatFunc")
}

func TestMarshalRefusesWhatWouldChange(t *testing.T) {
	type Listed struct {
		Comma   []string `qs:"c,comma"`
		Pipe    []string `qs:"p,pipe"`
		Compact []string `qs:"k,compact"`
	}
	type Ruled struct {
		Size int    `qs:"size,max=10"`
		Name string `qs:"name,required"`
	}
	type Shared struct {
		Q    string            `qs:"q"`
		Size int               `qs:"page[size]"`
		Page map[string]int    `qs:"page"`
		Rest map[string]string `qs:"*"`
	}
	cycle, loop := &Chain{}, new(any)
	cycle.Next, *loop = cycle, loop
	for _, c := range []struct {
		src           any
		field, reason string
	}{
		{Doc{Items: []Item{{}, {Price: math.NaN()}}}, "Items[1].Price", "NaN"},
		{Doc{Q: "\xFF"}, "Q", "UTF-8"},
		{Doc{Meta: map[string]string{"\xFF": ""}}, "Meta", "UTF-8"},
		{Doc{Meta: map[string]string{"a][b": ""}}, "Meta[a][b]", "read as another"},
		{Doc{Since: utc(10000, 1, 1, 0, 0, 0, 0)}, "Since", "year"},
		{cycle, "Next.Next", "cycle"},
		{Chain{Extra: loop}, "Extra", "cycle"},
		{Chain{Tags: make([]string, 10_000)}, "Tags[9998]", "MaxPairs"},
		{Chain{S: strings.Repeat("a", 10<<20)}, "", "MaxBytes"},
		{Chain{Extra: make(chan int)}, "Extra", "not supported"},
		{Listed{Comma: []string{"a,b"}}, "Comma[0]", "split"},
		{Listed{Pipe: []string{"a", "b|c"}}, "Pipe[1]", "split"},
		{Listed{Comma: []string{"a", " b"}}, "Comma[1]", "white space"},
		{Listed{Comma: []string{""}}, "Comma[0]", "blank"},
		{Listed{Compact: []string{""}}, "Compact[0]", "blank"},
		{Ruled{11, "a"}, "Size", "at most 10"},
		{Ruled{}, "Name", "required"},
		{Shared{Rest: map[string]string{"Q": "x"}}, "Rest[Q]", "read as another"},
		{Shared{Page: map[string]int{"size": 1}}, "Page", "read as another"},
		{One[[]Listed]{[]Listed{{}}}, "V[0]", "nothing to write"},
		{One[[]*string]{[]*string{nil}}, "V[0]", "nothing to write"},
		{One[*One[*string]]{&One[*string]{}}, "V", "come back as nil"},
		{One[level]{7}, "V", "no such level"},
		{One[parsedOnly]{7}, "V", "MarshalText"},
	} {
		buf, err := qs.Append([]byte("kept"), c.src)
		assert.Equal(t, "kept", string(buf))
		assert.ErrorContains(t, err, strings.TrimSpace("marshal "+c.field))
		assert.ErrorContains(t, err, c.reason)
	}
}

func TestMarshalSources(t *testing.T) {
	for _, src := range []any{One[*int]{new(1)}, &One[int]{1}, new(&One[int]{1}), map[string]int{"v": 1}, new(any(object{"v": 1}))} {
		buf, err := qs.Append([]byte("/x?"), src)
		require.NoError(t, err)
		assert.Equal(t, "/x?v=1", string(buf))
	}
	type Part struct {
		Host string `qs:",from=host"`
	}
	for _, src := range []any{(*Doc)(nil), struct{ *Part }{&Part{"h"}}} {
		text, err := qs.Marshal(src)
		assert.NoError(t, err)
		assert.Empty(t, text)
	}
	for _, src := range []any{nil, 1, []Doc{}, struct{ A int }{}} {
		_, err := qs.Marshal(src)
		definitionError(t, err)
	}
}
