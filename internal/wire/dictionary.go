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
		if e.key == nil {
			return nil
		} else if !w.Begins(e.key) || s.lone && e.key.escaped {
			continue
		} else if e.key.IsShort() || s.Has(e.key, i) {
			return e.value
		}
	}
}

// Like is a quicker At, which compares only as much as Begins does.
func (d *Dictionary[V]) Like(w *Window) *V {
	for slot := w.hash() >> (d.shift & 63); ; slot++ {
		if e := &d.slots[slot]; e.key == nil || w.Begins(e.key) {
			return e.value
		}
	}
}

// hash covers a key and its '=', as far as they are in w. It is the same for every letter case.
func (w *Window) hash() (hash uint64) {
	for i := 0; ; i += 8 {
		word := w.Word(i & 24)
		hits := (word ^ ones*'=' - ones) & highs // or the first byte that is not ASCII
		if hash += word&(hits^(hits-1)) | ones*0x20; hits != 0 || i == 24 {
			return hash * 0x9E3779B97F4A7C15
		}
		hash = bits.RotateLeft64(hash, 23)
	}
}
