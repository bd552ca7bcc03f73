package bind

import (
	"github.com/qs/qs/internal/wire"
)

// place files a pair at the end of the tree's route. The first done steps of
// the route are known to lead to n.
func (d *decoder) place(n *node, done int, p pair) {
	t := d.tree
	steps := t.route.steps
	isNew := false
	for i := done; i < len(steps); i++ {
		s := &steps[i]
		// A key that ends on "[]" before rows names no row.
		if s.op == opRow && i == len(steps)-1 {
			return
		}
		if i > 0 && steps[i-1].plan.shape == shapeAny && n.first != nil && n.first.op.labelled() != s.op.labelled() {
			d.reject(p.pos, mixedShapes)
			return
		}
		var child *node
		if s.op.labelled() {
			child = t.child(n, s)
		} else if s.op == opRow {
			child = d.currentRow(n, steps[i+1:], p)
		}
		if isNew = child == nil; isNew {
			child = t.add(n, s, p.pos)
			if s.op == opKey && p.marks&wire.KeyCoded != 0 {
				child.flags |= borrowedLabel
				d.deferredText += len(s.label)
			}
			if s.plan.shape != shapeSingle && !d.countContainer(s, steps[i+1:]) {
				return
			}
		}
		n = child
		t.trail.visit(i, n)
	}
	if end := t.route.end; end.shape != shapeSingle && end.shape != shapeAny {
		return
	}
	if !isNew {
		n = t.add(n, &step{op: opAppend}, p.pos)
	}
	n.pair = p
	if t.route.folded {
		n.flags |= foldedName
	}
	if p.marks&wire.ValueCoded != 0 || t.route.end.kind == kindText {
		d.deferredText += len(p.value)
	}
}

// countContainer counts a new node, with rest to come, against the limit.
func (d *decoder) countContainer(s *step, rest []step) (ok bool) {
	if s.plan.shape == shapeAny && (len(rest) == 0 || rest[0].op == opValue) {
		return true
	}
	if d.containers++; d.containers > d.codec.maxContainers {
		d.stop = d.codec.tooBranched()
	}
	return d.stop == nil
}

// misfit returns what is wrong with giving p to the end of a route, or nil.
func misfit(end *plan, p pair) *problem {
	switch isFile := p.marks&fileMark != 0; {
	case p.value == "":
		return nil
	case end.shape != shapeSingle && end.shape != shapeAny:
		return needsKey
	case isFile && end.kind != kindFile:
		return textExpected
	case !isFile && end.kind == kindFile:
		return fileExpected
	}
	return nil
}

// fileMark says that a pair's value is the number of a part with a file.
const fileMark = wire.Bare << 1
