package bind

import (
	"github.com/qs/qs/internal/wire"
)

// siblings is how a query spells the keys of one list or map. In "items[7][sku]=",
// the lead is "items[" and the closer "]".
type siblings struct {
	lead, closer wire.Key
	frame        int32
}

// expectSiblings notes how w spelled its latest segment, a label in frame at.
func (d *decoder) expectSiblings(o *outline, at int32, w *walk, label string) {
	d.scanner.Take(&o.siblings.lead, w.start, w.from)
	d.scanner.Take(&o.siblings.closer, w.from+len(label), w.next)
	o.siblings.frame = at
}

// sketchSibling is sketch for a key that differs from an earlier one only in its
// last label, and in how it ends within a row.
func (d *decoder) sketchSibling(o *outline, offset int) (l *leaf, from int) {
	s, like := &d.scanner, &o.siblings
	if !s.Has(&like.lead, offset) {
		return nil, 0
	}
	f, start := &o.frames[like.frame], offset+like.lead.Len
	if f.container.kind == kindMap {
		end := s.NameEnd(start)
		if from = end + like.closer.Len; end == start || !s.Window(end).Begins(&like.closer) || s.At(from) != '=' {
			return nil, 0
		}
		return o.addEntry(like.frame, s.Text[start:end]), from + 1
	}

	label, end := numberAt(s, start)
	if end == start || !s.Window(end).Begins(&like.closer) {
		return nil, 0
	}
	from = end + like.closer.Len
	row := f.container.elem.core
	if row.shape == shapeSingle {
		if s.At(from) != '=' {
			return nil, 0
		}
		return o.addItem(like.frame, label), from + 1
	}
	k := d.endingAt(o, row, from)
	if k == nil {
		return nil, 0
	}
	at := o.rowAt(like.frame, label)
	if at == 0 {
		return nil, 0
	}
	return d.sketchEnding(o, at, k), from + k.Len
}
