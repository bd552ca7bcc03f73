package bind

import (
	"strings"

	"github.com/qs/qs/internal/reflectx"
)

// beginList gives k's list at at room for its items. The first one's pair begins
// at offset, and its value at from. It returns where that one goes.
func (d *decoder) beginList(k *spelling, at reflectx.Addr, offset, from int) reflectx.Addr {
	room := max(min(d.countItems(k, offset, from), d.pairsLeft), 1)
	items := k.plan.NewItems(&k.value.Type, at, room)
	*reflectx.As[reflectx.Slice](at) = reflectx.Slice{Data: items, Len: 1, Cap: room}
	return items
}

// countItems returns about how many items k's list has, from the pair at offset on.
func (d *decoder) countItems(k *spelling, offset, from int) int {
	s, inRow := &d.scanner, from-offset > k.Len
	switch rest := s.Text[offset:]; {
	case inRow:
	case len(rest) <= 96:
		return 1 + s.Count(&k.Key, from)
	case len(rest) > 128 && !d.guessed && !d.grown && s.Window(min(s.End(offset+len(rest)/2)+1, len(s.Text))).Begins(&k.Key):
		// A list that fills the query to its middle gets room for all the pairs, which
		// are far quicker to count. Only one does, so spare room stays below their number.
		d.guessed = true
		return 1 + strings.Count(rest, "&")
	}
	// Most clients send a list in one piece, so a long search for more is not worth much.
	more, end := s.CountRun(s.Text[offset:from], from)
	if more == 0 && !inRow {
		more = s.Count(&k.Key, end)
	}
	return 1 + more
}

// growList makes room in k's list for the item at offset, which was not counted. It
// fails after a guess, since the two together could leave more spare room than there are pairs.
func (d *queryDecoder) growList(k *spelling, list *reflectx.Slice, offset int) (ok bool) {
	if d.grown = true; d.guessed {
		return false
	}
	d.storeBatch(offset)
	k.plan.Value(reflectx.AddrOf(list)).Grow(1)
	list.Cap = min(list.Cap, 2*list.Len+1) // Grow rounds up
	return true
}

// takeOddItem sets the last item of k's list from a blank, unless that has a bearing on the list.
func (d *decoder) takeOddItem(k *spelling, p pair) bool {
	list := reflectx.As[reflectx.Slice](k.in(d.dst))
	switch text, problem := d.keptText(k.value.core, p); {
	case problem != nil:
		return false
	case text != "":
		return d.convert(k.value, text, k.value.Item(list.Data, list.Len-1)) == nil
	case k.field == nil || k.field.checked || !k.plan.compact:
		return false
	}
	list.Len--
	return true
}

// keepsBlankItems reports whether a blank is an item like any other for list f.
func (f *field) keepsBlankItems() bool {
	return f.plan.elem.kind == kindString && f.plan.elem.keepsBlank && !f.plan.compact && !f.checked
}

// takeDelimited sets a nil list from its first pair.
func (d *decoder) takeDelimited(s *slot, p pair) bool {
	list, at := s.plan, d.vacant(s)
	if at.IsNil() || d.prepareSplit(list, &p) != nil {
		return false
	}
	w := newListWriter(list, at, strings.Count(p.value, string(list.delimiter))+1)
	if d.appendItems(&w, p) != nil || w.length == 0 {
		return false
	}
	w.commit(at)
	d.take(s)
	return true
}
