package qs_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/japanese"

	"github.com/qs/qs"
	"github.com/qs/qs/internal/testkit"
	"github.com/qs/qs/parser"
)

func TestRealClients(t *testing.T) {
	lines := testkit.Load[struct {
		Client, Query string
		Want          Doc
		Error         qs.Code
	}]("clients.jsonl")
	require.Len(t, lines, 195)
	for _, line := range lines {
		got, err := qs.Decode[Doc](line.Query)
		if line.Error == "" {
			assert.NoError(t, err, line.Client)
		} else {
			assert.Equal(t, line.Error, firstError(t, err).Code, line.Client)
		}
		assert.Equal(t, normal(line.Want), normal(got), "%s: %s", line.Client, line.Query)
	}
}

// normal makes equal instants, and empty and nil lists, compare equal.
func normal(d Doc) Doc {
	d.Since = d.Since.UTC()
	for i := range d.Items {
		d.Items[i].Opts = append([]string(nil), d.Items[i].Opts...)
	}
	return d
}

func TestSyntax(t *testing.T) {
	check(t, []row[Doc]{
		{"", Doc{}, ""},
		{"?q=a", Doc{Q: "a"}, ""},
		{"&&q=price%26dir&", Doc{Q: "price&dir"}, ""},
		{"q=E=mc2", Doc{Q: "E=mc2"}, ""},
		{"=x&q=C++", Doc{Q: "C  "}, ""},
		{"q=%2b%2B;page=1", Doc{Q: "++;page=1"}, ""},
		{"q=a\r\nb", Doc{Q: "a\r\nb"}, ""},
		{"tags=100%&tags=%zz&tags=%u20AC", Doc{Tags: []string{"100%", "%zz", "%u20AC"}}, ""},
		{"%71=%E2%82%AC", Doc{Q: "€"}, ""},
		{"q=%FF&page=2", Doc{Page: 2}, "syntax q"},
		{"meta[%FF]=1", Doc{}, "syntax meta[\uFFFD]"},
		{"other=%FF&%FF=1&page=2", Doc{Page: 2}, ""},
	})
}

func TestSyntaxOptions(t *testing.T) {
	for _, c := range []struct {
		syntax parser.Options
		row    row[Doc]
	}{
		{parser.Options{Plus: parser.PlusLiteral}, row[Doc]{"q=C++", Doc{Q: "C++"}, ""}},
		{parser.Options{Semicolons: true}, row[Doc]{"ids=1;ids=2&q=a;page=2", Doc{IDs: []int64{1, 2}, Q: "a", Page: 2}, ""}},
		{parser.Options{StrictEscapes: true}, row[Doc]{"q=100%&other=%", Doc{}, "syntax q"}},
		{parser.Options{InvalidUTF8: parser.KeepInvalid}, row[Doc]{"q=%A9+%C2%A9", Doc{Q: "%A9 ©"}, ""}},
		{parser.Options{InvalidUTF8: parser.ReplaceInvalid}, row[Doc]{"q=%F0%9F%98x", Doc{Q: "\uFFFDx"}, ""}},
		{parser.Options{Charset: japanese.ShiftJIS}, row[Doc]{"meta[%83f%81[%83%5E%83]]=%95\\", Doc{Meta: map[string]string{"データゾ": "表"}}, ""}},
	} {
		checkWith(t, qs.New(qs.Options{Syntax: c.syntax}).Unmarshal, []row[Doc]{c.row})
	}
}

func TestWhatIsNoQuery(t *testing.T) {
	for input, cause := range map[string]string{
		`{"q":"a"}`:                      "JSON",
		"[\n  {\"q\":\"a=b\"}]":          "JSON",
		"q\x00=\x00a\x00":                "UTF-16",
		"\xFF\xFEq\x00=\x00a\x00":        "UTF-16",
		"\uFEFFq=a":                      "byte order mark",
		"https://x.example/s?q=a&page=2": "parser.Query",
		"/search?q=a":                    "parser.Query",
	} {
		for _, dst := range []any{new(Doc), new(url.Values), new(any)} {
			e := firstError(t, qs.Unmarshal(input, dst))
			assert.Equal(t, qs.CodeSyntax, e.Code, input)
			assert.Contains(t, e.Message, cause)
		}
	}
	check(t, []row[Doc]{
		{"q=a&{x}=1&a?b=2", Doc{Q: "a"}, ""},
		{"sure?=1&q=a", Doc{Q: "a"}, ""},
		{"meta[why?]=a", Doc{Meta: map[string]string{"why?": "a"}}, ""},
	})
	assert.Equal(t, "syntax", faults(t, qs.UnmarshalValues(url.Values{`{"q":1}`: {""}}, new(Doc))))
}

