package bind

import "github.com/qs/qs/internal/reflectx"

// takeOddValue deals with a value that fill could not set, once it had taken k's slot.
func (d *decoder) takeOddValue(k *spelling, offset int, reason *problem) (next int) {
	d.unpoint(k)
	if k.shortcut == singleShortcut && k.field != nil && reason != unjudged {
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
