package bind

import (
	"slices"
	"strings"

	"github.com/qs/qs/internal/names"
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// A shortcut writes the usual pair straight to a field of the destination, with
// no tree. If an unusual pair names that field later, the earlier ones are
// recalled, and the general way judges them all.
type shortcut uint8

const (
	noShortcut shortcut = iota
	singleShortcut
	listShortcut
)

// shortcuts is what a decoder knows of the fields of the root.
type shortcuts struct {
	claimed uint64          // some pair has named them
	taken   uint64          // a shortcut has dealt with them
	blank   uint64          // and found no value
	first   [maskBits]int32 // where the first pair of each taken one is

	expected  *name // the single value that is likely to come next
	uncounted int   // the most delimited items that were taken without counting

	outline    *outline
	sketched   uint64 // the fields in the outline
	sketchless bool   // no outline is to be begun
	spoiled    bool   // the outline must not be stored
	probing    bool   // a missing field only spoils the outline
}

func (c *Codec) shortcutFor(f *field, via []*field) shortcut {
	switch p := f.plan; {
	case c.plain || via != nil || f.index >= maskBits || !p.isFlat() || p.leaf().kind == kindFile:
		return noShortcut
	case p.kind == kindSlice:
		return listShortcut
	case p.shape == shapeSingle && c.options.Repeats < KeepFirst:
		// Under the other policies, a later pair could leave the field as it was before.
		return singleShortcut
	}
	return noShortcut
}

// linkNames gives each name of p the single value that is declared after it.
func linkNames(p *plan, byKey map[string]*name) {
	p.firstName = &name{prefix: wire.NoPrefix}
	for _, key := range slices.Backward(p.spellings) {
		n := byKey[key]
		if n.next = p.firstName; n.shortcut == singleShortcut && key == n.key && n.encodedKey.plain == key {
			n.prefix, p.firstName = wire.NewPrefix(key+"="), n
		}
	}
}

// readQuery reads the pairs from start on.
func (d *decoder) readQuery(start int) {
	s := &d.scanner
	d.start, d.expected = start, d.plan.firstName
	quick := s.IsUsual() && d.plan.quick != nil
	for offset := start; offset < len(s.Query) && d.stop == nil; {
		end := -1
		if quick {
			offset, end = d.readUsual(offset)
		}
		if end < 0 && offset < len(s.Query) {
			end = d.readPair(offset, quick)
		}
		offset = max(offset, end+1)
	}
}

// readUsual is the hot loop. It takes pairs for as long as their keys are plain
// names of single values, or unknown. It then tries the other shortcuts on the
// pair at offset, and returns where they ended, or -1.
func (d *decoder) readUsual(offset int) (_, end int) {
	s := &d.scanner
	for ; d.pairsLeft > 0 && offset < len(s.Query); offset, d.pairsLeft = end+1, d.pairsLeft-1 {
		// Most clients send the fields in their order, so the next one is worth a guess.
		n := d.expected
		from := offset + len(n.prefix.Text)
		if !s.HasShort(&n.prefix, offset) || len(n.prefix.Text) > 8 && !s.Has(&n.prefix, offset) {
			keyEnd, head, tail := s.Segment(offset)
			n, from = d.plan.quick.Find(head, tail), keyEnd+1
			switch isWhole := s.At(keyEnd) == '='; {
			case keyEnd-offset > names.MaxQuick:
				return offset, -1
			case n != nil && (n.shortcut != singleShortcut || !isWhole):
				d.expected = n.next
				return offset, d.readContainer(n, offset, keyEnd)
			case n != nil:
			case isWhole && d.plan.knowsAll && !d.rejects && d.pairsLeft < d.codec.options.MaxPairs:
				// The first key is never skipped, since it may show that the input is no query.
				end = s.End(keyEnd)
				continue
			default:
				return offset, -1
			}
		}
		f := n.field
		if d.expected = n.next; d.claimed&f.bit != 0 {
			break
		}
		end = s.PlainEnd(from)
		text := s.Query[from:end]
		if !s.EndsPair(end) || end == from {
			d.out.Expect = d.deferredText + len(s.Query) - from
			text, end = d.syntax.EscapedText(&d.out, s, from, end)
		}
		switch p, at := f.plan, d.dst.Field(f.offset); {
		case text == "":
		case p.action == kindString:
			*reflectx.As[string](at) = text
			d.take(f, int32(offset))
			continue
		case p.span != 0 && p.setNumber(at, scalar.Short(text)), d.convert(p, text, at) == nil:
			d.take(f, int32(offset))
			continue
		}
		var p pair
		if p, end = d.pairAt(offset, from-1); !d.takeSingle(f, p) {
			break
		}
	}
	return offset, -1
}

func (d *decoder) pairAt(offset, keyEnd int) (p pair, end int) {
	end, marks := d.scanner.ValueAt(keyEnd + 1)
	d.out.Expect = d.deferredText + len(d.scanner.Query) - keyEnd
	return pair{d.scanner.Query[keyEnd+1 : end], int32(offset), marks}, end
}

// readContainer tries the shortcuts for a key whose first segment, up to
// nameEnd, is the name n.
func (d *decoder) readContainer(n *name, offset, nameEnd int) (end int) {
	if n.shortcut == listShortcut {
		rest := d.scanner.Query[nameEnd:]
		for _, ending := range [...]string{"=", "[]=", openBracket + closeBracket + "="} {
			if strings.HasPrefix(rest, ending) && (ending == "=" || !n.encodedKey.contested && d.codec.options.MaxDepth > 1) {
				return d.takeList(n.field, offset, nameEnd+len(ending)-1)
			}
		}
	}
	if !n.outlined || d.sketchless {
		return -1
	}
	return d.sketchRun(offset)
}

// readPair deals with any pair, and returns where it ends.
func (d *decoder) readPair(offset int, quick bool) (end int) {
	key, value, end, marks := d.scanner.Cut(offset)
	if end == offset {
		return end
	}
	var n *name
	if quick && marks&wire.KeyCoded == 0 && d.pairsLeft > 0 {
		n, _ = d.plan.names.Find(key)
		if n != nil && n.shortcut == listShortcut && marks&wire.Bare == 0 {
			if end := d.takeList(n.field, offset, offset+len(key)); end >= 0 {
				return end
			}
		}
	}
	d.out.Expect = d.deferredText + len(d.scanner.Query) - offset
	switch p := (pair{value, int32(offset), marks}); {
	case !d.countPairs(1):
	case n == nil && quick && marks&wire.KeyCoded == 0 && d.ignores(key):
	case n != nil && n.shortcut == singleShortcut && d.claimed&n.bit == 0 && d.takeSingle(n.field, p):
	default:
		d.add(key, p)
	}
	return end
}

func (d *decoder) take(f *field, pos int32) {
	d.claimed |= f.bit
	d.taken |= f.bit
	d.first[uint(f.index)%maskBits] = pos
}

// telling has the bytes that make an unknown key worth a closer look: those of
// paths, and those that show that the input is no query (0xEF begins a BOM).
var telling = [256]bool{'.': true, '[': true, '{': true, '?': true, 0: true, 0xEF: true}

// ignores reports whether a key that is not the name of a field can be dropped at once.
func (d *decoder) ignores(key string) bool {
	for i := range len(key) {
		if telling[key[i]] {
			return false
		}
	}
	return !d.rejects && d.plan.wildcards == nil
}

// takeSingle deals with a value that is escaped, blank or bad.
func (d *decoder) takeSingle(f *field, p pair) bool {
	at := d.dst.Field(f.offset)
	text, problem := d.text(f.plan.core, p)
	switch {
	case problem != nil:
	case text != "" && !f.plan.core.isBlank(text):
		problem = d.convert(f.plan, text, at)
	case f.plan.ignoresBlank(at):
		d.blank |= f.bit
	default:
		return false
	}
	if problem != nil {
		t := d.needTree()
		d.fail(t.detached(&t.root, &step{op: opField, field: f}, p.pos), problem)
	}
	d.take(f, p.pos)
	return true
}

// ignoresBlank reports whether a blank is no error for the single value at at,
// and would leave it as it is.
func (p *plan) ignoresBlank(at reflectx.Addr) bool {
	writes := p.kind == kindOptional || p.kind != kindString && p.core.keepsBlank || p.kind == kindPointer && p.elem != p.core
	return !writes && p.kind != kindBool && !p.core.blankIsTrue && p.IsZero(at)
}