func TestNames(t *testing.T) {
	type Embedded struct {
		Shadowed string `qs:"name"`
		Promoted string `qs:"promoted"`
	}
	type Lazy struct {
		Deep int `qs:"deep,default=3"`
		Wide int `qs:"wide"`
	}
	type T struct {
		Embedded
		*Lazy
		Name     string `qs:"name"`
		GoName   string `qs:""`
		Untagged string
		Skipped  string `qs:"-"`
		Lower    string `qs:"id"`
		Upper    string `qs:"ID"`
	}
	check(t, []row[T]{
		{"name=a&promoted=b&GoName=c", T{Embedded: Embedded{Promoted: "b"}, Name: "a", GoName: "c"}, ""},
		{"Untagged=a&Skipped=b&-=c&Embedded[name]=d", T{}, ""},
		{"wide=1", T{Lazy: &Lazy{Deep: 3, Wide: 1}}, ""},
		{"NAME=a&goname=b", T{Name: "a", GoName: "b"}, ""},
		{"Name=a&name=b", T{Name: "b"}, ""},
		{"name=b&Name=a&NAME=c", T{Name: "b"}, ""},
		{"name=&Name=a", T{Name: "a"}, ""},
		{"Name=a&NAME=c", T{Name: "a"}, "repeated NAME"},
		{"wide=1&WIDE=x", T{Lazy: &Lazy{Deep: 3, Wide: 1}}, "invalid WIDE"},
		{"id=a&ID=b&Id=c", T{Lower: "a", Upper: "b"}, ""},
	})
	checkWith(t, qs.New(qs.Options{ExactCase: true, BindUntagged: true}).Unmarshal, []row[T]{
		{"NAME=a&Untagged=b&untagged=c&Skipped=d", T{Untagged: "b"}, ""},
	})
}

func TestPaths(t *testing.T) {
	oslo := Doc{Items: []Item{{SKU: "A"}}, Address: Address{City: "Oslo"}}
	check(t, []row[Doc]{
		{"items[0][sku]=A&address[city]=Oslo", oslo, ""},
		{"items.0.sku=A&address.city=Oslo", oslo, ""},
		{"items[0].sku=A&Address%5bCITY%5D=Oslo", oslo, ""},
		{"q.dir=up&page.x=1&tags.x=1&tags.0.x=1&[0][sku]=A&[q]=1", Doc{}, ""},
		{"items[0][nope]=1&items[nope]=1&address[nope]=1&nope[=1", Doc{}, ""},
		{"page[x]=1&page[]=1&tags[x]=1&address=x", Doc{}, "shape page[x]; shape page[]; shape tags[x]; shape address"},
		{"tags[=1&q[=1&address[city=1&meta[a=1&items[0=1", Doc{}, "shape tags[; shape q[; shape address[city; shape meta[a; shape items[0"},
		{"items=x&items[0]=x&meta=x&address[]=x&ids[-1]=1", Doc{}, "shape items; shape items[0]; shape meta; shape address[]; shape ids[-1]"},
		{"address=&meta=", Doc{}, ""},
	})
}

func TestLiteralNames(t *testing.T) {
	type Page struct {
		Size   int `qs:"size"`
		Number int `qs:"number"`
	}
	type Inner struct {
		Mode  string   `qs:"hub.mode"`
		Size  int      `qs:"page[size]"`
		Match []string `qs:"match[]"`
		Page  Page     `qs:"page"`
	}
	type T struct {
		Inner
		Nested Inner `qs:"in"`
	}
	want := Inner{Mode: "a", Size: 1, Match: []string{"x", "y"}, Page: Page{Size: 3, Number: 2}}
	check(t, []row[T]{
		{"hub.mode=a&page%5Bsize%5D=1&match[]=x&match[]=y&page[number]=2&page.size=3", T{Inner: want}, ""},
		{"in[hub.mode]=a&in[page][size]=1&in[match][]=x&in.match[]=y&in[page][number]=2&in.page.size=3", T{Nested: want}, ""},
		{"hub[mode]=a&hub.mode.x=b", T{}, ""},
	})
}

