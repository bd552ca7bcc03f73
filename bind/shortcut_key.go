package bind

import (
	"strings"

	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

// dropPair passes over a pair whose key is unknown. The first may show that the input is no query.
func (d *decoder) dropPair(offset int) (next int) {
	s := &d.scanner
	if d.pairsLeft == d.allPairs {
		keyEnd, _, _ := s.Next(offset)
		if d.stop = d.checkIsQuery(s.Text[offset:keyEnd], int32(offset)); d.stop != nil {
			return len(s.Text)
		}
	}
	d.pairsLeft--
	return s.End(offset) + 1
}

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

// namesNothing reports whether the key at offset surely begins with no field's name.
func (d *queryDecoder) namesNothing(offset int) bool {
	key, _, _, marks := d.scanner.Cut(offset)
	if marks&wire.KeyCoded != 0 {
		var raw wire.Scanner
		d.syntax.Scan(&raw, key)
		room := d.batch.texts[d.batch.used:]
		n, _ := d.syntax.UsualText(room, &raw, 0)
		return n > 0 && !d.plan.hasField(wire.View(room[:n]))
	}
	return key != "" && !d.plan.hasField(key)
}

func (p *plan) hasField(key string) bool {
	n, _, _, _ := p.lookup(keypath.Of(key))
	return n != nil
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

// dropPairs is dropPair, and goes on while the first bytes of the next key show it to be unknown too.
func (d *decoder) dropPairs(offset int) (next int) {
	s := &d.scanner
	for offset = d.dropPair(offset); offset < len(s.Text) && d.drops; offset = s.End(offset) + 1 {
		if w := s.Window(offset); d.plan.initials.Allow(w[0], w[1]) {
			break
		}
		d.pairsLeft--
	}
	return offset
}

// bareName returns the name of a single value that is all of the pair from offset to end, or nil.
func (d *decoder) bareName(offset, end int) *name {
	n, _ := d.plan.names.Find(d.scanner.Text[offset:end])
	if n == nil || n.via != nil || d.codec.shortcutFor(&n.slot) != singleShortcut {
		return nil
	}
	return n
}

// takeUnopened deals with a pair for k that fill had no place for.
func (d *queryDecoder) takeUnopened(k *spelling, offset int) (next int) {
	if k.shortcut == delimitedShortcut && k.value.core.keepsText() {
		d.own()
	}
	p, end := d.pairAt(k, offset)
	switch {
	case k.shortcut == delimitedShortcut:
		// So short a query cannot hold too many items, so they need no counting.
		if len(d.scanner.Text) > d.codec.options.MaxPairs || !d.takeDelimited(&k.slot, p) {
			return 0
		}
	case k.index >= maskBits:
		if !d.takeFar(k.field, p) {
			return 0
		}
	case k.shortcut != singleShortcut:
		return 0
	case d.claimed&k.bit == 0:
		if !d.takeSingle(&k.slot, k.field, p) {
			return 0
		}
	case !d.takeRepeat(k, p):
		return 0
	}
	d.pairsLeft--
	return end + 1
}

// takeRepeat deals with a further pair for a single value, if it has no need of judging.
func (d *queryDecoder) takeRepeat(k *spelling, p pair) bool {
	if d.taken&^d.blank&k.bit == 0 || d.tree != nil && len(d.tree.faults) > 0 || k.points {
		return false
	}
	held := d.dst.Field(k.offset)
	if k.plan.action == kindString {
		d.storeBatch(int(p.pos))
		text, problem := d.text(k.plan, p)
		return problem == nil && text == *reflectx.As[string](held)
	}
	var room uint64
	sent := reflectx.AddrOf(&room)
	switch {
	case !k.plan.isScalar() || !k.plan.isPlainNumber() || p.marks != 0 || k.plan.parseScalar(p.value, sent) != nil:
		return false
	// A checkbox follows its hidden input. Only an exact name beats a folded one.
	case k.plan.kind == kindBool && d.agreed&k.bit == 0 && d.repeatsLastKey(k, int(p.pos)):
		*reflectx.As[bool](held) = *reflectx.As[bool](held) || *reflectx.As[bool](sent)
		return true
	}
	d.agreed |= k.bit
	return held.Uint(k.plan.Size) == sent.Uint(k.plan.Size)
}

// repeatsLastKey reports whether the key at offset is, to the byte, that of the pair before it.
func (d *decoder) repeatsLastKey(k *spelling, offset int) bool {
	query := d.scanner.Text
	last := max(strings.LastIndexByte(query[:offset-1], '&')+1, d.start)
	return strings.HasPrefix(query[last:], query[offset:offset+k.Len])
}
