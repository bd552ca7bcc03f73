package bind

import (
	"math/bits"
	"slices"

	"github.com/qs/qs/internal/reflectx"
)

// recall moves what a shortcut took for f, before the pair at pos, into the tree.
func (d *decoder) recall(f *field, pos int32) {
	s, first := &d.scanner, int(d.first[f.index])
	d.taken &^= f.bit
	d.blank &^= f.bit
	if f.plan.shape == shapeSingle {
		d.addAgain(first)
		return
	}
	*reflectx.As[reflectx.Slice](d.dst.Field(f.offset)) = reflectx.Slice{}
	keyEnd, _, _ := s.Next(first)
	prefix := s.PrefixAt(first, keyEnd+len("="))
	for next := first; next < int(pos) && d.stop == nil; {
		next = s.Find(&prefix, d.addAgain(next))
	}
}

// addAgain gives the general way the pair at offset, and returns where it ends.
func (d *decoder) addAgain(offset int) (end int) {
	key, value, end, marks := d.scanner.Cut(offset)
	d.add(key, pair{value, int32(offset), marks})
	return end
}

// takeBack undoes the shortcut that holds f, so that the pair at pos can join its pairs.
func (d *decoder) takeBack(f *field, pos int32) {
	if d.sketched&f.bit != 0 {
		d.replayOutline()
	} else {
		d.recall(f, pos)
	}
}

// replayOutline hands the pairs of the outline to the general way.
func (d *decoder) replayOutline() {
	leaves := slices.Clone(d.outline.leaves)
	d.dropOutline()
	for i := 0; i < len(leaves) && d.stop == nil; i++ {
		d.addAgain(int(leaves[i].pos))
	}
}

// undoShortcuts lets the general way start afresh. It will overwrite each single
// value that was set, so only the lists need to be taken back.
func (d *decoder) undoShortcuts() {
	if d.outline != nil {
		d.dropOutline()
	}
	for ; d.taken != 0; d.taken &= d.taken - 1 {
		if f := d.plan.fields[bits.TrailingZeros64(d.taken)]; f.plan.shape != shapeSingle {
			f.plan.Clear(d.dst.Field(f.offset))
		}
	}
	d.blank = 0
}
