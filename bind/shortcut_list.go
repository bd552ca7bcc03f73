package bind

import (
	"strings"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// takeList sets a nil list from the pair at offset and all later pairs with the
// same key. It returns where the run of those that follow directly ends, or -1
// if it leaves the pair to the general way.
func (d *decoder) takeList(f *field, offset, keyEnd int) (runEnd int) {
	s, list, at := &d.scanner, f.plan, d.dst.Field(f.offset)
	prefix := s.PrefixAt(offset, keyEnd+1)
	v, end := d.pairAt(offset, keyEnd)
	inRun := 1
	switch {
	case d.taken&f.bit != 0 && list.delimiter == 0 && s.Has(&prefix, int(d.first[f.index])):
		d.pairsLeft--
		return end
	case d.claimed&f.bit != 0 || !at.Deref().IsNil():
		return -1
	case list.delimiter != 0:
		// So short a query cannot hold too many items, so they need no counting.
		if len(s.Query) > d.codec.options.MaxPairs || !d.takeDelimited(list, v, at) {
			return -1
		}
		runEnd = end
	default:
		count := 1 + s.Count(&prefix, end)
		if count > d.pairsLeft {
			return -1
		}
		items := list.NewItems(&list.elem.Type, at, count)
		if runEnd, inRun = d.takeItems(list.elem, items, count, &prefix, offset); inRun == 0 {
			return -1
		}
		*reflectx.As[reflectx.Slice](at) = reflectx.Slice{Data: items, Len: count, Cap: count}
	}
	d.pairsLeft -= inRun
	d.take(f, int32(offset))
	return runEnd
}

// takeItems converts count pairs with a prefix. It returns the end and length of
// their first run, or a length of 0 if one is blank or bad.
func (d *decoder) takeItems(p *plan, items reflectx.Addr, count int, prefix *wire.Prefix, offset int) (runEnd, inRun int) {
	s := &d.scanner
	for i := range count {
		from := offset + len(prefix.Text)
		end := s.PlainEnd(from)
		text := s.Query[from:end]
		if !s.EndsPair(end) {
			end = s.End(end)
			text, _ = d.text(p.core, pair{value: s.Query[from:end], marks: wire.ValueCoded})
		}
		if at := p.Item(items, i); (p.span == 0 || !p.setNumber(at, scalar.Short(text))) && (text == "" || d.convert(p, text, at) != nil) {
			return 0, 0
		}
		if i == 0 || offset == runEnd+1 {
			runEnd, inRun = end, i+1
		}
		if offset = end + 1; i+1 < count && (!s.HasShort(prefix, offset) || len(prefix.Text) > 8 && !s.Has(prefix, offset)) {
			offset = s.Find(prefix, end)
		}
	}
	return runEnd, inRun
}

func (d *decoder) takeDelimited(list *plan, p pair, at reflectx.Addr) bool {
	if d.prepareSplit(list, &p) != nil {
		return false
	}
	w := newListWriter(list, at, strings.Count(p.value, string(list.delimiter))+1)
	if d.appendItems(&w, p) != nil || w.length == 0 {
		return false
	}
	w.commit(at)
	return true
}
