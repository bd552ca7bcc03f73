package wire

import (
	"math/bits"
)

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
		} else if e.key.IsShort() || s.hasLong(e.key, i) {
			return e
		}
	}
}
