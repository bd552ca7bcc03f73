package bind

import (
	"strings"

	"github.com/qs/qs/internal/names"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// sketchRun files the pairs from offset on for as long as it can. It returns
// where the last of them ends, or -1.
func (d *decoder) sketchRun(offset int) (end int) {
	s, o := &d.scanner, d.needOutline()
	// Usual keys make far fewer frames. Deep ones must not cost memory both here and in the tree.
	most := min(8+len(s.Query)/8, d.codec.maxContainers/2)
	for end = -1; len(o.frames) <= most && d.pairsLeft > 0 && offset < len(s.Query); offset = end + 1 {
		l, keyEnd := o.sketchInRow(s, offset)
		if l == nil {
			if l, keyEnd = d.sketch(o, s, offset); l == nil {
				break
			}
		}
		if end = s.PlainEnd(keyEnd + 1); !s.EndsPair(end) {
			end, l.marks = s.End(end), wire.ValueCoded
			d.deferredText += end - keyEnd
		}
		l.value, l.pos = s.Query[keyEnd+1:end], int32(offset)
		d.pairsLeft--
	}
	return end
}

// A rowPattern is how a query spells the keys of one list of structs. In
// "items[7][sku]=", its texts are "items[", "][" and "]=".
type rowPattern struct {
	start, middle, finish wire.Prefix
	list                  int32 // the frame, or 0 if there is no pattern
	row                   *plan
	whole                 bool // a key has a string of its own, and no '='
}

// sketchInRow is sketch for a key that fits the pattern of an earlier one.
func (o *outline) sketchInRow(s *wire.Scanner, offset int) (_ *leaf, keyEnd int) {
	rows := &o.rows
	if rows.list == 0 || !s.HasShort(&rows.start, offset) || len(rows.start.Text) > 8 && !s.Has(&rows.start, offset) {
		return nil, 0
	}
	i := offset + len(rows.start.Text)
	label, digits := s.Number(i)
	if i += digits; digits == 0 || !s.HasShort(&rows.middle, i) {
		return nil, 0
	}
	i += len(rows.middle.Text)
	end, head, tail := s.Segment(i)
	n := rows.row.core.quick.Find(head, tail)
	if n == nil || !n.outlined || n.plan.shape != shapeSingle || end-i > names.MaxQuick || !s.HasShort(&rows.finish, end) {
		return nil, 0
	}
	if keyEnd = end + len(rows.finish.Text); rows.whole && keyEnd != len(s.Query) {
		return nil, 0
	}
	row := o.frames[rows.list].latest
	if o.frames[row].slot != label {
		row = o.frameAt(rows.list, label, rows.row)
	}
	return o.addLeaf(row, int32(n.index), ""), keyEnd - len("=")
}

// sketchValues files a key of url.Values that has one value.
func (d *decoder) sketchValues(key string, texts []string) bool {
	if !d.plan.hasOutlines || d.outline != nil && len(d.outline.frames) > d.codec.maxContainers/2 || len(texts) > 1 || d.syntax.Coded(texts[0]) {
		return false
	}
	var s wire.Scanner
	d.syntax.Scan(&s, key)
	o := d.needOutline()
	l, _ := o.sketchInRow(&s, 0)
	if l == nil {
		if l, _ = d.sketch(o, &s, 0); l == nil {
			return false
		}
	}
	// Two spellings that append to one list would do so in the map's order.
	l.value, d.spoiled = texts[0], d.spoiled || l.slot > 0 && o.frames[l.frame].appended
	return true
}

// sketch follows the key at offset, and returns the new leaf that it names, or nil.
func (d *decoder) sketch(o *outline, s *wire.Scanner, offset int) (_ *leaf, keyEnd int) {
	i, at, opener := offset, int32(0), byte('.')
	if o.prefix != "" && strings.HasPrefix(s.Query[offset:], o.prefix) {
		i, at, opener = i+len(o.prefix), o.resume, o.opener
	}
	var labelStart, labelEnd int // of the row's label, if this key has just passed one
	for frames := len(o.frames); ; {
		f := &o.frames[at]
		end, head, tail := s.Segment(i)
		next, nextOpener := end+1, s.At(end)
		if opener == '[' && nextOpener == ']' && s.At(next) == '=' && d.values == nil {
			next, nextOpener = next+1, '=' // the usual ending spares a call
		} else {
			next, nextOpener = d.pastSegment(s, end, opener)
		}

		slot, inner := int32(-1), f.container.elem
		switch kind := f.container.kind; {
		case nextOpener == 0 || int(f.depth) >= d.codec.options.MaxDepth:
		case kind == kindStruct:
			n := f.container.quick.Find(head, tail)
			if n == nil || end-i > names.MaxQuick {
				n, _ = f.container.names.Find(s.Query[i:end])
			}
			if n != nil && n.outlined && (at > 0 || d.maySketch(n.field)) {
				slot, inner = int32(n.index), n.plan
			}
		case kind == kindSlice:
			slot = f.itemSlot(s.Query[i:end], opener == '[' && inner.shape == shapeSingle)
		case end > i:
			slot = f.count
		}

		if slot >= 0 && inner.shape == shapeSingle && nextOpener == '=' {
			if labelEnd > 0 && f.container.kind == kindStruct {
				finish := s.PrefixAt(end, min(next, len(s.Query)))
				o.rows = rowPattern{s.PrefixAt(offset, labelStart), s.PrefixAt(labelEnd, i), finish, f.parent, f.plan, d.values != nil}
			}
			return o.addLeaf(at, slot, s.Query[i:end]), next - 1
		}
		if slot < 0 || inner.shape == shapeSingle || nextOpener == '=' && !inner.holdsSingles() {
			// A key that turns out to be unknown must create nothing on its way.
			d.spoiled = d.spoiled || len(o.frames) > frames
			return nil, 0
		}
		if labelStart, labelEnd = i, 0; f.container.kind == kindSlice {
			labelEnd = end
		}
		if at = o.frameAt(at, slot, inner); nextOpener == '=' {
			if slot = o.frames[at].itemSlot("", true); slot < 0 {
				return nil, 0
			}
			return o.addLeaf(at, slot, ""), next - 1
		}
		i, opener = next, nextOpener
		o.prefix, o.resume, o.opener = s.Query[offset:i], at, opener
	}
}

// pastSegment reads the closer of the segment that ends at i, and what follows:
// an opener, '=' for the end of the key, or else 0.
func (d *decoder) pastSegment(s *wire.Scanner, i int, opener byte) (next int, mark byte) {
	for closing := opener == '['; ; closing = false {
		switch mark = s.At(i); {
		case d.values != nil && i >= len(s.Query):
			mark = '=' // a key of url.Values ends with its string
		case d.values != nil && mark == '=':
			return 0, 0
		case d.values == nil && mark == '%' && s.At(i+1) == '5':
			i, mark = i+2, escapedBrackets[s.At(i+2)]
		}
		if i++; !closing && (mark == '=' || mark == '.' || mark == '[') {
			return i, mark
		} else if !closing || mark != ']' {
			return 0, 0
		}
	}
}

// escapedBrackets has the brackets by the last digit of their escapes.
var escapedBrackets = [256]byte{'B': '[', 'b': '[', 'D': ']', 'd': ']'}

// itemSlot returns the slot of a list's item by its label, or -1.
func (f *frame) itemSlot(label string, mayAppend bool) int32 {
	if number := scalar.Short(label); number <= maxLimit && !f.appended {
		return int32(number)
	}
	if label != "" || !mayAppend || f.count > 0 && !f.appended {
		return -1
	}
	f.appended = true
	return f.count
}

// maySketch reports whether f, a field of the root, is in the outline or can now join it.
func (d *decoder) maySketch(f *field) bool {
	if d.claimed&f.bit == 0 && f.plan.shape != shapeSingle && f.plan.IsZero(d.dst.Field(f.offset)) {
		d.sketched |= f.bit
		d.claimed |= f.bit
	}
	return d.sketched&f.bit != 0
}
