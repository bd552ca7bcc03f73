package bind

import "github.com/qs/qs/internal/wire"

// takeUnspelled deals with a key that is no usual spelling followed by '='.
func (d *queryDecoder) takeUnspelled(offset int) (next int) {
	s, root := &d.scanner, d.plan
	if w := s.Window(offset); d.drops && !root.initials.Allow(w[0], w[1]) {
		return d.dropPairs(offset)
	}
	nameEnd := d.nameEnd(offset)
	mark, _ := s.Mark(nameEnd)
	switch {
	case mark == '=' && root.namesAll && !d.rejects:
		return d.dropPairs(offset)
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
	if d.drops && (mark == 0 || root.literals != nil) && d.namesNothing(offset) {
		return d.dropPairs(offset)
	}
	return 0
}

// nameEnd returns where the plain name ends that begins the key at offset.
func (d *decoder) nameEnd(offset int) int {
	end := d.scanner.NameEnd(offset)
	// Among single values alone a dot leads nowhere, so it is part of the name.
	for !d.plan.hasOutlines && d.scanner.At(end) == '.' {
		end = d.scanner.NameEnd(end + 1)
	}
	return end
}

// bareName returns the name of a single value that is all of the pair from offset to end, or nil.
func (d *decoder) bareName(offset, end int) *name {
	n, _ := d.plan.names.Find(d.scanner.Text[offset:end])
	if n == nil || n.via != nil || d.codec.shortcutFor(&n.slot) != singleShortcut {
		return nil
	}
	return n
}
