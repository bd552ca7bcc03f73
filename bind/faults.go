package bind

import (
	"cmp"
	"math"
	"slices"
)

const (
	maxErrors   = 100
	maxKeyBytes = 128
	// missingPos sorts what is missing after every pair.
	missingPos = math.MaxInt32
)

// A fault is a problem at a place. Its key and field are spelled out only if it
// is among those reported.
type fault struct {
	pos     int32
	problem *problem
	node    *node // nil for an unknown key
}

// wants reports whether a fault at pos may still be among the first.
func (t *tree) wants(pos int32) bool {
	if len(t.faults) >= 2*maxErrors {
		t.trimFaults()
		t.lastWanted = t.faults[len(t.faults)-1].pos
		t.full = len(t.faults) == maxErrors
	}
	return !t.full || pos < t.lastWanted
}

// trimFaults keeps the first faults in input order, one for each pair.
func (t *tree) trimFaults() {
	inOrder := len(t.faults) <= maxErrors
	for i := 1; i < len(t.faults) && inOrder; i++ {
		inOrder = t.faults[i-1].pos < t.faults[i].pos
	}
	if inOrder {
		return
	}
	slices.SortStableFunc(t.faults, func(a, b fault) int {
		if a.pos == missingPos && b.pos == missingPos {
			return slices.Compare(a.node.address(nil), b.node.address(nil))
		}
		return cmp.Compare(a.pos, b.pos)
	})
	t.faults = slices.CompactFunc(t.faults, func(a, b fault) bool { return a.pos == b.pos && a.pos != missingPos })
	t.faults = slices.Delete(t.faults, min(len(t.faults), maxErrors), len(t.faults))
}

// address appends numbers that sort nodes by their place in the result.
func (n *node) address(path []int) []int {
	switch {
	case n.parent == nil:
		return path
	case n.field != nil:
		return append(n.parent.address(path), n.field.index)
	}
	return append(n.parent.address(path), int(n.place))
}

// fail records a problem with the pair that n holds, or that first named it.
func (d *decoder) fail(n *node, p *problem) {
	if d.tree.wants(n.pos) {
		d.tree.faults = append(d.tree.faults, fault{n.pos, p, n})
	}
}

// A fieldFault is what a fast path found wrong with the pair for a field of the
// root, or of a row in a list of the root.
type fieldFault struct {
	list, field *field
	problem     *problem
	row, pos    int32
	key         string // in url.Values, where pos is not known until the keys are sorted
}

// refuse records f at once, or for url.Values, when its turn comes.
func (d *decoder) refuse(f fieldFault) {
	if d.values == nil {
		d.failField(f)
	} else {
		t := d.needTree()
		t.refused = append(t.refused, f)
	}
}

// failField is fail for a field that has no node.
func (d *decoder) failField(f fieldFault) {
	t := d.needTree()
	n := &t.root
	if f.list != nil {
		n = t.detached(n, &step{op: opField, field: f.list}, f.pos)
		n.flags |= placed
		n = t.detached(n, &step{op: opIndex}, f.pos)
		n.place = f.row
	}
	d.fail(t.detached(n, &step{op: opField, field: f.field}, f.pos), f.problem)
}

// reject records a problem with the route of a pair, and creates nothing.
func (d *decoder) reject(pos int32, p *problem) {
	t := d.tree
	if !t.wants(pos) {
		return
	}
	n := &t.root
	for i := range t.route.steps {
		if !t.route.steps[i].op.labelled() {
			break
		}
		n = t.detached(n, &t.route.steps[i], pos)
		n.place = nowhere
	}
	t.faults = append(t.faults, fault{pos, p, n})
}

// nowhere is the place of a node that only a rejected key has named.
const nowhere = -1

// failMissing records that the field at the end of path, from n, is required.
func (d *decoder) failMissing(n *node, path []*field) {
	t := d.needTree()
	if !t.wants(missingPos) {
		return
	}
	n = cmp.Or(n, &t.root)
	for _, f := range path {
		n = t.detached(n, &step{op: opField, field: f}, missingPos)
	}
	t.faults = append(t.faults, fault{missingPos, missing, n})
}
