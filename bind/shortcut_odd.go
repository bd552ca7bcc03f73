package bind

import "github.com/qs/qs/internal/reflectx"

// takeOddValue deals with a value that fill could not set, once it had taken k's slot.
func (d *decoder) takeOddValue(k *spelling, offset int, reason *problem) (next int) {
	d.unpoint(k)
	if reason != unjudged {
		if !k.notesFaults() {
			return 0
		}
		d.failField(fieldFault{field: k.field, problem: reason, pos: int32(offset)})
		d.pairsLeft--
		return d.scanner.End(offset+k.Len) + 1
	}
	p, end := d.pairAt(k, offset)
	if isItem := k.shortcut == listShortcut; isItem && !d.takeOddItem(k, p) || !isItem && !d.takeSingle(&k.slot, k.field, p) {
		return 0
	}
	d.pairsLeft--
	return end + 1
}

// notesFaults reports whether a bad value for k can be reported without the general way.
func (k *spelling) notesFaults() bool { return k.shortcut == singleShortcut && k.field != nil }

func (d *decoder) pairAt(k *spelling, offset int) (p pair, end int) {
	from := offset + k.Len
	end, marks := d.scanner.ValueAt(from)
	d.expect(from)
	return pair{d.scanner.Text[from:end], int32(offset), marks}, end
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
		d.failField(fieldFault{field: f, problem: problem, pos: p.pos})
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

// takeBlank deals with an empty value for the slot or item of k at at, if that is to stay as it is.
func (f *filling) takeBlank(k *spelling, at reflectx.Addr) (reason *problem) {
	switch {
	case k.shortcut == listShortcut && k.field != nil && k.field.keepsBlankItems():
	case k.shortcut != listShortcut && k.plan.ignoresBlank(at):
		f.blank |= k.bit
	default:
		return unjudged
	}
	return nil
}
