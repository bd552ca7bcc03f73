package bind

import (
	"slices"
	"sync"

	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/wire"
)

// A node is a place in the result that some key has named. The node of a single
// value holds the first pair for it, and has any repeats as its children.
type node struct {
	field *field
	label string
	pair

	parent, next *node
	first, last  *node
	chain        *node  // the next node in its bucket of the index
	seen         uint64 // a filter: no child has a bit that is not here
	count        int32  // of children
	place        int32  // while placing, the position of its latest pair; while storing, its index
	hash         uint32
	op           op
	flags        flags
	outcome      outcome // once it is stored
}

// A pair is a value that is still escaped, and where it came from.
type pair struct {
	value string
	pos   int32 // its offset in a query, or its number in a list of parts
	marks wire.Marks
}

type flags uint8

const (
	foldedName    flags = 1 << iota // the pair's key matched only by ignoring case
	borrowedLabel                   // the label is in the tree's memory
	unsorted                        // the children's numbers did not arrive in order
	unnumbered                      // some child has no number
	indexed                         // the children are in the index
	severalKeys                     // rows whose order is lost had different keys,
	repeatedKey                     // and one came twice
	placed                          // it is being stored as a list, so its children's places are indexes
)

// A tree is the memory that a call needs past its shortcuts. Trees are pooled.
type tree struct {
	root    node
	route   route
	trail   trail
	keys    wire.Buffer  // decoded keys, which the result must not keep
	left    []string     // the keys of url.Values that it takes,
	refused []fieldFault // those that it only reports,
	parts   []Part       // and the pairs of both
	sorted  []*node
	spare   spare
	far     []int32 // for each far field

	faults     []fault
	full       bool // enough faults lie before lastWanted
	lastWanted int32

	chunks []*chunk // nodes must not move, so they are not in one slice
	used   int

	buckets []*node // finds the children of large nodes
	entries int
}

// A chunk fills an allocation of 8 kB.
type chunk [73]node

// The most that a pooled tree keeps: about 3 MB, which serves 10,000 usual pairs.
const (
	keptChunks   = 420
	keptKeyBytes = 256 << 10
	keptSteps    = 256
)

var trees = sync.Pool{New: func() any { return new(tree) }}

// release wipes t and returns it to the pool. After a panic it is never called.
func (t *tree) release() {
	if len(t.chunks) > keptChunks || max(cap(t.parts), cap(t.left), cap(t.refused)) > keptChunks*len(chunk{}) || cap(t.route.steps) > keptSteps {
		return
	}
	for i := 0; t.used > 0; i++ {
		n := min(t.used, len(chunk{}))
		clear(t.chunks[i][:n])
		t.used -= n
	}
	clear(t.route.steps[:cap(t.route.steps)])
	clear(t.faults)
	clear(t.buckets)
	t.keys.Reuse(keptKeyBytes)
	clear(t.parts)
	clear(t.left)
	clear(t.refused)
	t.trail, t.parts, t.left, t.full = trail{}, t.parts[:0], t.left[:0], false
	t.root, t.route, t.spare = node{}, route{steps: t.route.steps[:0]}, spare{}
	t.faults, t.refused, t.far, t.buckets, t.entries = t.faults[:0], t.refused[:0], t.far[:0], t.buckets[:0], 0
	trees.Put(t)
}

// detached returns a node for s that knows its parent, but is not its child.
func (t *tree) detached(parent *node, s *step, pos int32) *node {
	i := uint(t.used) / uint(len(chunk{}))
	if i == uint(len(t.chunks)) {
		t.chunks = append(t.chunks, new(chunk))
	}
	n := &t.chunks[i][uint(t.used)%uint(len(chunk{}))]
	t.used++
	n.parent, n.field, n.label, n.op, n.pos, n.place = parent, s.field, s.label, s.op, pos, pos
	return n
}

// add gives parent a new last child.
func (t *tree) add(parent *node, s *step, pos int32) *node {
	n := t.detached(parent, s, pos)
	last := parent.last
	if last == nil {
		parent.first = n
	} else {
		last.next = n
	}
	parent.last = n
	parent.count++
	switch s.op {
	case opField:
		parent.seen |= s.field.bit
	case opKey:
		parent.seen |= labelBit(s.label)
		parent.flags |= unnumbered
	case opIndex, opPiece:
		if last != nil && keypath.CompareNumbers(s.label, last.label) < 0 {
			parent.flags |= unsorted
		}
	default:
		parent.flags |= unnumbered
	}
	if parent.flags&indexed != 0 {
		t.insert(n)
	}
	return n
}

func labelBit(label string) uint64 {
	if label == "" {
		return 1
	}
	return 1 << ((uint(len(label))*11 + uint(label[0])*5 + uint(label[len(label)-1])) % 64)
}

func (n *node) is(s *step) bool { return n.field == s.field && n.op == s.op && n.label == s.label }

// maxScan is the most children for which a scan beats the index.
const maxScan = 12

// child returns the child of parent that the labelled step s reaches, or nil.
func (t *tree) child(parent *node, s *step) *node {
	last := parent.last
	switch {
	case last == nil || s.op == opPiece:
		return nil
	case s.op == opField && parent.seen&s.field.bit == 0, s.op == opKey && parent.seen&labelBit(s.label) == 0:
		return nil
	case last.is(s):
		return last
	case s.op == opIndex && parent.flags&(unsorted|unnumbered) == 0 && keypath.CompareNumbers(s.label, last.label) > 0:
		return nil
	case parent.count > maxScan:
		return t.lookup(parent, s)
	}
	n := parent.first
	for n != nil && !n.is(s) {
		n = n.next
	}
	return n
}

// sortChildren orders the items of a list by their numbers, if all have one.
func (t *tree) sortChildren(list *node) {
	if list.flags&(unsorted|unnumbered) != unsorted {
		return
	}
	items := t.sorted[:0]
	for n := list.first; n != nil; n = n.next {
		items = append(items, n)
	}
	slices.SortFunc(items, func(a, b *node) int {
		if order := keypath.CompareNumbers(a.label, b.label); order != 0 {
			return order
		}
		return int(a.pos - b.pos)
	})
	list.first, list.last = nil, items[len(items)-1]
	for _, n := range slices.Backward(items) {
		n.next, list.first = list.first, n
	}
	t.sorted = items
}
