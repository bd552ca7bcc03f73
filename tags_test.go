package qs_test

import (
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qs/qs"
)

func TestRequired(t *testing.T) {
	type Flat struct {
		S string         `qs:"s,required"`
		N int            `qs:"n,required"`
		B *bool          `qs:"b,required"`
		L []int          `qs:"l,required"`
		M map[string]int `qs:"m,required"`
		A Address        `qs:"a,required"`
	}
	check(t, []row[Flat]{
		{"s=a&n=0&b=false&l=0&m[k]=0&a.zip=1", Flat{"a", 0, new(false), []int{0}, map[string]int{"k": 0}, Address{Zip: "1"}}, ""},
		{"", Flat{}, "required s; required n; required b; required l; required m; required a"},
		{"a=&m=&l=&b=&n=&s=", Flat{L: []int{}}, "required s; required n; required b; required l; required m; required a"},
		{"n=x&b[]=1&l=x&m=x&a=x", Flat{}, "invalid n; shape b[]; invalid l; shape m; shape a; required s"},
	})

	type Line struct {
		SKU string `qs:"sku,required"`
		Qty int    `qs:"qty,default=1"`
	}
	type Nested struct {
		Always  Line            `qs:"always"`
		Pointer *Line           `qs:"pointer"`
		Rows    []Line          `qs:"rows"`
		ByName  map[string]Line `qs:"by"`
		Forms   []Line          `qs:"form-*-"`
	}
	two := Line{Qty: 2}
	check(t, []row[Nested]{
		{"", Nested{Always: Line{Qty: 1}}, "required always[sku]"},
		{"always.sku=a&rows[0][sku]=b", Nested{Always: Line{"a", 1}, Rows: []Line{{"b", 1}}}, ""},
		{
			"always.qty=2&pointer[qty]=2&rows[7].qty=2&by[k][qty]=2&form-3-qty=2",
			Nested{two, &two, []Line{two}, map[string]Line{"k": two}, []Line{two}},
			"required always.sku; required pointer[sku]; required rows[7].sku; required by[k][sku]; required form-3-sku",
		},
	})
}

func TestDefault(t *testing.T) {
	type T struct {
		S string           `qs:"s,default='a,b'"`
		P *int             `qs:"p,default=5"`
		B bool             `qs:"b,default=true"`
		L []string         `qs:"l,default='x, y'"`
		O qs.Optional[int] `qs:"o,default=7"`
	}
	defaults := T{"a,b", new(5), true, []string{"x", "y"}, qs.Optional[int]{Value: 7}}
	check(t, []row[T]{
		{"", defaults, ""},
		{"s=&p=", defaults, ""},
		{"s=c&p=0&b=0&l=&o=", T{"c", new(0), false, []string{}, qs.Optional[int]{Value: 7, Present: true, Empty: true}}, ""},
		{"p=x", T{"a,b", nil, true, defaults.L, defaults.O}, "invalid p"},
	})

	first := T{S: "kept"}
	require.NoError(t, qs.Unmarshal("", &first))
	assert.Equal(t, "kept", first.S)
	*first.P, first.L[0] = 0, "changed"
	check(t, []row[T]{{"", defaults, ""}})
}

func TestAliasAndInline(t *testing.T) {
	type T struct {
		Size  int      `qs:"size,alias=per_page|page[size]"`
		Tags  []string `qs:"tag,alias=tags"`
		Place *Address `qs:",inline"`
	}
	check(t, []row[T]{
		{"Per_Page=1&tag=a&tags=b", T{Size: 1, Tags: []string{"a", "b"}}, ""},
		{"page[size]=2&size=3&zip=1", T{Size: 2, Place: &Address{Zip: "1"}}, "repeated size"},
	})
}

func TestBoundsAndChoices(t *testing.T) {
	type T struct {
		Size  int                `qs:"size,min=1,max=100"`
		Ratio *float32           `qs:"ratio,min=0.1"`
		Wait  time.Duration      `qs:"wait,max=1m"`
		Sort  string             `qs:"sort,oneof=asc|desc"`
		Steps []uint16           `qs:"step,comma,oneof=1|2"`
		IDs   []int              `qs:"id,min=1"`
		Votes map[string]float64 `qs:"vote,max=5"`
		Level level              `qs:"level,oneof=low"`
	}
	check(t, []row[T]{
		{"size=100&ratio=0.1&wait=60s&sort=desc&id=1&vote[a]=5&level=low", T{100, new(float32(0.1)), time.Minute, "desc", nil, []int{1}, map[string]float64{"a": 5}, 1}, ""},
		{"sort=&size=", T{}, ""},
		{"size=0&ratio=0&wait=61s&sort=up&id=1&id=0&vote[a]=6&level=high", T{}, "range size; range ratio; range wait; invalid sort; range id; range vote[a]; invalid level"},
	})
	for query, message := range map[string]string{
		"size=101":  "must be between 1 and 100",
		"size=1e99": "must be between 1 and 100",
		"ratio=0":   "must be at least 0.1",
		"wait=2m":   "must be at most 1m",
		"sort=up":   "must be one of: asc, desc",
		"sort=ASC":  "must be one of: asc, desc (letter case and spaces count)",
	} {
		assert.Equal(t, message, firstError(t, qs.Unmarshal(query, new(T))).Message)
	}
}

