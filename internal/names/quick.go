package names

import "encoding/binary"

// MaxQuick is the longest name that a Quick holds.
const MaxQuick = 16

// Quick finds short names by their bytes as two words, padded with zeros, in one
// probe. It stands in front of a Table, and may miss a name that the Table has.
type Quick[V any] struct {
	slots      [256]*quickEntry[V]
	multiplier uint64
	// Complete is set if it holds every short name, so that a miss is final.
	Complete bool
}

type quickEntry[V any] struct {
	head, tail         uint64
	headCase, tailCase uint64 // the bits that letter case may change
	value              *V
}

// NewQuick builds a Quick. With fold, a name also matches in another letter case.
func NewQuick[V any](values map[string]*V, fold bool) (best *Quick[V]) {
	var entries []*quickEntry[V]
	for name, value := range values {
		if len(name) <= MaxQuick {
			entries = append(entries, newQuickEntry(name, value, fold))
		}
	}
	// Of so many multipliers, one nearly always gives 50 names a slot each.
	const tries = 256
	fewest, vacant := len(entries)+1, &quickEntry[V]{head: 1<<64 - 1}
	q := new(Quick[V])
	for try := uint64(0); try < tries && fewest > 0; try++ {
		q.multiplier = golden * (2*try + 1)
		for i := range q.slots {
			q.slots[i] = vacant
		}
		// Names that share a slot are all left out, as some may differ only in case.
		var counts [256]int
		lost := 0
		for _, e := range entries {
			slot := q.slot(e.head, e.tail)
			if counts[slot]++; counts[slot] > 1 {
				e, lost = vacant, lost+1
			}
			q.slots[slot] = e
		}
		if q.Complete = lost == 0; lost < fewest {
			best, fewest = new(*q), lost
		}
	}
	return best
}

func newQuickEntry[V any](name string, value *V, fold bool) *quickEntry[V] {
	var text, cases [MaxQuick]byte
	for i := range copy(text[:], name) {
		if fold && text[i]|0x20-'a' < 26 {
			text[i], cases[i] = text[i]|0x20, 0x20
		}
	}
	word := binary.LittleEndian.Uint64
	return &quickEntry[V]{word(text[:]), word(text[8:]), word(cases[:]), word(cases[8:]), value}
}

func (q *Quick[V]) slot(head, tail uint64) uint8 {
	return uint8((head | caseBits + 3*(tail|caseBits)) * q.multiplier >> 56)
}

// Find returns the value of a name of up to MaxQuick bytes, none of them zero, or nil.
func (q *Quick[V]) Find(head, tail uint64) *V {
	if e := q.slots[q.slot(head, tail)]; head|e.headCase == e.head && tail|e.tailCase == e.tail {
		return e.value
	}
	return nil
}
