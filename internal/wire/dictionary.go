package wire

import (
	"math/bits"
)

// Dictionary finds keys where they stand in a query. It is read-only once built.
type Dictionary[V any] struct {
	slots []dictionaryEntry[V] // open addressing
	shift uint8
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
		var text Words
		text.Read(key.text, '&')
		slot := text.Window(0).hash() >> d.shift
		for d.slots[slot].key != nil {
			slot++
		}
		d.slots[slot] = dictionaryEntry[V]{key, value}
	}
	return d
}

// At returns the value of the key that stands at offset i, or nil.
func (d *Dictionary[V]) At(s *Scanner, i int) *V {
	w := s.Window(i)
	for slot := w.hash() >> (d.shift & 63); ; slot++ {
		e := &d.slots[slot]
		if e.key == nil || w.Begins(e.key) && (e.key.IsShort() || s.GoesOn(e.key, i)) && (!s.lone || !e.key.escaped) {
			return e.value
		}
	}
}

// Likeliest returns the first value that At would try for the key in w. If that
// is nil, so is the result of At.
func (d *Dictionary[V]) Likeliest(w *Window) *V { return d.slots[w.hash()>>(d.shift&63)].value }

// hash covers a key and its '=', as far as they are in w. It is the same for every letter case.
func (w *Window) hash() (hash uint64) {
	const cases, golden = ones * 0x20, 0x9E3779B97F4A7C15
	for i := 0; i < len(w); i += 8 {
		word := w.Word(i)
		hits := equal(word, '=')
		if hash = (hash + (word&(hits^(hits-1)) | cases)) * golden; hits != 0 {
			break
		}
		hash ^= hash >> 32
	}
	return hash
}
