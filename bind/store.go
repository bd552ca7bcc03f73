package bind

import "github.com/qs/qs/internal/reflectx"

// An outcome is what storing a node came to.
type outcome uint8

const (
	noValue    outcome = iota // a blank, which the type does not keep
	emptyValue                // an empty string or list was stored
	blankItems                // a list of nothing but blanks was stored
	stored
	refused // the value is as it was, and the fault is recorded
)

func (d *decoder) storeRoot() {
	switch p, at := d.plan, d.dst; {
	case p.kind == kindStruct && d.tree == nil:
		d.complete(p, nil, at, d.filled())
	case p.kind == kindStruct:
		d.storeStruct(p, &d.tree.root, at, d.filled())
	case p.kind == kindAny:
		held := reflectx.As[any](at)
		old, _ := (*held).(map[string]any)
		*held = d.anyMap(&d.needTree().root, old)
	case d.tree != nil:
		d.storeMap(p, &d.tree.root, at)
	}
}

// store writes what n holds to the value at at.
func (d *decoder) store(p *plan, n *node, at reflectx.Addr) outcome {
	if p.shape == shapeSingle {
		if n.first != nil {
			return d.storeRepeats(p, n, at)
		}
		return d.storeSingle(p, n, at)
	}
	switch p.kind {
	case kindStruct:
		if n.first == nil {
			return noValue
		}
		d.storeStruct(p, n, at, 0)
		return stored
	case kindSlice, kindArray:
		return d.storeList(p, n, at)
	case kindMap:
		return d.storeMap(p, n, at)
	case kindAny:
		return d.storeAny(n, reflectx.As[any](at))
	case kindPointer:
		return d.storePointer(p, n, at)
	}
	return d.storeOptional(p, n, at)
}

// storeSingle stores the pair in n alone.
func (d *decoder) storeSingle(p *plan, n *node, at reflectx.Addr) outcome {
	text, problem := d.text(p.core, n.pair)
	if problem == nil {
		if p.core.isBlank(text) {
			return setBlank(p, at)
		}
		if problem = d.convert(p, text, at); problem == nil {
			return stored
		}
	}
	d.fail(n, problem)
	return refused
}

// storeSlot is store for a field or a map's value, where a blank has no neighbours.
func (d *decoder) storeSlot(p *plan, n *node, at reflectx.Addr) outcome {
	result := d.store(p, n, at)
	if result == noValue && p.kind == kindBool {
		d.fail(n, blankBool)
		return refused
	}
	return result
}

// storeStruct stores the fields under n. Those in filled are already set.
func (d *decoder) storeStruct(p *plan, n *node, at reflectx.Addr, filled uint64) {
	for child := n.first; child != nil; child = child.next {
		f := child.field
		result := d.storeSlot(f.plan, child, at.Field(f.offset))
		if child.outcome = result; result >= stored && f.index < maskBits {
			filled |= f.bit
		}
	}
	if p.checked != nil {
		d.complete(p, n, at, filled)
	}
}

// newTarget points the pointer at at to a zero value, and returns where that is.
func (p *plan) newTarget(at reflectx.Addr) reflectx.Addr {
	at.PointTo(p.elem.New())
	return at.Deref()
}

// ownCopy returns new memory with a copy of what the pointer at at leads to, so
// that nothing is written through a pointer that the caller may share.
func (p *plan) ownCopy(at reflectx.Addr) reflectx.Addr {
	target := p.elem.New()
	if old := at.Deref(); !old.IsNil() {
		p.elem.Copy(target, old)
	}
	return target
}

func (d *decoder) storePointer(p *plan, n *node, at reflectx.Addr) outcome {
	target := p.ownCopy(at)
	result := d.store(p.elem, n, target)
	if result == noValue {
		at.PointTo(reflectx.Addr{})
	} else if result != refused {
		at.PointTo(target)
	}
	return result
}

func (d *decoder) storeOptional(p *plan, n *node, at reflectx.Addr) outcome {
	result := d.store(p.elem, n, at)
	if result <= emptyValue && p.shape != shapeAny {
		p.Clear(at)
	}
	if result != refused {
		*p.presence(at) = presence{present: true, empty: result <= emptyValue}
	}
	return result
}
