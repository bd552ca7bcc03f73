package bind

import (
	"strings"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// A rowRun reads a list of structs that is sent as most are: all in one run of
// pairs, row after row, with numbers that count up. The last pair then tells its
// length, so the rows can be written straight to their places.
type rowRun struct {
	lead     wire.Key // "items["
	row      wire.Key // "items[7]", and one byte more
	brackets bool
	end      int       // just past the start of the last pair
	pairs    int       // how many there are
	expected *spelling // how the next key is likely to end
}

// rowsAt returns the list of structs whose name, in the key at offset, ends at nameEnd, or nil.
func (d *decoder) rowsAt(offset, nameEnd int) *name {
	// A wildcard could take some keys that begin with the name.
	if d.plan.hasWildcard {
		return nil
	}
	n, _ := d.plan.names.Find(d.scanner.Query[offset:nameEnd])
	if n == nil || !n.outlined || n.via != nil || n.plan.kind != kindSlice || n.plan.elem.shape != shapeStruct {
		return nil
	}
	return n
}

// takeRows sets list n from the pairs at offset, and returns the offset after
// them. At any doubt it returns 0, and has changed nothing.
func (d *decoder) takeRows(n *name, offset, nameEnd int) (next int) {
	s, list := &d.scanner, d.vacant(&n.slot)
	opener, labelAt := s.Mark(nameEnd)
	if list.IsNil() || opener != '[' && opener != '.' {
		return 0
	}
	run := rowRun{brackets: opener == '[', expected: noSpelling}
	s.Take(&run.lead, offset, labelAt)
	lastPair := s.Last(&run.lead, offset)
	first, _ := numberAt(s, labelAt)
	last, _ := numberAt(s, lastPair+run.lead.Len)
	run.end, run.pairs = lastPair+1, 1+strings.Count(s.Query[offset:lastPair], "&")
	if first > 1 || last-first >= uint64(run.pairs) || run.pairs > d.pairsLeft {
		return 0
	}

	d.out.Expect = d.deferredText + len(s.Query) - offset - run.pairs*(run.lead.Len+len("0.a="))
	count, item := int(last-first)+1, n.plan.elem
	items := n.plan.NewItems(&item.Type, list, count)
	for i := range count {
		at := item.Item(items, i)
		if item.kind == kindPointer {
			at.PointTo(item.elem.New())
			at = at.Deref()
		}
		if offset >= run.end || !run.begin(s, offset, first+uint64(i)) {
			return 0
		} else if offset = d.takeRow(&run, item.core, at, offset); offset == 0 {
			return 0
		}
	}
	if offset < run.end {
		return 0
	}
	*reflectx.As[reflectx.Slice](list) = reflectx.Slice{Data: items, Len: count, Cap: count}
	d.take(&n.slot)
	d.pairsLeft, d.containers = d.pairsLeft-run.pairs, d.containers+1+count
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

// begin reports whether the key at offset is in the row with a label, and notes how it spells that.
func (run *rowRun) begin(s *wire.Scanner, offset int, label uint64) bool {
	if !s.Window(offset).Begins(&run.lead) || !s.GoesOn(&run.lead, offset) {
		return false
	}
	n, end := numberAt(s, offset+run.lead.Len)
	closer := byte(']')
	if run.brackets {
		closer, end = s.Mark(end)
	}
	if n != label || closer != ']' || end >= len(s.Query) {
		return false
	}
	s.Take(&run.row, offset, end+1)
	return true
}

// takeRow fills struct p at at from the pairs of the row that begins at offset.
// It returns the offset after them, or 0.
func (d *decoder) takeRow(run *rowRun, p *plan, row reflectx.Addr, offset int) (next int) {
	s := &d.scanner
	var named, blank uint64
	for {
		from := offset + run.row.Len - 1
		k := run.expected
		if !s.Window(from).Begins(&k.Key) || k.Len > 16 && !s.GoesOn(&k.Key, from) {
			if k = p.endings.At(s, from); k == nil {
				return 0
			}
		}
		if k.shortcut == delimitedShortcut || named&k.bit != 0 || int(k.depth)+2 > d.codec.options.MaxDepth {
			return 0
		}
		run.expected, named, from = k.next, named|k.bit, from+k.Len

		value, at := s.Window(from), k.in(row)
		n := value.Plain()
		end, marks := from+n, wire.Marks(0)
		if value.At(n) != '&' {
			end, marks = s.ValueAt(end)
		}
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
		case !d.setFresh(k.plan, pair{value: text, marks: marks}, at):
			return 0
		}

		if offset = end + 1; offset >= run.end || !s.Window(offset).Begins(&run.row) || run.row.Len > 16 && !s.GoesOn(&run.row, offset) {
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
		if !d.setFresh(k.value, pair{value: s.Query[from:end], marks: marks}, k.value.Item(items, i)) {
			return 0
		}
		from = end + 1 + len(key)
	}
	*reflectx.As[reflectx.Slice](at) = reflectx.Slice{Data: items, Len: count, Cap: count}
	return end
}

// setFresh sets a single value from a pair, unless that is blank or bad.
func (d *decoder) setFresh(p *plan, v pair, at reflectx.Addr) bool {
	text := v.value
	if v.marks != 0 || d.borrowed && !p.core.isPlainNumber() {
		var problem *problem
		if text, problem = d.keptText(p.core, v); problem != nil {
			return false
		}
	}
	return text != "" && d.convert(p, text, at) == nil
}
