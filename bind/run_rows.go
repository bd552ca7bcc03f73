package bind

import (
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// A rowReader goes through a run of rows.
type rowReader struct {
	run
	lastDigit int // where the label ends in the key of the row, or 0
	label     uint64

	faults     [4]fieldFault // reported once the run is taken
	faultCount int
}

// note reports whether it can keep the problem of the pair at offset.
func (r *rowReader) note(k *spelling, offset int, problem *problem) bool {
	if problem == unjudged || problem == unspelled || problem == unopened || !k.notesFaults() || r.faultCount == len(r.faults) {
		return false
	}
	r.faults[r.faultCount] = fieldFault{field: k.field, problem: problem, row: int32(r.label), pos: int32(offset)}
	r.faultCount++
	return true
}

// takeRows sets list f, which is nil and at at, if its rows come one by one, with numbers that count up.
func (d *queryDecoder) takeRows(r *run, f *field, at reflectx.Addr, offset int) (next int) {
	s, p := &d.scanner, f.plan
	first, _ := numberAt(s, offset+r.lead.Len)
	last, _ := numberAt(s, r.last+r.lead.Len)
	if first > 1 || last-first >= uint64(r.pairs) || p.elem.core.deepest+2 > d.codec.options.MaxDepth {
		return 0
	}
	rows, count := rowReader{run: *r}, int(last-first)+1
	d.keys, d.expected = &p.elem.core.endings, noSpelling
	items := p.NewItems(&p.elem.Type, at, count)
	for i := range count {
		switch rows.label = first + uint64(i); {
		case offset > r.last || !rows.begin(s, &d.row, offset):
			return 0
		case p.elem.shape == shapeSingle:
			offset = d.takeItem(f, p.elem.Item(items, i), offset)
		default:
			offset = d.takeRow(&rows, p.elem, p.elem.Item(items, i), offset)
		}
		if offset == 0 {
			return 0
		}
	}
	// A fault names its row's index, which only a later row 0 could change.
	if offset <= r.last || rows.faultCount > 0 && first > 0 {
		return 0
	}
	for _, fault := range rows.faults[:rows.faultCount] {
		fault.list = f
		d.failField(fault)
	}
	at.SetItems(items, count)
	if p.elem.shape != shapeSingle {
		d.containers += count
	}
	return offset
}

// numberAt reads up to eight digits at offset i. Without any, n is scalar.NotShort.
func numberAt(s *wire.Scanner, i int) (n uint64, end int) {
	word := s.Word(i)
	digits := scalar.CountDigits(word)
	if digits == 0 {
		return scalar.NotShort, i
	}
	return scalar.Digits(word, digits), i + digits
}

// begin reports whether the key at offset is in the row that is due, and notes how it spells that.
func (r *rowReader) begin(s *wire.Scanner, row *wire.Key, offset int) bool {
	if r.lastDigit > 0 && row.CountUp(r.lastDigit) {
		return true // and if it is not, takeRow finds no pair
	} else if !s.Has(&r.lead, offset) {
		return false
	}
	n, end := numberAt(s, offset+r.lead.Len)
	r.lastDigit = end - 1 - offset
	if end = r.pastLabel(s, end); n != r.label || end == 0 || end >= len(s.Text) {
		return false
	}
	s.Take(row, offset, end+1)
	return row.Len <= len(wire.Window{})
}

// takeItem is takeRow for a list f of single values.
func (d *queryDecoder) takeItem(f *field, item reflectx.Addr, offset int) (next int) {
	from := offset + d.row.Len
	if w := d.scanner.Window(offset); !w.Begins(&d.row) || !w.Ends(&d.row) || d.scanner.At(from-1) != '=' {
		return 0
	}
	if end, reason := d.setAny(f.plan.elem, item, from, from); reason == nil || end == from && f.keepsBlankItems() {
		return end + 1
	}
	return 0
}

// takeRow fills struct p at row, or the one that p points to, from the pairs of the row that begins at offset.
// It returns the offset after them, or 0.
func (d *queryDecoder) takeRow(r *rowReader, p *plan, row reflectx.Addr, offset int) (next int) {
	if p.kind == kindPointer {
		p, row = p.elem, p.newTarget(row)
	}
	d.dst, d.claimed, d.taken, d.blank = row, 0, 0, 0
	for {
		var reason *problem
		if offset, reason = d.fill(offset); reason == nil {
			break
		}
		k := d.expected
		if !r.note(k, offset, reason) {
			return 0
		}
		d.unpoint(k)
		d.expected, offset = k.next, d.scanner.End(offset)+1
	}
	if d.taken == 0 || p.unfinished != nil && !d.tryComplete(p, row, d.taken, d.blank) {
		return 0
	}
	return offset
}
