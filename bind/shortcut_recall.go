package bind

import (
	"math/bits"
	"slices"
)

const maxRecalls = 3

// takeBack undoes what the fast paths did for some whole fields, and gives the
// general way their pairs, all of which lie before offset end.
func (d *decoder) takeBack(slots uint64, end int) {
	d.own()
	// Each recall reads the query again, so after a few the rest go at once.
	// Not at its end, though, where the outline may have been stored and be gone.
	if d.recalls++; d.recalls > maxRecalls && end < len(d.scanner.Text) {
		for _, f := range d.plan.fields {
			if f.key != "" || f.flattened {
				slots |= f.family()
			}
		}
	}
	var few [8]int32
	offsets := few[:0]
	if slots&d.sketched != 0 {
		slots = d.plan.families(slots | d.sketched)
		for i := range d.outline.leaves {
			offsets = append(offsets, d.outline.leaves[i].pos)
		}
		d.dropOutline()
	}
	if taken := d.taken & slots; taken != 0 {
		for offset := d.start; offset < end; offset = d.scanner.End(offset) + 1 {
			if d.slotAt(offset)&taken != 0 {
				offsets = append(offsets, int32(offset))
			}
		}
	}
	d.release(slots)
	slices.Sort(offsets)
	for i := 0; i < len(offsets) && d.stop == nil; i++ {
		d.replay(offsets[i])
	}
}

// replay gives the general way a pair that has been counted.
func (d *decoder) replay(offset int32) {
	key, value, _, marks := d.scanner.Cut(int(offset))
	d.add(key, pair{value, offset, marks})
}

// slotAt returns the bit of the slot for which a shortcut would take the pair at offset, or 0.
func (d *decoder) slotAt(offset int) uint64 {
	s := &d.scanner
	if k := d.plan.keys.At(s, offset); k != nil {
		return k.bit
	}
	var n *name
	nameEnd := d.nameEnd(offset)
	if mark, _ := s.Mark(nameEnd); mark == '[' || mark == '.' {
		n = d.runName(offset, nameEnd)
	} else if s.EndsPair(nameEnd) {
		n = d.bareName(offset, nameEnd)
	}
	if n == nil {
		return 0
	}
	return n.bit
}

// release leaves slots to the general way. That will overwrite a single value
// that a singleShortcut set; every other shortcut began with a zero.
func (d *decoder) release(slots uint64) {
	for taken := d.taken & slots; taken != 0; taken &= taken - 1 {
		if s := &d.plan.slots[bits.TrailingZeros64(taken)]; s.behind == nil && d.codec.shortcutFor(s) != singleShortcut {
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
	for _, f := range d.plan.unfinished {
		if f.inner&named != 0 && !d.tryCompleteInner(f, d.dst, named, d.blank) {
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
