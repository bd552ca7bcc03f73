package main

import (
	"math/rand/v2"
	"net/url"

	"github.com/qs/qs/parser"
)

func parserTable() table {
	t := table{name: "parser", meanGoal: 2, worstGoal: 1}
	add := func(name, rival string, ours, theirs func()) {
		t.races = append(t.races, race{name: name, ours: always(ours), rivals: []contender{{rival, always(theirs)}}})
	}
	for _, w := range workloads()[:9] {
		add("Parse: "+w.name, "url.ParseQuery",
			func() { sink.pairs, _ = parser.Parse(w.query, parser.Options{}) },
			func() { sink.values, _ = url.ParseQuery(w.query) })
	}
	long, _ := url.QueryUnescape(mixedText(rand.New(rand.NewPCG(1, 1)), 16<<10))
	for _, c := range []struct{ name, text string }{
		{"a word", "shoes"},
		{"a token", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0NTY3ODkwIn0"},
		{"a phrase", "red running shoes, size 42"},
		{"a URL", "https://app.example/callback?next=/orders/17&lang=en"},
		{"16 kB of text", long},
	} {
		escaped := url.QueryEscape(c.text)
		add("Unescape: "+c.name, "url.QueryUnescape",
			func() { sink.text, _ = parser.Unescape(escaped, parser.Options{}) },
			func() { sink.text, _ = url.QueryUnescape(escaped) })
		add("Escape: "+c.name, "url.QueryEscape",
			func() { sink.text = parser.Escape(c.text, parser.Options{}) },
			func() { sink.text = url.QueryEscape(c.text) })
	}
	return t
}
