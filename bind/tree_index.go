package bind

import (
	"hash/maphash"
	"slices"
)

// The seed is random, so a client cannot choose labels that collide.
var seed = maphash.MakeSeed()

func hashOf(parent *node, f *field, label string) uint32 {
	h := uint64(parent.pos) << 20
	if f != nil {
		h += uint64(f.index)
	} else {
		h += maphash.String(seed, label)
	}
	return uint32(h * 0x9E3779B97F4A7C15 >> 32)
}

func (t *tree) lookup(parent *node, s *step) *node {
	if parent.flags&indexed == 0 {
		parent.flags |= indexed
		for n := parent.first; n != nil; n = n.next {
			t.insert(n)
		}
	}
	if t.entries == 0 {
		return nil
	}
	n := *t.bucket(hashOf(parent, s.field, s.label))
	for n != nil && (n.parent != parent || !n.is(s)) {
		n = n.chain
	}
	return n
}

func (t *tree) bucket(hash uint32) **node { return &t.buckets[hash&uint32(len(t.buckets)-1)] }

func (t *tree) insert(n *node) {
	if n.op > opIndex {
		return
	}
	if t.entries++; t.entries > len(t.buckets) {
		t.growIndex()
	}
	n.hash = hashOf(n.parent, n.field, n.label)
	t.link(n)
}

func (t *tree) link(n *node) {
	head := t.bucket(n.hash)
	n.chain, *head = *head, n
}

// growIndex spreads the buckets in place: a node stays, or moves to a new bucket.
func (t *tree) growIndex() {
	old := len(t.buckets)
	size := max(4*old, 64)
	t.buckets = slices.Grow(t.buckets, size-old)[:size]
	for i := range old {
		n := t.buckets[i]
		for t.buckets[i] = nil; n != nil; {
			next := n.chain
			t.link(n)
			n = next
		}
	}
}
