package bind

import (
	"github.com/qs/qs/internal/reflectx"
)

// complete applies required and default to the struct at at, whose stored node
// is n (nil for a root without a tree). The fields in filled have a value.
func (d *decoder) complete(p *plan, n *node, at reflectx.Addr, filled uint64) {
	for _, f := range p.checked {
		if f.index < maskBits && filled&f.bit != 0 {
			continue
		}
		if f.index >= maskBits && n != nil && n.parent == nil && *d.farNote(f) > 0 {
			continue
		}
		result := noValue
		if n != nil {
			if child := d.tree.child(n, &step{op: opField, field: f}); child != nil {
				result = child.outcome
			}
		}
		if result < stored {
			var path [4]*field
			d.completeField(n, append(path[:0], f), at.Field(f.offset), result)
		}
	}
}

// completeField handles the last field of path, which leads from n and got no value.
func (d *decoder) completeField(n *node, path []*field, at reflectx.Addr, result outcome) {
	switch f := path[len(path)-1]; {
	case !d.reads(f):
	case f.required:
		d.failMissing(n, path)
	case result != noValue:
	case f.defaults != nil:
		d.applyDefault(f, at)
	default:
		for _, inner := range f.plan.checked {
			d.completeField(n, append(path, inner), at.Field(inner.offset), noValue)
		}
	}
}

// tryComplete is complete for a struct that the fast paths have filled. Where
// that would report a missing field, it returns false.
func (d *decoder) tryComplete(p *plan, at reflectx.Addr, named, blank uint64) bool {
	for _, f := range p.unfinished {
		switch {
		case named&f.inner != 0:
			if !d.tryCompleteInner(f, at, named, blank) {
				return false
			}
		case f.index < maskBits && named&^blank&f.bit != 0 || !d.reads(f):
		case f.required:
			return false
		case f.defaults != nil:
			d.applyDefault(f, at.Field(f.offset))
		case f.plan.kind == kindStruct && !d.tryComplete(f.plan, at.Field(f.offset), 0, 0):
			return false
		}
	}
	return true
}

// tryCompleteInner is tryComplete for what f, a field of the struct at at, adds to its layout.
func (d *decoder) tryCompleteInner(f *field, at reflectx.Addr, named, blank uint64) bool {
	if at = at.Field(f.offset); f.plan.kind == kindPointer {
		at = at.Deref()
	}
	return d.tryComplete(f.plan.core, at, named>>f.base, blank>>f.base)
}

// reads reports whether this kind of input can set f at all.
func (d *decoder) reads(f *field) bool { return f.from == 0 || f.key != "" || d.source == fromURL }

func (d *decoder) applyDefault(f *field, at reflectx.Addr) {
	p := f.plan
	if p.kind == kindOptional {
		p = p.elem
	}
	switch {
	case !p.IsZero(at):
	case f.preset.IsNil():
		d.setDefault(p, f.defaults, at)
	default:
		p.Copy(at, f.preset)
	}
}

// setDefault reads a default afresh, so that no two results share it.
func (d *decoder) setDefault(p *plan, texts []string, at reflectx.Addr) *problem {
	switch {
	case p.shape == shapeSingle:
		return d.convert(p, texts[0], at)
	case p.kind == kindPointer:
		return d.setDefault(p.elem, texts, p.newTarget(at))
	case p.kind == kindOptional:
		return d.setDefault(p.elem, texts, at)
	}
	w := newListWriter(p, at, len(texts))
	for _, text := range texts {
		if problem := d.convert(p.elem, text, w.next()); problem != nil {
			return problem
		}
		w.length++
	}
	w.commit(at)
	return nil
}
