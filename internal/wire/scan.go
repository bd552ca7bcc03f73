package wire

import (
	"strings"
	"unicode/utf8"
)

// Marks is what the tokenizer noticed about a pair.
type Marks uint8

// A key or value that is not marked as coded is ASCII and its own text.
const (
	KeyCoded Marks = 1 << iota
	ValueCoded
	Bare
)

// Start returns the offset of a query's first pair: past one leading '?'.
func Start(query string) int {
	if query != "" && query[0] == '?' {
		return 1
	}
	return 0
}

// Cut returns the pair that begins at query[start], still escaped, and the
// offset where it ends. An empty pair ends where it begins.
func (x *Syntax) Cut(query string, start int) (key, value string, end int, marks Marks) {
	if x.semicolons {
		if n := strings.IndexAny(query[start:], "&;"); n >= 0 {
			query = query[:start+n]
		}
	}
	b := bytesOf(query)
	if len(b) < 8 {
		var padded [8]byte
		copy(padded[:], query)
		b = padded[:]
	}
	marks = x.forced

	i := start
	for {
		w := loadPadded(b, i)
		if hits := unusual(w) | equal(w, '='); hits != 0 {
			i += first(hits)
			break
		}
		i += 8
	}
	if i < len(query) && query[i] != '=' && query[i] != '&' {
		marks |= KeyCoded
		for n := 8; n == 8 && i < len(query); i += n {
			w := loadPadded(b, i)
			n = first(equal(w, '=') | equal(w, '&'))
		}
	}
	if i >= len(query) || query[i] == '&' {
		end = min(i, len(query))
		return query[start:end], "", end, marks | Bare
	}
	key = query[start:i]

	i++
	from := i
	for {
		if hits := unusual(loadPadded(b, i)); hits != 0 {
			i += first(hits)
			break
		}
		i += 8
	}
	if i < len(query) && query[i] != '&' {
		marks |= ValueCoded
		if n := strings.IndexByte(query[i:], '&'); n >= 0 {
			i += n
		} else {
			i = len(query)
		}
	}
	return key, query[from:i], i, marks
}

// Coded reports whether text that did not pass through Cut needs Text.
func (x *Syntax) Coded(verbatim string) bool {
	return x.charset != nil || !utf8.ValidString(verbatim)
}