func TestDelimitedLists(t *testing.T) {
	type T struct {
		Comma []string            `qs:"c,comma"`
		Raw   []string            `qs:"r,comma=raw"`
		Space []string            `qs:"s,space"`
		Pipe  []int               `qs:"p,pipe"`
		Semi  [2]int              `qs:"a,semicolon"`
		Grid  [][]int             `qs:"g,comma"`
		Map   map[string][]string `qs:"m,comma"`
	}
	abc := []string{"a", "b", "c"}
	check(t, []row[T]{
		{"c=a,+b+,,&c=c", T{Comma: abc}, ""},
		{"c[1]=c&c[0]=a,b", T{Comma: abc}, ""},
		{"c=a%2Cb%2cc", T{Comma: abc}, ""},
		{"c=a%2Cb,c", T{Comma: []string{"a,b", "c"}}, ""},
		{"r=a%2Cb", T{Raw: []string{"a,b"}}, ""},
		{"s=a+b%20+c&p=1|2%7C3&a=1;2", T{Space: abc, Pipe: []int{1, 2, 3}, Semi: [2]int{1, 2}}, ""},
		{"g=1,2&g=&g=3", T{Grid: [][]int{{1, 2}, {}, {3}}}, ""},
		{"m[k]=a,b&m[k]=c&m[e]=", T{Map: map[string][]string{"k": abc, "e": {}}}, ""},
		{"c=", T{Comma: []string{}}, ""},
		{"p=1|x&a=1;2;3&c=a,%FF", T{}, "invalid p; range a; syntax c"},
	})
	checkWith(t, qs.New(qs.Options{Repeats: qs.RejectRepeats}).Unmarshal, []row[T]{{"s=a+b+c&s=d", T{Space: abc}, "repeated s"}})
}

func TestCompactAndFlag(t *testing.T) {
	type T struct {
		IDs  []int    `qs:"id,compact"`
		Tags []string `qs:"tag,compact"`
		On   bool     `qs:"on,flag"`
	}
	check(t, []row[T]{
		{"id=&id=1&id=+&tag=&tag=a&on=", T{[]int{1}, []string{"a"}, true}, ""},
		{"on=false", T{}, ""},
		{"on=maybe&id=x", T{}, "invalid on; invalid id"},
	})
	var got T
	require.NoError(t, qs.UnmarshalValues(url.Values{"on": {""}}, &got))
	assert.True(t, got.On)
}

func TestTimeAndDurationFormats(t *testing.T) {
	type T struct {
		Day   time.Time     `qs:"day,layout=02/01/2006"`
		Mail  time.Time     `qs:"mail,layout='Jan 2, 2006 15:04 MST'"`
		Sec   time.Time     `qs:"s,unix"`
		Milli time.Time     `qs:"ms,unixmilli"`
		Micro time.Time     `qs:"us,unixmicro"`
		Nano  time.Time     `qs:"ns,unixnano"`
		Wait  time.Duration `qs:"wait,unit=s"`
	}
	at := utc(2023, 11, 14, 22, 13, 20, 781_000_000)
	check(t, []row[T]{
		{"day=03/04/2024&mail=Nov+14,+2023+22:13+GMT", T{Day: utc(2024, 4, 3, 0, 0, 0, 0), Mail: utc(2023, 11, 14, 22, 13, 0, 0)}, ""},
		{"s=1700000000.781&ms=1700000000781&us=1700000000781000&ns=1700000000781000000", T{Sec: at, Milli: at, Micro: at, Nano: at}, ""},
		{"s=-0.5&ms=2023-11-14T22:13:20.781Z", T{Sec: utc(1969, 12, 31, 23, 59, 59, 5e8), Milli: at}, ""},
		{"wait=1.5", T{Wait: 1500 * time.Millisecond}, ""},
		{"wait=1m30s", T{Wait: 90 * time.Second}, ""},
		{"day=2024-04-03&mail=Nov+14,+2023+22:13+PST&s=1700000000781&ms=x&wait=1e10", T{}, "invalid day; invalid mail; range s; invalid ms; range wait"},
	})
}

