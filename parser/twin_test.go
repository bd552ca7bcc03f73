package parser_test

import (
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/qs/qs/parser"
)

// plainUnescape is Unescape, a byte at a time.
func plainUnescape(raw string, o parser.Options) (text string, ok bool) {
	var out []byte
	for i := 0; i < len(raw); i++ {
		c := raw[i]
		if c == '+' && o.Plus != parser.PlusLiteral {
			c = ' '
		} else if c == '%' {
			if n, err := strconv.ParseUint(raw[i+1:min(i+3, len(raw))], 16, 8); err == nil && i+2 < len(raw) {
				c, i = byte(n), i+2
			} else if o.StrictEscapes {
				return "", false
			}
		}
		out = append(out, c)
	}
	return string(out), utf8.Valid(out)
}

// plainParse is Parse, with package strings.
func plainParse(query string, o parser.Options) (pairs parser.Pairs, ok bool) {
	offset, ok := 0, true
	if rest, found := strings.CutPrefix(query, "?"); found {
		query, offset = rest, 1
	}
	if o.Semicolons {
		query = strings.ReplaceAll(query, ";", "&")
	}
	for raw := range strings.SplitSeq(query, "&") {
		rawKey, rawValue, hasValue := strings.Cut(raw, "=")
		key, keyOK := plainUnescape(rawKey, o)
		value, valueOK := plainUnescape(rawValue, o)
		if raw != "" && keyOK && valueOK {
			pairs = append(pairs, parser.Pair{Key: key, Value: value, Bare: !hasValue, Offset: offset})
		}
		offset, ok = offset+len(raw)+1, ok && keyOK && valueOK
	}
	return pairs, ok
}

func checkParser(t *testing.T, query string, variant uint8) {
	t.Helper()
	o := parser.Options{Plus: parser.Plus(variant % 3), Semicolons: variant&4 != 0, StrictEscapes: variant&8 != 0}
	want, ok := plainParse(query, o)
	got, err := parser.Parse(query, o)
	if len(want) > 9000 {
		return
	}
	require.Equal(t, want, append(parser.Pairs(nil), got...), "%q", query)
	require.Equal(t, ok, err == nil, "%q", query)

	wantText, ok := plainUnescape(query, o)
	text, err := parser.Unescape(query, o)
	require.Equal(t, ok, err == nil, "%q", query)
	require.True(t, !ok || text == wantText, "%q", query)

	for _, o.InvalidUTF8 = range []parser.InvalidUTF8{parser.KeepInvalid, parser.ReplaceInvalid} {
		lenient, err := parser.Unescape(query, o)
		require.True(t, !ok || lenient == wantText, "%q", query)
		require.True(t, err == nil || o.StrictEscapes, "%q", query)
		require.True(t, utf8.ValidString(lenient) || o.InvalidUTF8 == parser.KeepInvalid, "%q", query)
	}

	standard := strings.NewReplacer("%2A", "*", "~", "%7E").Replace(url.QueryEscape(query))
	require.Equal(t, standard, parser.Escape(query, parser.Options{}))

	if values, err := url.ParseQuery(query); err == nil && !strings.HasPrefix(query, "?") {
		if pairs, err := parser.Parse(query, parser.Options{}); err == nil {
			ours := url.Values{}
			for _, pair := range pairs {
				ours.Add(pair.Key, pair.Value)
			}
			require.Equal(t, values, ours, "%q", query)
		}
	}
}

func randomQuery(r *rand.Rand) string {
	pieces := []string{
		"a", "bcd", "efghijkl", "&", "&", "=", "=", "+", ";", "?", "%", "%4", "%41", "%5B", "%2b", "%C3%A9", "%e2%82%ac", "%F0%9F%98%80",
		"%C3", "%80", "%ED%A0%80", "%C0%AF", "é", "\xFF", "\x00", " ", "$", "'", "*", ",", "<", "~",
	}
	var query strings.Builder
	kinds := 1 + r.IntN(len(pieces))
	for range r.IntN(30) {
		query.WriteString(pieces[r.IntN(kinds)])
	}
	return query.String()
}

func TestAgainstPlainTwinAndStandardLibrary(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 50_000 {
		checkParser(t, randomQuery(r), uint8(i))
	}
}

func FuzzParser(f *testing.F) {
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 100 {
		f.Add(randomQuery(r), uint8(i))
	}
	f.Fuzz(checkParser)
}
