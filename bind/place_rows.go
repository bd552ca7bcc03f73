package bind

import (
	"strings"

	"github.com/qs/qs/internal/scalar"
)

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
	if list.first.op == opRow {
		row = list.first
	}
	if !beginsAlike(row, steps) {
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

// follows reports whether the pair at pos comes right after the one at previous.
func (d *decoder) follows(previous, pos int32) bool {
	if d.parts != nil {
		return pos == previous+1
	}
	_, end, _ := d.scanner.Next(int(previous))
	return strings.TrimLeft(d.scanner.Text[end:pos], d.syntax.Separators()) == ""
}
