package interop

import (
	"net/url"
	"os"
	"testing"
	"time"

	"github.com/google/go-querystring/query"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qs/qs"
)

type line struct {
	SKU  string   `qs:"sku"`
	Opts []string `qs:"opts,brackets"`
}

var sample = struct {
	Q     string            `qs:"q"`
	Ratio float64           `qs:"ratio"`
	Tags  []string          `qs:"tags"`
	Lines []line            `qs:"lines"`
	Meta  map[string]string `qs:"meta"`
}{"a b+c&d=é;%41#😀", 1e21, []string{"x,y", ""}, []line{{"A", []string{"o"}}, {"B", nil}}, map[string]string{"k &": "v"}}

func TestParseQueryReadsOurOutput(t *testing.T) {
	text, err := qs.Marshal(sample)
	require.NoError(t, err)
	values, err := url.ParseQuery(text)
	require.NoError(t, err)
	assert.Equal(t, url.Values{
		"q": {sample.Q}, "ratio": {"1e+21"}, "tags": {"x,y", ""},
		"lines[0][sku]": {"A"}, "lines[0][opts][]": {"o"}, "lines[1][sku]": {"B"}, "meta[k &]": {"v"},
	}, values)
}

func TestNpmQSReadsOurOutput(t *testing.T) {
	_, err := os.Stat("node_modules/qs")
	need(t, "npm install", err)
	const parse = `JSON.stringify(require("qs").parse(process.argv[1], {allowDots: true}))`
	for _, dots := range []bool{false, true} {
		text, err := qs.New(qs.Options{MarshalDots: dots}).Marshal(sample)
		require.NoError(t, err)
		assert.JSONEq(t,
			`{"q":"a b+c&d=é;%41#😀","ratio":"1e+21","tags":["x,y",""],"lines":[{"sku":"A","opts":["o"]},{"sku":"B"}],"meta":{"k &":"v"}}`,
			run(t, ".", nil, "node", "--print", parse, text))
	}
}

func TestWeReadGoQuerystring(t *testing.T) {
	type place struct {
		City string `url:"city"`
	}
	type options struct {
		Q        string    `url:"q"`
		Limit    *int      `url:"limit"`
		Unset    *int      `url:"unset"`
		Skipped  int       `url:"skipped,omitempty"`
		On       bool      `url:"on,int"`
		Repeated []string  `url:"repeated"`
		Comma    []int     `url:"comma,comma"`
		Space    []string  `url:"space,space"`
		Semi     []string  `url:"semi,semicolon"`
		Brackets []string  `url:"brackets,brackets"`
		Since    time.Time `url:"since"`
		Unix     time.Time `url:"unix,unix"`
		Milli    time.Time `url:"milli,unixmilli"`
		Place    place     `url:"place"`
	}
	at, two := time.Date(2024, 3, 9, 14, 30, 0, 0, time.UTC), []string{"a", "é"}
	want := options{"a b&c", new(0), nil, 0, true, two, []int{1, 2}, two, two, two, at, at, at.Add(time.Millisecond), place{"Oslo"}}
	values, err := query.Values(want)
	require.NoError(t, err)
	var got options
	require.NoError(t, qs.New(qs.Options{Tag: "url", Unknown: qs.RejectUnknown}).Unmarshal(values.Encode(), &got))
	assert.Equal(t, want, got)
}
