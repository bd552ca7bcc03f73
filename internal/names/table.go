// Package names looks up a fixed set of names: exactly, ignoring ASCII case, or
// by likeness.
package names

import "math/bits"

// Table maps names to values. It is read-only once built. The zero Table is empty.
type Table[V any] struct {
	slots []*entry[V] // open addressing; the length is a power of two
	shift uint8
	fold  bool
}

type entry[V any] struct {
	head, tail uint64
	name       string
	value      *V
}

// NewTable builds a table. With fold, a name also matches in another letter case.
func NewTable[V any](values map[string]*V, fold bool) Table[V] {
	// At a quarter full or less, most searches end at the first slot.
	width := bits.Len(uint(len(values))) + 2
	t := Table[V]{slots: make([]*entry[V], 1<<width), shift: uint8(64 - width), fold: fold}
	for name, value := range values {
		head, tail := ends(name)
		i := t.home(head, tail, len(name))
		for t.slots[i] != nil {
			i = (i + 1) % len(t.slots)
		}
		t.slots[i] = &entry[V]{head, tail, name, value}
	}
	return t
}

// Find returns the value of name, or nil. A name that is spelled exactly wins;
// one that folds to the names of two values finds neither.
func (t *Table[V]) Find(name string) (value *V, folded bool) {
	head, tail := ends(name)
	ambiguous := false
	for i := t.home(head, tail, len(name)); i < len(t.slots) && t.slots[i] != nil; i = (i + 1) & (len(t.slots) - 1) {
		e := t.slots[i]
		differs := (e.head ^ head) | (e.tail ^ tail)
		if len(e.name) != len(name) || differs&^caseBits != 0 {
			continue
		}
		if differs == 0 && (len(name) <= 16 || e.name == name) {
			return e.value, false
		}
		if t.fold && EqualFold(e.name, name) {
			ambiguous = ambiguous || value != nil && value != e.value
			value = e.value
		}
	}
	if ambiguous {
		return nil, false
	}
	return value, true
}

const caseBits = 0x2020202020202020

// home is the same for every letter case, so that one probe serves both searches.
// The names are the programmer's, so a client cannot lengthen a chain.
func (t *Table[V]) home(head, tail uint64, length int) int {
	const golden = 0x9E3779B97F4A7C15
	h := (head|caseBits)*golden + (tail | caseBits) + uint64(length)
	return int((h ^ h>>32) * golden >> (t.shift & 63) & (1<<31 - 1))
}

// ends returns the first and last bytes of s. With its length, they determine a
// string of up to 16 bytes.
func ends(s string) (head, tail uint64) {
	switch n := len(s); {
	case n >= 8:
		return load64(s), load64(s[n-8:])
	case n >= 4:
		return load32(s), load32(s[n-4:])
	case n > 0:
		return uint64(s[0]) | uint64(s[n/2])<<8, uint64(s[n-1])
	}
	return 0, 0
}

func load32(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// EqualFold compares ignoring ASCII case. Unicode folding would let the Kelvin
// sign pass for a k.
func EqualFold(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) {
		if a[i] != b[i] && (a[i]^b[i] != 0x20 || a[i]|0x20-'a' >= 26) {
			return false
		}
	}
	return true
}
