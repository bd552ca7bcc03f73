package wire

import (
	"encoding/binary"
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

// Scanner splits one query into pairs.
type Scanner struct {
	Words
	forced     Marks
	semicolons bool
	lone       bool // it reads one key, which is already unescaped
}

// Scan makes s a Scanner of query.
func (x *Syntax) Scan(s *Scanner, query string) {
	s.forced, s.semicolons = x.forced, x.semicolons
	s.Read(query, '&')
}

// Next finds the pair that begins at start. Its key ends at keyEnd, which is
// the offset of its '=' unless it is Bare. An empty pair ends where it begins.
func (s *Scanner) Next(start int) (keyEnd, end int, marks Marks) {
	if s.semicolons {
		return s.nextBeforeSemicolon(start)
	}
	i, marks := start, s.forced
	w := s.Word(i)
	hits := unusual(w) | equal(w, '=')
	for hits == 0 {
		i += 8
		w = s.Word(i)
		hits = unusual(w) | equal(w, '=')
	}
	if i += first(hits); i < len(s.Text) && s.Text[i] != '=' && s.Text[i] != '&' {
		marks |= KeyCoded
		for n := 8; n == 8 && i < len(s.Text); i += n {
			w = s.Word(i)
			n = first(equal(w, '=') | equal(w, '&'))
		}
	}
	if i >= len(s.Text) || s.Text[i] == '&' {
		end = min(i, len(s.Text))
		return end, end, marks | Bare
	}
	if end = s.PlainEnd(i + 1); !s.EndsPair(end) {
		return i, s.End(end), marks | ValueCoded
	}
	return i, end, marks
}

// PlainEnd returns the offset of the first unusual byte from i on.
func (s *Scanner) PlainEnd(i int) int {
	for ; ; i += len(Window{}) {
		w := s.Window(i)
		if hits := unusual(w.Word(0)); hits != 0 {
			return i + first(hits)
		} else if unusual(w.Word(8))|unusual(w.Word(16))|unusual(w.Word(24)) != 0 {
			for n := 8; ; n += 8 {
				if hits := unusual(w.Word(n & 24)); hits != 0 {
					return i + n + first(hits)
				}
			}
		}
	}
}

// End returns where the pair that holds offset i ends.
func (s *Scanner) End(i int) int {
	w := s.Window(i)
	for n := 0; n < len(w); n += 8 {
		if hits := equal(w.Word(n), '&'); hits != 0 {
			return i + n + first(hits)
		}
	}
	return s.farEnd(i + len(w))
}

func (s *Scanner) farEnd(i int) int {
	// Where there is none, the -1 is larger than any length.
	rest := s.Text[i:]
	return i + int(min(uint(strings.IndexByte(rest, '&')), uint(len(rest))))
}

func (s *Scanner) nextBeforeSemicolon(start int) (keyEnd, end int, marks Marks) {
	window := s.Text
	if n := strings.IndexAny(window[start:], "&;"); n >= 0 {
		window = window[:start+n]
	}
	inner := Scanner{forced: s.forced}
	inner.Read(window, '&')
	return inner.Next(start)
}

// Value returns the raw value of a pair that Next found.
func (s *Scanner) Value(keyEnd, end int) string { return s.Text[min(keyEnd+1, end):end] }

// Cut returns the raw key and value of the pair at start, and where it ends.
func (s *Scanner) Cut(start int) (key, value string, end int, marks Marks) {
	keyEnd, end, marks := s.Next(start)
	return s.Text[start:keyEnd], s.Value(keyEnd, end), end, marks
}

// Coded reports whether text that did not pass through a Scanner needs Text.
func (x *Syntax) Coded(verbatim string) bool { return x.charset != nil || !IsText(verbatim) }

// IsText reports whether s is UTF-8. It settles short ASCII itself, for which
// a call of package utf8 costs more than its work.
func IsText(s string) bool {
	le, b, seen := binary.LittleEndian, bytesOf(s), uint64(highs)
	switch {
	case len(b) > 32:
	case len(b) >= 8:
		middle := min(len(b)-8, 8)
		seen = le.Uint64(b) | le.Uint64(b[middle:]) | le.Uint64(b[len(b)-8-middle:]) | le.Uint64(b[len(b)-8:])
	case len(b) >= 4:
		seen = uint64(le.Uint32(b) | le.Uint32(b[len(b)-4:]))
	case len(b) > 0:
		seen = uint64(b[0] | b[len(b)/2] | b[len(b)-1])
	}
	return seen&highs == 0 || utf8.ValidString(s)
}
