package wire

import "strings"

// The methods here let a caller that knows which keys to expect read a usual
// query in place, without splitting it first.

// IsUsual reports whether pairs are split on '&' alone and read as UTF-8, which
// the other methods in this file assume.
func (s *Scanner) IsUsual() bool { return !s.semicolons && s.forced == 0 }

// At returns the byte at i, or 0 past the end.
func (s *Scanner) At(i int) byte {
	if uint(i) < uint(len(s.Query)) {
		return s.Query[i]
	}
	return 0
}

// segmentEnds finds what can end a segment of a key: an unusual byte, '=', ']',
// '[' or '.'. To spare a test it also finds the braces.
func segmentEnds(w uint64) uint64 {
	closer, opener, dot := (w|ones*0x60)^ones*'}', (w|ones*0x20)^ones*'{', w^ones*'.'
	// A byte of 0x80 or more is a hit anyway, so these tests need not rule it out.
	return (w - ones*',' | w | (closer - ones) | (opener - ones) | (dot - ones)) & highs
}

// before keeps the bytes of w that precede the first of hits.
func before(w, hits uint64) uint64 { return w & ((hits&-hits)>>7 - 1) }

// Segment returns where the plain bytes from i on end, and the first sixteen of
// them, padded with zeros.
func (s *Scanner) Segment(i int) (end int, head, tail uint64) {
	head = s.word(i)
	hits := segmentEnds(head)
	if hits != 0 {
		return i + first(hits), before(head, hits), 0
	}
	tail = s.word(i + 8)
	hits = segmentEnds(tail)
	tail = before(tail, hits)
	for i += 8; hits == 0; hits = segmentEnds(s.word(i)) {
		i += 8
	}
	return i + first(hits), head, tail
}

// ValueAt finds the end of the value that begins at from.
func (s *Scanner) ValueAt(from int) (end int, marks Marks) {
	if end = s.PlainEnd(from); s.EndsPair(end) {
		return end, 0
	}
	return s.End(end), ValueCoded
}

// EndsPair reports whether a pair ends at offset i.
func (s *Scanner) EndsPair(i int) bool { return uint(i) >= uint(len(s.Query)) || s.Query[i] == '&' }

// Prefix is a text to look for, such as a key and its '='.
type Prefix struct {
	Text       string
	head, mask uint64
	tail       uint64 // its last eight bytes
}

// PrefixAt returns the Prefix that lies between two offsets.
func (s *Scanner) PrefixAt(start, end int) Prefix {
	mask := uint64(1)<<(8*uint(end-start)) - 1
	return Prefix{s.Query[start:end], s.word(start) & mask, mask, s.word(max(end-8, start))}
}

// NewPrefix returns text as a Prefix.
func NewPrefix(text string) Prefix {
	s := Scanner{Query: text, Words: WordsOf(text)}
	return s.PrefixAt(0, len(text))
}

// NoPrefix stands nowhere.
var NoPrefix = Prefix{head: 1}

// Has reports whether p stands at offset i.
func (s *Scanner) Has(p *Prefix, i int) bool {
	if n := len(p.Text); n > 16 {
		return strings.HasPrefix(s.Query[i:], p.Text)
	} else if n > 8 && s.word(i+n-8) != p.tail {
		return false
	}
	return s.HasShort(p, i)
}

// HasShort is Has for the first eight bytes of p, and can be inlined.
func (s *Scanner) HasShort(p *Prefix, i int) bool { return s.word(i)&p.mask == p.head }

// Number reads up to seven digits at i, and returns how many there were.
func (s *Scanner) Number(i int) (n int32, digits int) {
	for w := s.word(i) ^ ones*'0'; byte(w) <= 9 && digits < 7; w >>= 8 {
		n, digits = n*10+int32(byte(w)), digits+1
	}
	return n, digits
}

// Count returns how many pairs that begin after offset from have prefix p.
func (s *Scanner) Count(p *Prefix, from int) (count int) {
	for i := from; i < len(s.Query); i += 8 {
		for hits := equalExactly(s.word(i), '&'); hits != 0; hits &= hits - 1 {
			if next := i + first(hits) + 1; s.HasShort(p, next) && (len(p.Text) <= 8 || s.Has(p, next)) {
				count++
			}
		}
	}
	return count
}

// Find returns the offset of the first pair with prefix p after the one that
// ends at end, or the query's length.
func (s *Scanner) Find(p *Prefix, end int) int {
	for end < len(s.Query) && !s.Has(p, end+1) {
		end = s.End(end + 1)
	}
	return min(end+1, len(s.Query))
}

// Seek returns the offset of the next pair, from the one at start on, whose key
// may begin with the letter c in either case. It is at least the query's length
// if there is none. It assumes nothing.
func (s *Scanner) Seek(start int, c byte) int {
	if start >= len(s.Query) || s.semicolons || c == ' ' || s.Query[start]|0x20 == c|0x20 || s.Query[start] == '%' {
		return start
	}
	for i := start; i < len(s.Query); i += 8 {
		for hits := equalExactly(s.word(i), '&'); hits != 0; hits &= hits - 1 {
			if next := i + first(hits) + 1; s.At(next)|0x20 == c|0x20 || s.At(next) == '%' {
				return next
			}
		}
	}
	return len(s.Query)
}
