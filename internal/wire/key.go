package wire

import (
	"math/bits"
	"strings"

	"github.com/qs/qs/internal/names"
)

// A Key is the start of a pair, prepared so that its first sixteen bytes are
// compared as two words. It is most often a raw key and its '='.
type Key struct {
	Len   int
	Folds bool // it also matches in another letter case

	// In each word, the bytes that count, the bits that letter case may change, and the text with those set.
	mask, cases, words [2]uint64

	text    string
	escaped bool
}

// NoKey stands nowhere.
var NoKey = Key{words: [2]uint64{1}}

// NewKey prepares a raw key, which has no '=' or '&'. With fold, it also matches
// in another letter case.
func NewKey(raw string, fold bool) (k Key) {
	s := Scanner{Query: raw + "="}
	s.Read(s.Query, '&')
	s.Take(&k, 0, len(s.Query))
	k.Folds, k.escaped = fold, strings.ContainsAny(raw, "%+")
	for i := 0; i < len(k.words) && fold; i++ {
		k.cases[i] = names.LetterCases(k.words[i])
		k.words[i] |= k.cases[i]
	}
	return k
}

// Take makes k the text between two offsets, exactly.
func (s *Scanner) Take(k *Key, start, end int) {
	w := s.Window(start)
	if k.text = s.Query[start:end]; k.Len != len(k.text) {
		k.Len = len(k.text)
		k.mask[0], k.mask[1] = 1<<(8*uint(k.Len))-1, 1<<(8*uint(max(k.Len-8, 0)))-1
	}
	k.words[0], k.words[1] = w.Word(0)&k.mask[0], w.Word(8)&k.mask[1]
}

// Has reports whether k stands at offset i.
func (s *Scanner) Has(k *Key, i int) bool { return s.Window(i).Begins(k) && s.GoesOn(k, i) }

// Begins is Has for the first sixteen bytes of k. Hot loops call it and GoesOn, which are inlined.
func (w *Window) Begins(k *Key) bool {
	return (w.Word(0)|k.cases[0])&k.mask[0] == k.words[0] && (w.Word(8)|k.cases[1])&k.mask[1] == k.words[1]
}

// GoesOn is Has for a k that Begins at offset i.
func (s *Scanner) GoesOn(k *Key, i int) bool { return k.Len <= shortKey || s.hasLong(k, i) }

// IsShort reports whether Begins compares all of k.
func (k *Key) IsShort() bool { return k.Len <= shortKey }

const shortKey = 16

func (s *Scanner) hasLong(k *Key, i int) bool {
	// The last byte may be padding.
	last := k.Len - 1
	if i+last > len(s.Query) || s.At(i+last) != k.text[last] {
		return false
	}
	text := s.Query[i : i+last]
	return text == k.text[:last] || k.Folds && names.EqualFold(text, k.text[:last])
}

// Count returns how many pairs after the one at offset i may begin with k. In a
// long query, it takes a run of them that follows at once to be all.
func (s *Scanner) Count(k *Key, i int) (count int) {
	inRun := len(s.Query)-i > 128
	for i = s.End(i); i < len(s.Query); i = s.End(i + 1) {
		if s.Window(i + 1).Begins(k) {
			count++
		} else if inRun && count > 0 {
			break
		} else {
			inRun = false
		}
	}
	return count
}

// Last returns the offset of the last pair that begins with k, as the one at first does.
func (s *Scanner) Last(k *Key, first int) int {
	for i := len(s.Query) - 8; i > first-8; i -= 8 {
		from := max(i, 0)
		for hits := equalExactly(s.Word(from), '&'); hits != 0; {
			last := (bits.Len64(hits) - 1) & 63
			if pair := from + last/8 + 1; pair < len(s.Query) && s.Window(pair).Begins(k) && s.GoesOn(k, pair) {
				return max(pair, first)
			}
			hits &^= 1 << last
		}
	}
	return first
}