func TestLists(t *testing.T) {
	ab := []string{"a", "b"}
	checkField(t, []row[[]string]{
		{"v=a&v=b", ab, ""},
		{"v[]=a&v[]=b", ab, ""},
		{"v[0]=a&v.1=b", ab, ""},
		{"v=a&x=1&V[]=b", ab, ""},
		{"v[9]=b&v[2]=a", ab, ""},
		{"v[10]=b&v[009]=a", ab, ""},
		{"v[99999999999999999999999]=b&v[2000000000]=a", ab, ""},
		{"v[5]=a&v=b", ab, ""},
		{"v[0]=a&v[00]=a&v[1]=b&v[1]=c", ab, "repeated v[1]"},
		{"v=a,b", []string{"a,b"}, ""},
	})
	checkField(t, []row[[3]int]{
		{"v=1&v=2", [3]int{1, 2}, ""},
		{"v[2]=3&v[0]=1", [3]int{1, 0, 3}, ""},
		{"v[3]=1", [3]int{}, "range v[3]"},
		{"v[99999999999999999999]=1", [3]int{}, "range v[99999999999999999999]"},
		{"v=1&v=2&v=3&v=4", [3]int{}, "range v"},
	})
	checkField(t, []row[[][]int]{
		{"v[1][]=3&v[0][1]=2&v[0][0]=1", [][]int{{1, 2}, {3}}, ""},
		{"v=7&v[][]=8", [][]int{{7, 8}}, ""},
		{"v[0]=1&v[1]=2&v=3", [][]int{{1}, {2, 3}}, ""},
		{"v[0]=1&v[1]=x", [][]int{{1}, nil}, "invalid v[1]"},
	})
}

func TestRows(t *testing.T) {
	two := []Item{{SKU: "A", Qty: 1}, {SKU: "B"}}
	checkField(t, []row[[]Item]{
		{"v[1700000000123][sku]=B&v[7][qty]=1&v[7][sku]=A", two, ""},
		{"v[new_1][sku]=A&v[0][sku]=B&v[new_1][qty]=1", two, ""},
		{"v[qty][sku]=A&v[qty][qty]=1&v[sku][sku]=B", two, ""},
		{"v[][sku]=A&v[][qty]=1&v[][sku]=B", two, ""},
		{"v[sku]=A&v.qty=1&v[][sku]=B", two, ""},
		{"v[][opts][]=a&v[][opts][]=b&v[][sku]=A&v[][opts][]=c", []Item{{SKU: "A", Opts: []string{"a", "b"}}, {Opts: []string{"c"}}}, ""},
		{"v[][gift]=0&v[][gift]=1&v[][sku]=A&v[][gift]=0&v[][sku]=B", []Item{{SKU: "A", Gift: true}, {SKU: "B"}}, ""},
		{"v[][gift]=0&x=1&v[][gift]=1", []Item{{}, {Gift: true}}, ""},
		{"v[][gift]=on&v[][sku]=A&v[][sku]=B", []Item{{SKU: "A", Gift: true}, {SKU: "B"}}, "shape v[][sku]"},
		{"v[0][sku]=A&v[0][qty]=x&v[1][sku]=B", []Item{{SKU: "A"}, {SKU: "B"}}, "invalid v[0][qty]"},
		{"v=", []Item{}, ""},
	})
	checkField(t, []row[[]map[string]int]{
		{"v[][a]=1&v[][b]=2&v[][a]=3", []map[string]int{{"a": 1, "b": 2}, {"a": 3}}, ""},
		{"v[x][a]=1&v[y][a]=2", []map[string]int{{"a": 1}, {"a": 2}}, ""},
	})
}

func TestRowsWhoseOrderIsLost(t *testing.T) {
	checkWith(t, func(query string, dst any) error {
		values, err := url.ParseQuery(query)
		require.NoError(t, err)
		return qs.UnmarshalValues(values, dst)
	}, []row[Doc]{
		{"items[][sku]=A&items[][qty]=1", Doc{Items: []Item{{SKU: "A", Qty: 1}}}, ""},
		{"items[][sku]=A&items[][sku]=B", Doc{Items: []Item{{SKU: "A"}, {SKU: "B"}}}, ""},
		{"items[][qty]=1&items[][sku]=A&items[][qty]=2&q=a", Doc{Q: "a"}, "shape items[][sku]"},
		{"items[1][sku]=B&items[0][sku]=A&tags=b&TAGS=a", Doc{Items: []Item{{SKU: "A"}, {SKU: "B"}}, Tags: []string{"a", "b"}}, ""},
	})
}

