// Package names looks up a fixed set of names: exactly, ignoring ASCII case, or
// by likeness.
package names

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	golden   = 0x9E3779B97F4A7C15
	caseBits = 0x2020202020202020
)

// Table maps names to values. It is read-only once built.
type Table[V any] struct {
	slots      []*entry[V] // open addressing; the length is a power of two
	multiplier uint64
	shift      uint8
	fold       bool
}

type entry[V any] struct {
	head, tail uint64
	// The bits that letter case may change, unless another name differs only in those.
	headCase, tailCase uint64
	name               string
	value              *V
}

// NewTable builds a table. With fold, a name also matches in another letter case.
func NewTable[V any](values map[string]*V, fold bool) (t Table[V]) {
	// At an eighth full or less, a few multipliers are enough to find one that gives
	// each name of a usual struct its own slot.
	const tries = 64
	width := bits.Len(uint(len(values))) + 3
	for try := range uint64(tries) {
		t = Table[V]{make([]*entry[V], 1<<width), golden * (2*try + 1), uint8(64 - width), fold}
		if t.fill(values) {
			break
		}
	}
	for _, e := range t.slots {
		if e != nil && fold && !slices.ContainsFunc(t.run(e), func(other *entry[V]) bool { return other != e && EqualFold(other.name, e.name) }) {
			e.headCase, e.tailCase = LetterCases(e.head), LetterCases(e.tail)
		}
	}
	return t
}

// run returns the entries among which a search for e's name would look.
func (t *Table[V]) run(e *entry[V]) (entries []*entry[V]) {
	for i := t.home(e.head, e.tail, len(e.name)); t.slots[i] != nil; i = (i + 1) % len(t.slots) {
		entries = append(entries, t.slots[i])
	}
	return entries
}

// LetterCases returns the bits of w, eight bytes of text, that tell a small ASCII letter from a capital.
func LetterCases(w uint64) (cases uint64) {
	for shift := 0; shift < 64; shift += 8 {
		if byte(w>>shift)|0x20-'a' < 26 {
			cases |= 0x20 << shift
		}
	}
	return cases
}

func (t *Table[V]) fill(values map[string]*V) (perfect bool) {
	perfect = true
	for name, value := range values {
		head, tail := ends(name)
		i := t.home(head, tail, len(name))
		for t.slots[i] != nil {
			i, perfect = (i+1)%len(t.slots), false
		}
		t.slots[i] = &entry[V]{head: head, tail: tail, name: name, value: value}
	}
	return perfect
}

// Find returns the value of name, or nil. A name that is spelled exactly wins;
// one that folds to the names of two values finds neither.
func (t *Table[V]) Find(name string) (value *V, folded bool) {
	head, tail := ends(name)
	i := t.home(head, tail, len(name))
	e := t.slots[i]
	if e == nil {
		return nil, false
	}
	if head, tail = head^e.head, tail^e.tail; head&^e.headCase|tail&^e.tailCase == 0 && len(e.name) == len(name) && len(name) <= 16 {
		return e.value, head|tail != 0
	}
	return t.search(name, i)
}

func (t *Table[V]) search(name string, i int) (value *V, folded bool) {
	ambiguous := false
	for ; t.slots[i] != nil; i = (i + 1) & (len(t.slots) - 1) {
		switch e := t.slots[i]; {
		case e.name == name:
			return e.value, false
		case t.fold && EqualFold(e.name, name):
			ambiguous = ambiguous || value != nil && value != e.value
			value = e.value
		}
	}
	if ambiguous {
		return nil, false
	}
	return value, true
}

// home is the same for every letter case, so that one probe serves both searches.
// The names are the programmer's, so a client cannot lengthen a chain.
func (t *Table[V]) home(head, tail uint64, length int) int {
	return int((head | caseBits + bits.RotateLeft64(tail|caseBits, 29) + uint64(length)) * t.multiplier >> (t.shift & 63))
}

// ends returns the first and last bytes of s. With its length, they determine a
// string of up to 16 bytes.
func ends(s string) (head, tail uint64) {
	switch n := len(s); {
	case n >= 8:
		return binary.LittleEndian.Uint64([]byte(s)), binary.LittleEndian.Uint64([]byte(s[n-8:]))
	case n >= 4:
		return uint64(binary.LittleEndian.Uint32([]byte(s))), uint64(binary.LittleEndian.Uint32([]byte(s[n-4:])))
	case n > 0:
		return uint64(s[0]) | uint64(s[n/2])<<8, uint64(s[n-1])
	}
	return 0, 0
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
