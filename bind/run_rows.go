package bind

import (
	"strings"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// A rowReader goes through a run of rows.
type rowReader struct {
	run
	row      wire.Key  // "items[7]", and one byte more
	expected *spelling // how the next key is likely to end
	label    uint64

	faults     [4]rowFault // reported once the run is taken
	faultCount int
}

type rowFault struct {
	field    *field
	problem  *problem
	row, pos int32
}

// note reports whether it can keep the problem of the pair at offset.
func (r *rowReader) note(k *spelling, offset int, problem *problem) bool {
	if problem == unjudged || k.field == nil || k.shortcut != singleShortcut || r.faultCount == len(r.faults) {
		return false
	}
	r.faults[r.faultCount] = rowFault{k.field, problem, int32(r.label), int32(offset)}
	r.faultCount++
	return true
}

// takeRows sets list f, which is nil and at at, if its rows come one by one, with numbers that count up.
func (d *decoder) takeRows(r *run, f *field, at reflectx.Addr, offset int) (next int) {
	s, p := &d.scanner, f.plan
	first, _ := numberAt(s, offset+r.lead.Len)
	last, _ := numberAt(s, r.last+r.lead.Len)
	if first > 1 || last-first >= uint64(r.pairs) {
		return 0
	}
	rows, count := rowReader{run: *r, expected: noSpelling}, int(last-first)+1
	items := p.NewItems(&p.elem.Type, at, count)
	for i := range count {
		row := p.elem.Item(items, i)
		if p.elem.kind == kindPointer {
			row = p.elem.newTarget(row)
		}
		if rows.label = first + uint64(i); offset > r.last || !rows.begin(s, offset) {
			return 0
		} else if offset = d.takeRow(&rows, p.elem.core, row, offset); offset == 0 {
			return 0
		}
	}
	// A fault names its row's index, which only a later row 0 could change.
	if offset <= r.last || rows.faultCount > 0 && first > 0 {
		return 0
	}
	for _, fault := range rows.faults[:rows.faultCount] {
		d.failInRow(f, fault)
	}
	at.SetItems(items, count)
	d.containers += count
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
func (r *rowReader) begin(s *wire.Scanner, offset int) bool {
	if !s.Has(&r.lead, offset) {
		return false
	}
	n, end := numberAt(s, offset+r.lead.Len)
	if end = r.pastLabel(s, end); n != r.label || end == 0 || end >= len(s.Query) {
		return false
	}
	s.Take(&r.row, offset, end+1)
	return true
}

// takeRow fills struct p at row from the pairs of the row that begins at offset.
// It returns the offset after them, or 0.
func (d *decoder) takeRow(r *rowReader, p *plan, row reflectx.Addr, offset int) (next int) {
	s := &d.scanner
	var named, blank uint64
	for {
		from := offset + r.row.Len - 1
		k := r.expected
		if !s.Window(from).Begins(&k.Key) || !k.IsShort() && !s.GoesOn(&k.Key, from) {
			if k = p.endings.At(s, from); k == nil {
				return 0
			}
		}
		if k.shortcut == delimitedShortcut || named&k.bit != 0 || int(k.depth)+2 > d.codec.options.MaxDepth {
			return 0
		}
		r.expected, named, from = k.next, named|k.bit, from+k.Len

		end, marks := s.ValueAt(from)
		at := k.in(row)
		switch text := s.Query[from:end]; {
		case k.shortcut == listShortcut:
			if end = d.takeRowList(k, at, s.Query[offset:from], from); end == 0 {
				return 0
			}
		case text == "":
			if blank |= k.bit; !k.plan.ignoresBlank(at) {
				return 0
			}
		case marks == 0 && k.plan.action == kindString && !d.borrowed:
			*reflectx.As[string](at) = text
		default:
			if problem := d.setFresh(k.plan, pair{value: text, marks: marks}, at); problem != nil && !r.note(k, offset, problem) {
				return 0
			}
		}

		if offset = end + 1; offset > r.last || !s.Window(offset).Begins(&r.row) || !r.row.IsShort() && !s.GoesOn(&r.row, offset) {
			break
		}
	}
	if p.unfinished != nil && !d.tryComplete(p, row, named, blank) {
		return 0
	}
	return offset
}

// takeRowList sets a list in a row from the pairs in succession that begin with
// key. The first one's value is at from. It returns where the last one ends, or 0.
func (d *decoder) takeRowList(k *spelling, at reflectx.Addr, key string, from int) (end int) {
	s, count := &d.scanner, 1
	for end = s.End(from); end < len(s.Query) && strings.HasPrefix(s.Query[end+1:], key); end = s.End(end + 1) {
		count++
	}
	items := k.plan.NewItems(&k.value.Type, at, count)
	for i := range count {
		end, marks := s.ValueAt(from)
		if d.setFresh(k.value, pair{value: s.Query[from:end], marks: marks}, k.value.Item(items, i)) != nil {
			return 0
		}
		from = end + 1 + len(key)
	}
	at.SetItems(items, count)
	return end
}