func TestJSONOption(t *testing.T) {
	type T struct {
		Place *Address           `qs:"place,json"`
		Pairs [][]string         `qs:"pairs,json"`
		Vars  map[string]Address `qs:"v:*,json"`
	}
	check(t, []row[T]{
		{`place={"city":"a"}&pairs=[["k","v"]]&v:x={"zip":"1"}`, T{&Address{City: "a"}, [][]string{{"k", "v"}}, map[string]Address{"x": {Zip: "1"}}}, ""},
		{"place=null&pairs=", T{}, ""},
		{`place={"city":"a","zip":1}&pairs[0]=x`, T{}, "invalid place; shape pairs[0]"},
	})
}

func TestWildcards(t *testing.T) {
	type T struct {
		Source string              `qs:"utm_source"`
		UTM    map[string]string   `qs:"utm_*"`
		Media  []string            `qs:"MediaUrl*"`
		Forms  []Address           `qs:"form-*-"`
		Rest   map[string][]string `qs:"*"`
	}
	check(t, []row[T]{
		{"utm_source=a&UTM_Term=b&utm_x[y]=c", T{Source: "a", UTM: map[string]string{"Term": "b", "x[y]": "c"}}, ""},
		{"MediaUrl10=b&MediaUrl9=a&form-1-zip=2&form-0-city=1", T{Media: []string{"a", "b"}, Forms: []Address{{City: "1"}, {Zip: "2"}}}, ""},
		{"MediaUrlX=a&form-TOTAL=1&form-0-x=b&a[]=1&a[]=2", T{Rest: map[string][]string{"MediaUrlX": {"a"}, "form-TOTAL": {"1"}, "form-0-x": {"b"}, "a[]": {"1", "2"}}}, ""},
		{"utm_source[x]=1&utm_a=1&utm_a=2", T{UTM: map[string]string{"a": "1"}}, "shape utm_source[x]; repeated utm_a"},
	})
	type Open struct {
		Q    string `qs:"q"`
		Rest object `qs:"*"`
	}
	check(t, []row[Open]{{"q=a&q.dir=up&f[a][]=1", Open{"a", object{"q.dir": "up", "f": object{"a": list{"1"}}}}, ""}})
	checkField(t, []row[Open]{{"v[q]=a&v[f][a]=1&v.g=2", Open{"a", object{"f": object{"a": "1"}, "g": "2"}}, ""}})
}

func TestUnknownKeys(t *testing.T) {
	strict := qs.New(qs.Options{Unknown: qs.RejectUnknown, AllowUnknown: []string{"_", "utm_*"}})
	checkWith(t, strict.Unmarshal, []row[Doc]{
		{"_=1&UTM_source=a&q=b", Doc{Q: "b"}, ""},
		{"q=b&_x=1&q.dir=up&items[0][skew]=1", Doc{Q: "b"}, "unknown _x; unknown q.dir; unknown items[0][skew]"},
	})
	for query, message := range map[string]string{
		"pgae=1":           `is not a known key; did you mean "page"?`,
		"adress[city]=1":   `is not a known key; did you mean "address"?`,
		"items[0][prise]=": `is not a known key; did you mean "price"?`,
		"x=1":              "is not a known key",
	} {
		assert.Equal(t, message, firstError(t, strict.Unmarshal(query, new(Doc))).Message)
	}
}

func TestOtherLibrariesTags(t *testing.T) {
	type T struct {
		Page int      `form:"page,default=1" json:"page,omitzero,string" schema:"page,required" url:"page,omitempty"`
		Tags []string `form:"tags" json:"tags,omitempty" schema:"-" url:"tags,comma"`
	}
	for key, r := range map[string]row[T]{
		"form":   {"tags=a", T{1, []string{"a"}}, ""},
		"json":   {"page=2&tags=a,b", T{2, []string{"a,b"}}, ""},
		"schema": {"tags=a", T{}, "required page"},
		"url":    {"tags=a,b", T{0, []string{"a", "b"}}, ""},
	} {
		checkWith(t, qs.New(qs.Options{Tag: key}).Unmarshal, []row[T]{r})
	}
}

func TestForeignTagsBesideTheirEquivalents(t *testing.T) {
	type T struct {
		Page int       `form:"page,min=1" binding:"omitempty,gte=1"`
		IDs  []int     `form:"ids,comma" collection_format:"csv"`
		Day  time.Time `form:"day,layout=2006-01-02" time_format:"2006-01-02"`
	}
	checkWith(t, qs.New(qs.Options{Tag: "form"}).Unmarshal, []row[T]{{"page=0&ids=1,2", T{IDs: []int{1, 2}}, "range page"}})
}
