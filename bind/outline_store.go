package bind

import (
	"math/bits"

	"github.com/qs/qs/internal/reflectx"
)

// storeOutline writes the outline to the destination and drops it. If it cannot,
// it leaves the slots as they were, and the leaves as they are.
func (d *decoder) storeOutline() bool {
	o := d.outline
	if d.sketched == 0 {
		d.dropOutline()
		return true
	}
	d.out.Expect = d.deferredText
	if !o.spoiled && d.containers+len(o.frames)-1 <= d.codec.maxContainers &&
		o.makeFrames(d.dst) && d.storeLeaves() && d.completeFrames() {
		d.taken |= d.sketched
		d.containers += len(o.frames) - 1
		for _, fault := range o.faults {
			d.refuse(fault)
		}
		d.dropOutline()
		return true
	}
	for slots := d.sketched; slots != 0; slots &= slots - 1 {
		s := &d.plan.slots[bits.TrailingZeros64(slots)]
		s.plan.Clear(s.in(d.dst))
	}
	return false
}

// item returns where the item with a label is in list f.
func (o *outline) item(f *frame, label int32) reflectx.Addr {
	return f.container.elem.Item(f.at, int(o.cells[f.cells+label]))
}

// makeFrames allocates each list, map and struct, and puts it in its place.
// It fails on one that only unknown keys have named, since those create nothing.
func (o *outline) makeFrames(dst reflectx.Addr) bool {
	for i := range o.frames {
		f, at := &o.frames[i], dst
		if f.count == 0 && f.named == 0 {
			return false
		} else if parent := &o.frames[f.parent]; parent.container.kind == kindSlice {
			at = o.item(parent, f.slot)
		} else if i > 0 {
			at = parent.container.slots[f.slot].in(parent.at)
		}
		switch p := f.plan; p.kind {
		case kindPointer:
			at = p.newTarget(at)
		case kindSlice:
			items := p.NewItems(&p.elem.Type, at, int(f.count))
			at.SetItems(items, int(f.count))
			at = items
			rankCells(o.cells[f.cells : f.cells+f.room])
		case kindMap:
			p.makeMap(at, int(f.count))
		}
		f.at = at
	}
	return true
}

// rankCells gives each label that is used its place in the list.
func rankCells(cells []int32) {
	place := int32(0)
	for i, cell := range cells {
		if cells[i] = place; cell != 0 {
			place++
		}
	}
}

func (d *decoder) storeLeaves() bool {
	o := d.outline
	for i := range o.leaves {
		l := &o.leaves[i]
		f := &o.frames[l.frame]
		var p *plan
		var at reflectx.Addr
		if f.container.kind == kindStruct {
			s := &f.container.slots[l.slot]
			p, at = s.plan, s.in(f.at)
		} else if f.container.kind == kindSlice {
			p, at = f.container.elem, o.item(f, l.slot)
		} else if d.putEntry(f.container, f.at, l.label, l.pair) {
			continue
		} else {
			return false
		}
		if l.value == "" {
			if f.container.kind == kindSlice || !p.ignoresBlank(at) {
				return false
			}
			f.blank |= 1 << (uint(l.slot) % maskBits)
		} else if problem := d.setPair(p, l.pair, at); problem != nil && !d.noteInRow(o, l, problem) {
			return false
		}
	}
	return true
}

// noteInRow reports whether it can keep the problem of l, as it can in a row of a list of the root.
func (d *decoder) noteInRow(o *outline, l *leaf, problem *problem) bool {
	row := &o.frames[l.frame]
	list := &o.frames[row.parent]
	if problem == unjudged || len(o.faults) == maxErrors || d.codec.options.Repeats != RejectConflicts ||
		list.container.kind != kindSlice || list.parent != 0 || int(list.slot) >= len(d.plan.fields) || int(l.slot) >= len(row.container.fields) {
		return false
	}
	o.faults = append(o.faults, fieldFault{
		d.plan.fields[list.slot], row.container.fields[l.slot], problem, o.cells[list.cells+row.slot], l.pos, l.label,
	})
	return true
}

// completeFrames applies defaults, and fails if a required field is missing.
func (d *decoder) completeFrames() bool {
	for i := 1; i < len(d.outline.frames); i++ {
		if f := &d.outline.frames[i]; f.container.unfinished != nil && !d.tryComplete(f.container, f.at, f.named, f.blank) {
			return false
		}
	}
	return true
}
