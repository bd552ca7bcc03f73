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
	fold    bool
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
	k.fold, k.escaped = fold, strings.ContainsAny(raw, "%+")
	for i := range min(len(raw), 16) {
		if fold && raw[i]|0x20-'a' < 26 {
			k.cases[i/8] |= 0x20 << (i % 8 * 8)
			k.words[i/8] |= k.cases[i/8]
		}
	}
	return k
}

// Take makes k the text between two offsets, exactly.
func (s *Scanner) Take(k *Key, start, end int) {
	w := s.Window(start)
	k.Len, k.text = end-start, s.Query[start:end]
	k.mask[0], k.mask[1] = 1<<(8*uint(k.Len))-1, 1<<(8*uint(max(k.Len-8, 0)))-1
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
	return text == k.text[:last] || k.fold && names.EqualFold(text, k.text[:last])
}

// hash returns a hash of the key at offset i and its '=', the same for every
// letter case. It reads little further than limit bytes.
func (s *Scanner) hash(i, limit int) (hash uint64) {
	for limit += i; ; i += 8 {
		w := s.Word(i)
		hits := equal(w, '=')
		hash = (hash>>32 + (w&(hits^(hits-1)) | ones*0x20)) * 0x9E3779B97F4A7C15
		if hits != 0 || i >= limit {
			return hash
		}
	}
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
	// At most a quarter is full. The keys are the programmer's, so a client cannot lengthen a run.
	width := bits.Len(uint(len(values))) + 2
	d := Dictionary[V]{slots: make([]dictionaryEntry[V], 1<<width+len(values)), shift: uint8(64 - width)}
	for _, value := range values {
		key := keyOf(value)
		var s Scanner
		s.ScanKey(key.text)
		i := s.hash(0, key.Len) >> d.shift
		for d.slots[i].key != nil {
			i++
		}
		d.slots[i], d.longest = dictionaryEntry[V]{key, value}, max(d.longest, key.Len)
	}
	return d
}

// At returns the value of the key that stands at offset i, or nil.
func (d *Dictionary[V]) At(s *Scanner, i int) *V {
	w := s.Window(i)
	for slot := s.hash(i, d.longest) >> (d.shift & 63); slot < uint64(len(d.slots)); slot++ {
		switch e := &d.slots[slot]; {
		case e.key == nil:
			return nil
		case w.Begins(e.key) && s.GoesOn(e.key, i) && (!s.lone || !e.key.escaped && i+e.key.Len > len(s.Query)):
			return e.value
		}
	}
	return nil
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

// Allow reports whether the key in w may begin with one of the names.
func (t *Initials) Allow(w *Window) bool { return t[w[0]]>>(w[1]&63)&1 != 0 }