func TestMaps(t *testing.T) {
	checkField(t, []row[map[string]string]{
		{"v.app.io/name=a&v[b.io/name]=b", map[string]string{"app.io/name": "a", "b.io/name": "b"}, ""},
		{"v[a[b]]=1&v[x]]=2&v.c[0]=3&v[]=4", map[string]string{"a[b]": "1", "x]": "2", "c[0]": "3", "": "4"}, ""},
		{"v[a]=1&v[A]=2&v.a=1&v[e]=", map[string]string{"a": "1", "A": "2", "e": ""}, ""},
		{"v[a][b]=1&v[c]=1&v[c]=2", map[string]string{"c": "1"}, "shape v[a][b]; repeated v[c]"},
	})
	checkField(t, []row[map[string][]int]{
		{"v[a]=1&v[a][]=2&v.a[]=3&v.b.c[1]=5&v.b.c.0=4", map[string][]int{"a": {1, 2, 3}, "b.c": {4, 5}}, ""},
		{"v[a][x]=1", nil, "shape v[a][x]"},
	})
	checkField(t, []row[map[int8]Address]{
		{"v[7][city]=a&v.007.zip=b&v[-1][zip]=c", map[int8]Address{7: {"a", "b"}, -1: {Zip: "c"}}, ""},
		{"v[x][city]=a&v[300][city]=b", nil, "invalid v[x][city]; range v[300][city]"},
		{"v[1][city]=a&v[1e0][city]=b", map[int8]Address{1: {City: "a"}}, "repeated v[1e0][city]"},
	})
	checkField(t, []row[map[level]map[string]bool]{
		{"v[low][a.b]&v.high.c=0", map[level]map[string]bool{1: {"a.b": true}, 2: {"c": false}}, ""},
	})
	check(t, []row[url.Values]{{"a[]=1&a[]=2&b.c=3&[d=4&=5", url.Values{"a[]": {"1", "2"}, "b.c": {"3"}, "[d": {"4"}, "": {"5"}}, ""}})
	check(t, []row[map[string]int]{{"a[b][c]=1&x=&y=z", map[string]int{"a[b][c]": 1}, "invalid y"}})
	check(t, []row[map[string]Address]{{"home[city]=a&work.zip=b", map[string]Address{"home": {City: "a"}, "work": {Zip: "b"}}, ""}})
}

func TestAny(t *testing.T) {
	check(t, []row[any]{
		{"", object{}, ""},
		{"a=1&b&c.d=2", object{"a": "1", "b": "", "c.d": "2"}, ""},
		{"a=1&a=2&b[]=3", object{"a": list{"1", "2"}, "b": list{"3"}}, ""},
		{"a[1]=y&a[0]=x&b[1]=z&c[00]=w", object{"a": list{"x", "y"}, "b": object{"1": "z"}, "c": object{"00": "w"}}, ""},
		{"0=x", object{"0": "x"}, ""},
		{"a[][x]=1&a[][y]=2&a[][x]=3", object{"a": list{object{"x": "1", "y": "2"}, object{"x": "3"}}}, ""},
		{"a=1&a[b]=2", object{"a": "1"}, "shape a[b]"},
		{"a[b]=2&a=1", object{"a": object{"b": "2"}}, "shape a"},
		{"a[b=1&a[0].b=1", object{}, "shape a[b; shape a[0].b"},
	})
	checkField(t, []row[any]{{"v=1", "1", ""}, {"v[a][0]=1&v.x=2", object{"a": list{"1"}}, ""}})
	checkField(t, []row[[]any]{{"v=1&v[]=2", list{"1", "2"}, ""}, {"v[3][a]=1&v[1]=x", list{"x", object{"a": "1"}}, ""}})
}

func TestRecursiveTypes(t *testing.T) {
	type Node struct {
		Name string           `qs:"name"`
		Next *Node            `qs:"next"`
		Kids []Node           `qs:"kids"`
		By   map[string]*Node `qs:"by"`
	}
	type Tree map[string]Tree
	check(t, []row[*Node]{
		{"next.next.name=c&kids[0][kids][][name]=d&by[x][name]=e&next[by][y][nope]=1", &Node{
			Next: &Node{Next: &Node{Name: "c"}},
			Kids: []Node{{Kids: []Node{{Name: "d"}}}},
			By:   map[string]*Node{"x": {Name: "e"}},
		}, ""},
	})
	check(t, []row[Tree]{{"a[b]=x", nil, "shape a[b]"}})
}

