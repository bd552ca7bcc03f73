package bind

import (
	"iter"

	"github.com/qs/qs/internal/reflectx"
)

// pairsOf yields the pairs for a single value whose keys were folded, or those
// whose keys were exact.
func pairsOf(n *node, folded bool) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for v, next := n, n.first; v != nil; {
			if (v.flags&foldedName != 0) == folded && !yield(v) {
				return
			}
			if v = next; next != nil {
				next = next.next
			}
		}
	}
}

// storeRepeats stores a single value that was sent more than once.
func (d *decoder) storeRepeats(p *plan, n *node, at reflectx.Addr) outcome {
	var chosen *node
	switch policy := d.codec.options.Repeats; policy {
	case RejectRepeats:
		for repeat := n.first; repeat != nil; repeat = repeat.next {
			d.fail(repeat, sentTwice)
		}
		if d.storeSingle(p, n, at) != stored {
			return refused
		}
		return stored
	case RejectConflicts:
		if chosen = d.reconcile(p.core, n); chosen == nil {
			return refused
		}
	default:
		chosen = pick(n, policy == KeepLast)
	}
	return d.storeSingle(p, chosen, at)
}

// pick returns the first or last pair, preferring those with an exact key.
func pick(n *node, last bool) (chosen *node) {
	for _, folded := range [...]bool{false, true} {
		for v := range pairsOf(n, folded) {
			if chosen == nil || last {
				chosen = v
			}
		}
		if chosen != nil {
			break
		}
	}
	return chosen
}

// reconcile judges every pair, and returns the one to store. It returns nil if
// there are only blanks and bad values.
func (d *decoder) reconcile(p *plan, n *node) (chosen *node) {
	fallback := n
	best, other := p.New(), p.New()
	for _, folded := range [...]bool{false, true} {
		outranked := chosen != nil
		for v := range pairsOf(n, folded) {
			switch result := d.storeSingle(p, v, other); {
			case result == refused:
				fallback = nil
			case result != stored || outranked:
			case chosen == nil || p.kind == kindBool && *reflectx.As[bool](other):
				chosen, best, other = v, other, best
			case p.kind != kindBool && v.value != chosen.value && !p.equal(best, other):
				// The texts count too, since a type with a func in it is never equal to itself.
				d.fail(v, conflicting)
			}
		}
	}
	if chosen == nil {
		return fallback
	}
	return chosen
}
