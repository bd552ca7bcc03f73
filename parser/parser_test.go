package parser_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/qs/qs/parser"
)

func TestWebPlatformTests(t *testing.T) {
	file := os.Getenv("QS_WPT_FILE")
	if file == "" {
		t.Skip("set QS_WPT_FILE to web-platform-tests' urlencoded-parser-data.json")
	}
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	var cases []struct {
		Input  string
		Output [][2]string
	}
	require.NoError(t, json.Unmarshal(data, &cases))
	require.Len(t, cases, 35)
	for _, c := range cases {
		pairs, err := parser.Parse(c.Input, parser.Options{InvalidUTF8: parser.ReplaceInvalid})
		require.NoError(t, err)
		got := [][2]string{}
		for _, pair := range pairs {
			got = append(got, [2]string{pair.Key, pair.Value})
		}
		assert.Equal(t, c.Output, got, c.Input)
	}
}

func TestTokens(t *testing.T) {
	assert.Equal(t,
		[]parser.Token{{"a%26", "E=mc2;", false, 1}, {"flag", "", true, 14}, {"", "%FF", false, 19}},
		slices.Collect(parser.Tokens("?a%26=E=mc2;&&flag&=%FF&", parser.Options{})))
	assert.Equal(t,
		[]parser.Token{{"a", "1", false, 0}, {"b", "", true, 4}},
		slices.Collect(parser.Tokens("a=1;b", parser.Options{Semicolons: true})))
}

func TestUnescape(t *testing.T) {
	keep, replace := parser.Options{InvalidUTF8: parser.KeepInvalid}, parser.Options{InvalidUTF8: parser.ReplaceInvalid}
	strict := parser.Options{StrictEscapes: true}
	for _, c := range []struct {
		raw     string
		options parser.Options
		want    string
		offset  int
	}{
		{"C++%2b", parser.Options{}, "C  +", -1},
		{"C++%20", parser.Options{Plus: parser.PlusLiteral}, "C++ ", -1},
		{"100% %zz %u20AC %E2%82%AC", parser.Options{}, "100% %zz %u20AC €", -1},
		{"100%", strict, "", 3},
		{"%zz", strict, "", 0},
		{"%u20AC", strict, "", 0},
		{"a+%C3%A9%FF", parser.Options{}, "", 8},
		{"%A9+%C2%A9", keep, "%A9 ©", -1},
		{"%F0%9F%98x%ED%A0%80", replace, "\uFFFDx\uFFFD\uFFFD\uFFFD", -1},
		{"caf%E9+%80", parser.Options{Charset: charmap.Windows1252}, "café €", -1},
		{"%FF", parser.Options{Charset: unicode.UTF8}, "", 0},
		{"%93%FA%FF", parser.Options{Charset: japanese.ShiftJIS}, "", 6},
		{"%93%FA%FFa", parser.Options{Charset: japanese.ShiftJIS, InvalidUTF8: parser.KeepInvalid}, "日%FFa", -1},
		{"%84%31%A4%37", parser.Options{Charset: simplifiedchinese.GB18030}, "\uFFFD", -1},
	} {
		got, err := parser.Unescape(c.raw, c.options)
		assert.Equal(t, c.want, got, c.raw)
		if syntax := new(*parser.SyntaxError); c.offset < 0 {
			assert.NoError(t, err, c.raw)
		} else if assert.ErrorAs(t, err, syntax, c.raw) {
			assert.Equal(t, c.offset, (*syntax).Offset, c.raw)
		}
	}
}

func TestBadPairsDoNotStopTheRest(t *testing.T) {
	const query = "a=1&b=%FF&%FF&c=3"
	pairs, err := parser.Parse(query, parser.Options{})
	assert.Equal(t, parser.Pairs{{"a", "1", false, 0}, {"c", "3", false, 14}}, pairs)
	assert.EqualError(t, err, "parser: at byte 6: the input is not valid UTF-8")

	var failed []bool
	for _, err := range parser.All(query, parser.Options{}) {
		if failed = append(failed, err != nil); len(failed) == 3 {
			break
		}
	}
	assert.Equal(t, []bool{false, true, true}, failed)
}

func TestParseLimit(t *testing.T) {
	pairs, err := parser.Parse(strings.Repeat("a&&", 10_000), parser.Options{})
	assert.NoError(t, err)
	assert.Len(t, pairs, 10_000)
	pairs, err = parser.Parse(strings.Repeat("a&", 10_001), parser.Options{})
	assert.ErrorContains(t, err, "more than 10000 pairs")
	assert.Empty(t, pairs)
}

func TestEscapeAndQuery(t *testing.T) {
	assert.Equal(t, "A+%2B+B*-._%7E%C3%A9", parser.Escape("A + B*-._~é", parser.Options{Charset: charmap.Windows1252}))
	assert.Equal(t, "A%20%2B%20B", parser.Escape("A + B", parser.Options{Plus: parser.PlusLiteral}))
	for url, want := range map[string]string{"/a?b=1?c#d": "b=1?c", "/a#b?c": "", "/a": "", "?a": "a"} {
		assert.Equal(t, want, parser.Query(url), url)
	}
}

func TestPairs(t *testing.T) {
	pairs, err := parser.Parse("b=1&flag&a=x+y&b=2&c=", parser.Options{})
	require.NoError(t, err)
	last, found := pairs.Value("b")
	assert.Equal(t, "2", last)
	assert.True(t, found)
	_, found = pairs.Value("B")
	assert.False(t, found)
	assert.Equal(t, []string{"1", "2"}, pairs.Values("b"))
	assert.Equal(t, []string{"b", "flag", "a", "c"}, pairs.Keys())

	pairs.Set("b", "&")
	pairs.Set("new", "1")
	pairs.Add("a", "z")
	pairs.Del("c")
	assert.Equal(t, "b=%26&flag&a=x+y&new=1&a=z", pairs.String())
}
