package wire

import (
	"math/bits"
	"strings"

	"github.com/qs/qs/internal/names"
)

// A Key is the start of a pair, prepared so that its first sixteen bytes are
// compared as two words. It is most often a raw key and its '='.
type Key struct {
	Len int
	// In each word, the bytes that count, the bits that letter case may change, and the text with those set.
	mask, cases, words [2]uint64

	text    string
	Folds   bool // it also matches in another letter case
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

// Begins reports whether w begins with k, or with its first sixteen bytes.
func (w *Window) Begins(k *Key) bool {
	return (w.Word(0)|k.cases[0])&k.mask[0] == k.words[0] && (w.Word(8)|k.cases[1])&k.mask[1] == k.words[1]
}

// GoesOn reports whether all of k stands at offset i, where it Begins.
func (s *Scanner) GoesOn(k *Key, i int) bool { return k.Len <= 16 || s.hasLong(k, i) }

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

// Dictionary finds keys where they stand in a query. It is read-only once built.
type Dictionary[V any] struct {
	slots   []dictionaryEntry[V] // open addressing
	shift   uint8
	longest int
}

type dictionaryEntry[V any] struct {
	key   *Key
	value *V
}

// NewDictionary builds a Dictionary of values, no two of whose keys match the same text.
func NewDictionary[V any](values []*V, keyOf func(*V) *Key) Dictionary[V] {
	// At most an eighth is full. The keys are the programmer's, so a client cannot lengthen a run.
	width := bits.Len(uint(len(values))) + 3
	d := Dictionary[V]{slots: make([]dictionaryEntry[V], 1<<width+len(values)+1), shift: uint8(64 - width)}
	for _, value := range values {
		key := keyOf(value)
		var s Scanner
		s.Query, d.longest = key.text, max(d.longest, key.Len)
		s.Read(s.Query, '&')
		*d.find(&s, 0) = dictionaryEntry[V]{key, value}
	}
	return d
}

// At returns the value of the key that stands at offset i, or nil.
func (d *Dictionary[V]) At(s *Scanner, i int) *V { return d.find(s, i).value }

// find returns the entry of the key at offset i, or else a vacant one.
func (d *Dictionary[V]) find(s *Scanner, i int) *dictionaryEntry[V] {
	// The hash is of the key and its '=', and is the same for every letter case.
	const cases, golden = ones * 0x20, 0x9E3779B97F4A7C15
	window := s.Window(i)
	w, hash := window.Word(0), uint64(0)
	hits := equal(w, '=')
	for n := 8; hits == 0; n += 8 {
		if hash = bits.RotateLeft64(hash+(w|cases), 23); n < len(window) {
			w = window.Word(n & 24)
		} else if n < d.longest {
			w = s.Word(i + n)
		} else {
			break
		}
		hits = equal(w, '=')
	}
	for slot := (hash + (w&(hits^(hits-1)) | cases)) * golden >> (d.shift & 63); ; slot++ {
		e := &d.slots[slot]
		if e.key == nil {
			return e
		} else if !window.Begins(e.key) || s.lone && e.key.escaped {
			continue
		} else if e.key.Len <= 16 || s.hasLong(e.key, i) {
			return e
		}
	}
}

// Initials tells, by their first two bytes, most keys that begin with none of
// some names. It has a bit for each first byte and low six bits of the second.
type Initials [256]uint64

// NewInitials returns the Initials of all names, in any letter case and however escaped.
func NewInitials(all []string) *Initials {
	var t Initials
	for c := range t {
		if c == '%' || c == '+' || c == '&' || c >= 0x80 {
			t[c] = 1<<64 - 1
		}
	}
	for _, name := range all {
		seconds := uint64(1<<64 - 1)
		if len(name) > 1 && name[1] < 0x80 {
			seconds = 1<<(name[1]&63) | 1<<(name[1]&63^0x20) | 1<<'%' | 1<<'+'
		}
		t[name[0]] |= seconds
		t[name[0]^0x20] |= seconds
	}
	return &t
}

// Allow reports whether a key that begins with two bytes may begin with one of the names.
func (t *Initials) Allow(first, second byte) bool { return t[first]>>(second&63)&1 != 0 }
