package bind

import "github.com/qs/qs/internal/reflectx"

// readOddValue deals with a value for k's slot that is blank or oddly escaped.
func (d *decoder) readOddValue(k *spelling, offset int) (next int) {
	p, end := d.pairAt(k, offset)
	if isItem := k.shortcut == listShortcut; isItem && !d.takeOddItem(k, p) || !isItem && !d.takeSingle(&k.slot, k.field, p) {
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
