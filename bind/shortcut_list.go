package bind

import (
	"strings"

	"github.com/qs/qs/internal/reflectx"
)

// beginList gives k's list room for all its items, of which the pair at offset
// is the first. It returns where that one goes.
func (d *decoder) beginList(k *spelling, offset int) reflectx.Addr {
	s, at := &d.scanner, d.dst.Field(k.offset)
	// One list may have room for all the pairs that remain, which is far quicker
	// to count. The spare room of a call is then still less than its pairs.
	room := 0
	if !d.guessed {
		room, d.guessed = 1+strings.Count(s.Query[offset:], "&"), true
	}
	if room == 0 || room > d.pairsLeft {
		for room = 0; offset < len(s.Query) && room < d.pairsLeft; offset = s.End(offset) + 1 {
			if s.Window(offset).Begins(&k.Key) && s.GoesOn(&k.Key, offset) {
				room++
			}
		}
	}
	items := k.plan.NewItems(&k.value.Type, at, room)
	*reflectx.As[reflectx.Slice](at) = reflectx.Slice{Data: items, Len: 1, Cap: room}
	return items
}

// takeOddItem sets the last item of k's list from any pair, unless that is bad,
// or a blank that has a bearing on the list.
func (d *decoder) takeOddItem(k *spelling, p pair) bool {
	list := reflectx.As[reflectx.Slice](d.dst.Field(k.offset))
	switch text, problem := d.text(k.value.core, p); {
	case problem != nil:
		return false
	case text != "":
		return d.convert(k.value, text, k.value.Item(list.Data, list.Len-1)) == nil
	case k.field == nil || k.field.checked:
		return false
	case k.plan.compact:
		list.Len--
		return true
	}
	return k.value.kind == kindString && k.value.keepsBlank
}

// takeDelimited sets a nil list from its first pair.
func (d *decoder) takeDelimited(s *slot, p pair) bool {
	list, at := s.plan, d.dst.Field(s.offset)
	if d.claimed&s.bit != 0 || !at.Deref().IsNil() || d.prepareSplit(list, &p) != nil {
		return false
	}
	w := newListWriter(list, at, strings.Count(p.value, string(list.delimiter))+1)
	if d.appendItems(&w, p) != nil || w.length == 0 {
		return false
	}
	w.commit(at)
	d.take(s, int(p.pos))
	return true
}
