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
	var padded [8]byte
	query, b := x.window(query, start, &padded)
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
	value, end, valueMarks := x.cutValue(query, b, i+1)
	return query[start:i], value, end, marks | valueMarks
}

// CutValue is Cut for a pair whose key is known, and whose value begins at query[from].
func (x *Syntax) CutValue(query string, from int) (value string, end int, marks Marks) {
	var padded [8]byte
	query, b := x.window(query, from, &padded)
	return x.cutValue(query, b, from)
}

// window ends query at any ';' that separates, and returns it as at least eight bytes.
func (x *Syntax) window(query string, start int, padded *[8]byte) (string, []byte) {
	if x.semicolons {
		if n := strings.IndexAny(query[start:], "&;"); n >= 0 {
			query = query[:start+n]
		}
	}
	if len(query) < 8 {
		copy(padded[:], query)
		return query, padded[:]
	}
	return query, bytesOf(query)
}

// CountRun counts the pairs from query[start] on that begin with the same
// keyLength bytes, '=' included. It stops at limit.
func (x *Syntax) CountRun(query string, start, keyLength, limit int) int {
	count, key := 1, query[start:start+keyLength]
	for rest := query[start+keyLength:]; count < limit && !x.semicolons; count++ {
		n := strings.IndexByte(rest, '&')
		if n < 0 || !strings.HasPrefix(rest[n+1:], key) {
			break
		}
		rest = rest[n+1+keyLength:]
	}
	return count
}

func (x *Syntax) cutValue(query string, b []byte, from int) (value string, end int, marks Marks) {
	i, marks := from, x.forced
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
	return query[from:i], i, marks
}

// Coded reports whether text that did not pass through Cut needs Text.
func (x *Syntax) Coded(verbatim string) bool {
	return x.charset != nil || !utf8.ValidString(verbatim)
}

// Seek returns the offset of the next pair, from the one at start on, whose key
// may begin with the letter c in either case. It is at least len(query) if there is none.
func (x *Syntax) Seek(query string, start int, c byte) int {
	if start >= len(query) || len(query) < 8 || x.semicolons || c == ' ' || query[start]|0x20 == c|0x20 || query[start] == '%' {
		return start
	}
	b := bytesOf(query)
	// Each word shares a byte with the next, so that no '&' is parted from what follows it.
	for i := start; i < len(b); i += 7 {
		w := loadPadded(b, i)
		firsts := equalExactly(w|ones*0x20, c|0x20) | equalExactly(w, '%')
		if hits := equalExactly(w, '&') << 8 & firsts; hits != 0 {
			return i + first(hits)
		}
	}
	return len(query)
}
