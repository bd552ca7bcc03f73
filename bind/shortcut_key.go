package bind

import (
	"strings"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// dropPair passes over a pair whose key is unknown. The first may show that the input is no query.
func (d *decoder) dropPair(offset int) (next int) {
	s := &d.scanner
	if d.pairsLeft == d.allPairs {
		keyEnd, _, _ := s.Next(offset)
		if d.stop = d.checkIsQuery(s.Query[offset:keyEnd], int32(offset)); d.stop != nil {
			return len(s.Query)
		}
	}
	d.pairsLeft--
	return s.End(offset) + 1
}

// readUnspelled deals with a key that is no usual spelling followed by '='.
func (d *decoder) readUnspelled(offset int) (next int) {
	s, root := &d.scanner, d.plan
	nameEnd := s.NameEnd(offset)
	switch mark, _ := s.Mark(nameEnd); {
	case mark == '=' && root.namesAll && !d.rejects:
		return d.dropPair(offset)
	case s.EndsPair(nameEnd):
		n := d.bareName(offset, nameEnd)
		if n != nil && d.claimed&n.bit == 0 && d.takeSingle(&n.slot, n.field, pair{pos: int32(offset), marks: wire.Bare}) {
			d.pairsLeft--
			return nameEnd + 1
		}
	case mark != 0 && root.hasOutlines && !d.sketchless:
		if next = d.takeRun(offset, nameEnd); next > 0 {
			return next
		}
		if next = d.sketchPairs(offset); next > offset {
			return next
		}
	}
	return d.readPair(offset)
}

// bareName returns the name of a single value that is all of the pair from offset to end, or nil.
func (d *decoder) bareName(offset, end int) *name {
	n, _ := d.plan.names.Find(d.scanner.Query[offset:end])
	if n == nil || n.via != nil || d.codec.shortcutFor(&n.slot) != singleShortcut {
		return nil
	}
	return n
}

// readSpelled deals with a pair that is not the first of a single value, nor an item.
func (d *decoder) readSpelled(k *spelling, offset int) (next int) {
	if k.retains {
		d.own()
	}
	p, end := d.pairAt(k, offset)
	switch {
	// So short a query cannot hold too many items, so they need no counting.
	case k.shortcut == delimitedShortcut && len(d.scanner.Query) <= d.codec.options.MaxPairs && d.takeDelimited(&k.slot, p):
	// A checkbox follows its hidden input. Only an exact name beats a folded one.
	case k.shortcut == singleShortcut && k.plan.action == kindBool && d.taken&^d.blank&k.bit != 0 && d.repeatsLastKey(k, offset):
		ticked, ok := scalar.Bool(p.value)
		if !ok {
			return d.readPair(offset)
		}
		value := reflectx.As[bool](d.dst.Field(k.offset))
		*value = *value || ticked
	default:
		return d.readPair(offset)
	}
	d.pairsLeft--
	return end + 1
}

// repeatsLastKey reports whether the key at offset is, to the byte, that of the
// pair before it, and that pair was sound.
func (d *decoder) repeatsLastKey(k *spelling, offset int) bool {
	query := d.scanner.Query
	last := max(strings.LastIndexByte(query[:offset-1], '&')+1, d.start)
	return (d.tree == nil || len(d.tree.faults) == 0) && strings.HasPrefix(query[last:], query[offset:offset+k.Len])
}
