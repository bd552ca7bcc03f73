package bind

import (
	"math/bits"
	"slices"
)

// takeBack undoes what the fast paths did for some whole fields, and gives the
// general way their pairs, all of which lie before offset end.
func (d *decoder) takeBack(slots uint64, end int) {
	d.own()
	var few [8]int32
	offsets := few[:0]
	if slots&d.sketched != 0 {
		slots = d.plan.families(slots | d.sketched)
		for i := range d.outline.leaves {
			offsets = append(offsets, d.outline.leaves[i].pos)
		}
		d.dropOutline()
	}
	for taken := d.taken & slots; taken != 0; taken &= taken - 1 {
		offsets = d.appendTaken(offsets, &d.plan.slots[bits.TrailingZeros64(taken)], end)
	}
	d.release(slots)
	slices.Sort(offsets)
	for i := 0; i < len(offsets) && d.stop == nil; i++ {
		key, value, _, marks := d.scanner.Cut(int(offsets[i]))
		d.add(key, pair{value, offsets[i], marks})
	}
}

// appendTaken appends the offsets, before end, of the pairs that a shortcut took for a slot.
func (d *decoder) appendTaken(offsets []int32, taken *slot, end int) []int32 {
	s, first := &d.scanner, int(d.first[taken.index])
	if first < end {
		offsets = append(offsets, int32(first))
	}
	if taken.plan.shape == shapeSingle && taken.plan.kind != kindBool {
		return offsets
	}
	for offset := s.End(first) + 1; offset < end; offset = s.End(offset) + 1 {
		if k := d.plan.keys.At(s, offset); k != nil && k.bit == taken.bit {
			offsets = append(offsets, int32(offset))
		}
	}
	return offsets
}

// release leaves slots to the general way. That will overwrite a single value
// that a singleShortcut set; every other shortcut began with a zero.
func (d *decoder) release(slots uint64) {
	for taken := d.taken & slots; taken != 0; taken &= taken - 1 {
		if s := &d.plan.slots[bits.TrailingZeros64(taken)]; d.codec.shortcutFor(s) != singleShortcut {
			s.plan.Clear(d.dst.Field(s.offset))
		}
	}
	d.claimed |= slots
	d.taken &^= slots
	d.blank &^= slots
}

// settleShortcuts finishes the work of the fast paths. It returns the fields
// that the general way must take over instead.
func (d *decoder) settleShortcuts() (unsettled uint64) {
	named := d.taken | d.sketched
	for _, f := range d.plan.checked {
		if f.inner&named != 0 && !d.tryComplete(f.plan, d.dst.Field(f.offset), named>>f.base, d.blank>>f.base) {
			unsettled |= f.family()
		}
	}
	if d.outline != nil && (unsettled&d.sketched != 0 || !d.storeOutline()) {
		unsettled |= d.sketched
	}
	return unsettled
}

// filled returns the fields of the root that the fast paths have given a value.
func (d *decoder) filled() uint64 {
	filled := d.taken &^ d.blank
	for _, f := range d.plan.checked {
		if f.inner&d.taken != 0 {
			filled |= f.bit
		}
	}
	return filled
}
