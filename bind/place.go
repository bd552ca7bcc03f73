package bind

import (
	"github.com/qs/qs/internal/scalar"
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

// currentRow returns the row of list that a pair without a label belongs to, or
// nil if it begins a new one. steps lead from the row to the pair's place.
func (d *decoder) currentRow(list *node, steps []step, p pair) *node {
	row := list.last
	if row == nil || row.op != opRow {
		// In a list of lists, the current one may have had a label.
		if row != nil && steps[0].op == opAppend && row.op == opIndex {
			return row
		}
		return nil
	}
	if d.unordered {
		d.checkLostOrder(list, p)
	}
	if !d.beginsRow(row, steps, p) {
		row.place = p.pos
		return row
	}
	// The first row without a label is noted when the second one begins.
	if list.firstRow == nil {
		list.firstRow = row
	}
	if !beginsAlike(list.firstRow, steps) {
		d.reject(p.pos, crookedRow)
	}
	return nil
}

// beginsRow reports whether a single value of row comes again, or a list does
// after another key of the row.
func (d *decoder) beginsRow(row *node, steps []step, p pair) bool {
	n := row
	for i := range steps {
		s := &steps[i]
		switch s.op {
		case opValue:
			return true
		case opAppend, opRow, opPiece:
			return n.last != nil && n.last.place != row.place
		}
		if n = d.tree.child(n, s); n == nil {
			return false
		}
	}
	end := d.tree.route.end
	isCheckbox := end.kind == kindBool && n.first == nil && d.isBool(end, n.pair, false) && d.isBool(end, p, true) && d.follows(n.pos, p.pos)
	return end.shape == shapeSingle && !isCheckbox
}

func (d *decoder) isBool(p *plan, v pair, want bool) bool {
	text, _ := d.text(p, v)
	b, ok := scalar.Bool(text)
	return ok && b == want || !want && text == ""
}

// beginsAlike reports whether the first key of row took these steps.
func beginsAlike(row *node, steps []step) bool {
	n := row
	for i := range steps {
		if n = n.first; n == nil || !n.is(&steps[i]) {
			return false
		}
	}
	return true
}

// checkLostOrder refuses rows that only the order of their pairs could tell apart.
func (d *decoder) checkLostOrder(list *node, p pair) {
	if d.parts[p.pos].Key == d.parts[list.last.place].Key {
		list.flags |= repeatedKey
	} else {
		list.flags |= severalKeys
	}
	if list.hasLostOrder() {
		d.reject(p.pos, orderLost)
	}
}

func (n *node) hasLostOrder() bool {
	return n.flags&(severalKeys|repeatedKey) == severalKeys|repeatedKey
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