func TestRepeats(t *testing.T) {
	check(t, []row[Doc]{
		{"page=1&page=01&q=a&q=%61", Doc{Page: 1, Q: "a"}, ""},
		{"q=&q=a&q=&page=2&page=", Doc{Q: "a", Page: 2}, ""},
		{"active=0&active=1", Doc{Active: true}, ""},
		{"active=true&active=false&active=", Doc{Active: true}, ""},
		{"page=1&page=2&page=3", Doc{Page: 1}, "repeated page; repeated page"},
		{"page=x&page=2", Doc{Page: 2}, "invalid page"},
		{"since=2024-01-01T00:00:00Z&since=2024-01-01T01:00:00%2B01:00", Doc{Since: utc(2024, 1, 1, 0, 0, 0, 0)}, ""},
	})
	const query = "page=1&page=2&active=0&active=1&tags=a&tags=b&Q=x&q=y&Q=z"
	tags := []string{"a", "b"}
	for policy, r := range map[qs.RepeatPolicy]row[Doc]{
		qs.KeepFirst:     {query, Doc{Page: 1, Tags: tags, Q: "y"}, ""},
		qs.KeepLast:      {query, Doc{Page: 2, Active: true, Tags: tags, Q: "y"}, ""},
		qs.RejectRepeats: {query, Doc{Page: 1, Tags: tags, Q: "x"}, "repeated page; repeated active; repeated q; repeated Q"},
	} {
		checkWith(t, qs.New(qs.Options{Repeats: policy}).Unmarshal, []row[Doc]{r})
	}
}

func TestDestinationIsMergedAndNeverWrittenThrough(t *testing.T) {
	type T struct {
		Kept   string              `qs:"kept"`
		Bad    int                 `qs:"bad"`
		Limit  *int                `qs:"limit"`
		Home   *Address            `qs:"home"`
		Tags   []string            `qs:"tags"`
		IDs    []int               `qs:"ids"`
		Raw    []byte              `qs:"raw"`
		Meta   map[string]string   `qs:"meta"`
		Places map[string]*Address `qs:"places"`
		Extra  any                 `qs:"extra"`
	}
	defaults := func() T {
		return T{
			Kept: "k", Bad: 1, Limit: new(5), Home: &Address{"a", "b"}, Tags: []string{"x", "y"}, IDs: []int{1}, Raw: []byte("old"),
			Meta: map[string]string{"a": "1"}, Places: map[string]*Address{"p": {"c", "d"}}, Extra: object{"a": object{"b": "1"}},
		}
	}
	shared := defaults()
	got := shared
	err := qs.Unmarshal("bad=x&limit=6&home.zip=z&tags=n&ids=2&ids=x&raw=new&meta[b]=2&places[p][zip]=z&extra[a][c]=2", &got)
	assert.Equal(t, "invalid bad; invalid ids", faults(t, err))
	assert.Equal(t, T{
		Kept: "k", Bad: 1, Limit: new(6), Home: &Address{"a", "z"}, Tags: []string{"n"}, IDs: []int{1}, Raw: []byte("new"),
		Meta: map[string]string{"a": "1", "b": "2"}, Places: map[string]*Address{"p": {"c", "z"}}, Extra: object{"a": object{"b": "1", "c": "2"}},
	}, got)
	assert.Equal(t, defaults(), shared)

	got = shared
	require.NoError(t, qs.Unmarshal("bad=&limit=&home=", &got))
	assert.Equal(t, 1, got.Bad)
	assert.Nil(t, got.Limit)
	assert.Nil(t, got.Home)
}

func TestResultsShareNoBuffer(t *testing.T) {
	buffer := []byte("q=plain&meta%5Bkey%5D=v&tags=a")
	var got Doc
	require.NoError(t, qs.UnmarshalBytes(buffer, &got))
	clear(buffer)
	require.NoError(t, qs.Unmarshal("meta%5Bxxx%5D=y", new(Doc)))
	require.NoError(t, qs.UnmarshalReader(strings.NewReader("q=other"), new(Doc)))
	assert.Equal(t, Doc{Q: "plain", Meta: map[string]string{"key": "v"}, Tags: []string{"a"}}, got)
}

func TestQuerySavedAsFile(t *testing.T) {
	want := Doc{Q: "a", Page: 2}
	checkWith(t, func(text string, dst any) error { return qs.UnmarshalReader(strings.NewReader(text), dst) }, []row[Doc]{
		{"page=2&q=a", want, ""},
		{"page=2&q=a\n", want, ""},
		{"\uFEFF?page=2&q=a\r\n", want, ""},
		{"page=2&q=a\r", want, ""},
		{"page=2&q=a%0A\n", Doc{Q: "a\n", Page: 2}, ""},
		{"\xFF\xFEq\x00=\x00a\x00\r\x00\n\x00", Doc{}, "syntax"},
		{"\xFE\xFF\x00q\x00=\x00a", Doc{}, "syntax"},
	})
}
