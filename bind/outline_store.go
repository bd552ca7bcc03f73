package bind

import (
	"math/bits"

	"github.com/qs/qs/internal/reflectx"
)

// canOutline reports whether an outline can hold values of p. A struct's fields
// answer for themselves.
func canOutline(p *plan) bool {
	switch p.kind {
	case kindPointer:
		return p.shape == shapeSingle && canOutline(p.elem) || p.elem.kind == kindStruct
	case kindSlice:
		return p.delimiter == 0 && canOutline(p.elem)
	case kindMap:
		return p.layout == stringValues && p.elem.rules == nil
	}
	return p.kind == kindStruct || p.shape == shapeSingle && p.core.kind != kindFile
}

// storeOutline writes the outline to the destination and drops it. If it cannot,
// it leaves the fields zero, and the outline as it is.
func (d *decoder) storeOutline() bool {
	o := d.outline
	d.out.Expect = d.deferredText
	if d.spoiled || d.containers+len(o.frames)-1 > d.codec.maxContainers || !d.makeFrames() || !d.storeLeaves() || !d.completeFrames() {
		for fields := d.sketched; fields != 0; fields &= fields - 1 {
			f := d.plan.fields[bits.TrailingZeros64(fields)]
			f.plan.Clear(d.dst.Field(f.offset))
		}
		return false
	}
	d.taken |= d.sketched
	d.containers += len(o.frames) - 1
	d.dropOutline()
	return true
}

// place returns the plan and address of what is in a slot of struct or list f.
func (f *frame) place(slot int32) (*plan, reflectx.Addr) {
	container := f.container
	if container.kind == kindSlice {
		return container.elem, container.elem.Item(f.at, int(slot-f.least))
	}
	field := container.fields[slot]
	return field.plan, f.at.Field(field.offset)
}

func (d *decoder) makeFrames() bool {
	frames := d.outline.frames
	frames[0].at = d.dst
	for i := 1; i < len(frames); i++ {
		f := &frames[i]
		p, at := frames[f.parent].place(f.slot)
		switch f.at = at; p.kind {
		case kindPointer:
			f.at = p.elem.New()
			at.PointTo(f.at)
		case kindSlice:
			if f.most-f.least != f.count-1 {
				return false
			}
			f.at = p.NewItems(&p.elem.Type, at, int(f.count))
			*reflectx.As[reflectx.Slice](at) = reflectx.Slice{Data: f.at, Len: int(f.count), Cap: int(f.count)}
		case kindMap:
			*reflectx.As[map[string]string](at) = make(map[string]string, f.count)
		}
	}
	return true
}

func (d *decoder) storeLeaves() bool {
	o := d.outline
	for i := range o.leaves {
		l := &o.leaves[i]
		f := &o.frames[l.frame]
		if f.plan.kind == kindMap {
			m := *reflectx.As[map[string]string](f.at)
			size := len(m)
			text, problem := d.text(f.plan.elem, l.pair)
			if m[l.label] = text; problem != nil || len(m) == size {
				return false
			}
			continue
		}
		p, at := f.place(l.slot)
		text := l.value
		if l.marks != 0 {
			var problem *problem
			if text, problem = d.text(p.core, l.pair); problem != nil {
				return false
			}
		}
		if text != "" && d.convert(p, text, at) == nil {
			f.filled |= 1 << (uint(l.slot) % maskBits)
		} else if text != "" || f.plan.kind == kindSlice || !p.ignoresBlank(at) {
			return false
		}
	}
	return true
}

// completeFrames applies defaults, and fails if a required field is missing.
func (d *decoder) completeFrames() bool {
	d.probing = true
	for i := 1; i < len(d.outline.frames) && !d.spoiled; i++ {
		if f := &d.outline.frames[i]; f.container.checked != nil {
			d.complete(f.container, nil, f.at, f.filled)
		}
	}
	d.probing = false
	return !d.spoiled
}
