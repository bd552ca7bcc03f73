package bind

import (
	"strings"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// A shortcut writes the usual pair straight to a slot of the destination, with
// no tree. If an unusual pair names that field later, the earlier ones are
// recalled, and the general way judges them all.
type shortcut uint8

const (
	noShortcut shortcut = iota
	singleShortcut
	// Under other policies for repeats than the default, a later pair can leave
	// a value as it was before. So only a zero is written over. So too behind a pointer.
	zeroShortcut
	listShortcut
	delimitedShortcut
)

func (c *Codec) shortcutFor(s *slot) shortcut {
	switch p := s.plan; {
	case c.plain || s.index >= maskBits || !p.isFlat() || p.leaf().kind == kindFile:
		return noShortcut
	case p.shape == shapeSingle && c.options.Repeats == RejectConflicts && s.behind == nil:
		return singleShortcut
	case p.shape == shapeSingle:
		return zeroShortcut
	case p.kind != kindSlice:
		return noShortcut
	case p.delimiter != 0:
		return delimitedShortcut
	}
	return listShortcut
}

// shortcuts is what a decoder knows of the slots of the root.
type shortcuts struct {
	claimed uint64 // some pair has named them
	taken   uint64 // a shortcut has dealt with them
	blank   uint64 // and found no value

	drops     bool // a key that begins with no field's name need not be read
	allPairs  int  // what pairsLeft was before the first pair
	uncounted int  // the most delimited items that were taken without counting
	guessed   bool // some list has been given room without counting its items

	tried uint64 // the fields whose runs have been looked at

	// For url.Values.
	bytesLeft int
	least     string // the first in order of the keys that no shortcut took
	clashed   bool   // the general way has met a slot that a shortcut holds

	outline    *outline
	sketched   uint64 // the slots in the outline
	sketchless bool   // no outline is to be begun
}

func (d *decoder) take(s *slot) {
	d.claimed |= s.bit
	d.taken |= s.bit
}

// readQuery reads the pairs from start on.
func (d *decoder) readQuery(start int) {
	switch d.start = start; {
	case d.plan.firstKey != nil && d.scanner.IsUsual():
		d.drops, d.allPairs = !d.rejects && !d.plan.hasWildcard, d.pairsLeft
		d.readUsual(d.plan.firstKey, start, nil)
	case !d.plan.isRun || !d.scanner.IsUsual() || !d.takeRootMap(start):
		d.readGenerally(start)
	}
}

// readUsual is the hot loop. It sets the usual single values and list items
// itself, and hands each other pair on. k is the key that it expects at offset.
func (d *decoder) readUsual(k *spelling, offset int, b *batch) {
	s := &d.scanner
	for offset < len(s.Query) && d.pairsLeft > 0 {
		// Most clients send the fields in their order, so the next one is worth a guess.
		if w := s.Window(offset); !w.Begins(&k.Key) || k.Len > 16 && !s.GoesOn(&k.Key, offset) {
			if d.drops && !d.plan.initials.Allow(w[0], w[1]) {
				offset = d.dropPair(offset)
				continue
			}
			found := d.plan.keys.At(s, offset)
			if found == nil {
				offset = d.readUnspelled(offset)
				continue
			}
			k = found
		}

		var at reflectx.Addr
		if k.shortcut == singleShortcut && d.claimed&k.bit == 0 {
			d.take(&k.slot)
			at = d.dst.Field(k.offset)
		} else if k.shortcut == listShortcut && d.taken&k.bit != 0 {
			list := reflectx.As[reflectx.Slice](k.in(d.dst))
			if list.Len == list.Cap {
				k.plan.Value(k.in(d.dst)).Grow(1)
			}
			at = k.value.Item(list.Data, list.Len)
			list.Len++
		} else if at = d.open(k, offset); at.IsNil() {
			offset, k = d.readSpelled(k, offset), k.next
			continue
		}

		p, from := k.value, offset+k.Len
		value := s.Window(from)
		if p.span != 0 {
			if n := scalar.CountDigits(value.Word(0)); n > 0 && value.At(n) == '&' {
				if number := scalar.Digits(value.Word(0), n); p.spans(number) {
					at.SetBits(p.Size, number)
					offset, k = from+n+1, k.next
					d.pairsLeft--
					continue
				}
			}
		}
		n := value.Plain()
		end := from + n
		if value.At(n) != '&' || d.borrowed && k.retains {
			if n == wire.MaxPlain {
				end = s.PlainEnd(end)
			}
			if !s.EndsPair(end) || d.borrowed && k.retains {
				if b == nil {
					d.readWithBatch(k, offset, end)
					return
				}
				offset, k = d.postpone(b, k, offset, end), k.next
				continue
			}
		}
		text := s.Query[from:end]
		if text == "" {
			offset, k = d.readOddValue(k, offset), k.next
			continue
		} else if p.action == kindString {
			*reflectx.As[string](at) = text
		} else if problem := d.convert(p, text, at); problem != nil {
			offset, k = d.readBadValue(k, offset, text, end, problem), k.next
			continue
		}
		offset, k = end+1, k.next
		d.pairsLeft--
	}
	if offset < len(s.Query) {
		d.readGenerally(offset)
	}
}

// readGenerally reads the pairs from offset on with no shortcuts.
func (d *decoder) readGenerally(offset int) {
	for offset < len(d.scanner.Query) && d.stop == nil {
		offset = d.readPair(offset)
	}
}

// readPair gives the general way any pair. Like the other read methods, it
// returns the offset of the next, or of the end if the input is refused.
func (d *decoder) readPair(offset int) (next int) {
	d.own()
	key, value, end, marks := d.scanner.Cut(offset)
	if end > offset && d.countPairs(1) {
		d.out.Expect = d.deferredText + len(d.scanner.Query) - offset
		d.add(key, pair{value, int32(offset), marks})
	}
	if d.stop != nil {
		return len(d.scanner.Query)
	}
	return end + 1
}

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

// open takes k's slot for its first pair, at offset, where that needs a closer
// look. It returns where the value goes, or nil.
func (d *decoder) open(k *spelling, offset int) (at reflectx.Addr) {
	if k.shortcut != listShortcut && k.shortcut != zeroShortcut {
		return at
	}
	if at = d.vacant(&k.slot); at.IsNil() {
		return at
	}
	if d.take(&k.slot); k.shortcut == listShortcut {
		return d.beginList(k, offset)
	}
	return at
}

// vacant returns where slot s of the root is, if it is zero and no pair has named
// it, or else nil. It takes the pointers on the way, which must have been nil.
func (d *decoder) vacant(s *slot) (at reflectx.Addr) {
	if d.claimed&s.bit != 0 {
		return at
	}
	if pointer := s.behind; pointer != nil && d.taken&pointer.bit == 0 {
		if d.vacant(pointer).IsNil() {
			return at
		}
		d.take(pointer)
	}
	if at = s.in(d.dst); !s.plan.IsZero(at) {
		return reflectx.Addr{}
	}
	return at
}

// readUnspelled deals with a key that is no usual spelling followed by '='.
func (d *decoder) readUnspelled(offset int) (next int) {
	s, root := &d.scanner, d.plan
	nameEnd := s.NameEnd(offset)
	switch mark, _ := s.Mark(nameEnd); {
	case mark == '=' && root.namesAll && !d.rejects:
		return d.dropPair(offset)
	case s.EndsPair(nameEnd):
		n := d.bareName(offset)
		if n != nil && d.claimed&n.bit == 0 && d.takeSingle(&n.slot, n.field, pair{pos: int32(offset), marks: wire.Bare}) {
			d.pairsLeft--
			return nameEnd + 1
		}
	case mark != 0 && root.hasOutlines && !d.sketchless:
		if next = d.takeRun(offset, nameEnd); next > 0 {
			return next
		}
		if next = d.sketchRun(offset); next > offset {
			return next
		}
	}
	return d.readPair(offset)
}

// bareName returns the name of a single value that is all of the pair at offset, or nil.
func (d *decoder) bareName(offset int) *name {
	s := &d.scanner
	if end := s.NameEnd(offset); s.EndsPair(end) {
		if n, _ := d.plan.names.Find(s.Query[offset:end]); n != nil && n.via == nil && d.codec.shortcutFor(&n.slot) == singleShortcut {
			return n
		}
	}
	return nil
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

// readOddValue deals with a value for k's slot that is blank or oddly escaped.
func (d *decoder) readOddValue(k *spelling, offset int) (next int) {
	p, end := d.pairAt(k, offset)
	if k.shortcut == listShortcut && !d.takeOddItem(k, p) || k.shortcut != listShortcut && !d.takeSingle(&k.slot, k.field, p) {
		return d.readPair(offset)
	}
	d.pairsLeft--
	return end + 1
}

// readBadValue deals with a text that convert has refused for k's slot.
func (d *decoder) readBadValue(k *spelling, offset int, text string, end int, problem *problem) (next int) {
	if k.shortcut != singleShortcut || k.field == nil || k.value.core.isBlank(text) {
		return d.readOddValue(k, offset)
	}
	d.failField(k.field, int32(offset), problem)
	d.pairsLeft--
	return end + 1
}

func (d *decoder) pairAt(k *spelling, offset int) (p pair, end int) {
	from := offset + k.Len
	end, marks := d.scanner.ValueAt(from)
	d.out.Expect = d.deferredText + len(d.scanner.Query) - from
	return pair{d.scanner.Query[from:end], int32(offset), marks}, end
}

// takeSingle sets slot s from any pair, or notes its fault if s is the root's own field f.
func (d *decoder) takeSingle(s *slot, f *field, p pair) bool {
	at := s.in(d.dst)
	text, problem := d.keptText(s.plan.core, p)
	switch {
	case problem != nil:
	case !s.plan.core.isBlank(text):
		problem = d.convert(s.plan, text, at)
	case s.plan.ignoresBlank(at):
		d.blank |= s.bit
	default:
		return false
	}
	if problem != nil {
		if f == nil || d.codec.options.Repeats != RejectConflicts {
			return false
		}
		d.failField(f, p.pos, problem)
	}
	d.take(s)
	return true
}

// ignoresBlank reports whether a blank is no error for the single value at at,
// and would leave it as it is.
func (p *plan) ignoresBlank(at reflectx.Addr) bool {
	writes := p.kind == kindOptional || p.kind != kindString && p.core.keepsBlank || p.kind == kindPointer && p.elem != p.core
	return !writes && p.kind != kindBool && !p.core.blankIsTrue && p.IsZero(at)
}
