package bind

import (
	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/scalar"
)

// A walk is how far a key has been read.
type walk struct {
	start   int // of the key
	from    int // of the latest segment
	next    int // the offset of the next segment's opener, or of the key's end
	depth   int32
	last    bool // no segment is left
	closed  bool // the latest one was in brackets
	unknown bool
}

// segment reads the next segment of w, if it is plain. A whole key begins with
// no opener, and the key of a map may hold dots.
func (d *decoder) segment(w *walk, dotted bool) (text string, ok bool) {
	s := &d.scanner
	opener, from := byte('.'), w.next
	if w.depth > 0 {
		opener, from = s.Mark(w.next)
	}
	if w.depth++; opener != '.' && opener != '[' || int(w.depth) > d.codec.options.MaxDepth {
		return "", false
	}
	end := s.NameEnd(from)
	for dotted && s.At(end) == '.' {
		end = s.NameEnd(end + 1)
	}
	mark, next := s.Mark(end)
	if w.next, w.closed = end, opener == '['; w.closed {
		if mark != ']' {
			return "", false
		}
		w.next = next
		mark, _ = s.Mark(next)
	}
	w.from, w.last = from, mark == '='
	return s.Text[from:end], w.last || mark == '.' || mark == '['
}

// sketchField follows names from the struct in frame at to the frame of a list,
// a map, or a struct that is not in the layout. Only a wildcard leads to a leaf instead.
func (d *decoder) sketchField(o *outline, at int32, w *walk) (l *leaf, inner int32) {
	owner := o.frames[at].container
	for holder, base := owner, 0; ; {
		text, ok := d.segment(w, false)
		if !ok || text == "" {
			return nil, 0
		}
		n, _ := holder.names.Find(text)
		switch {
		case n == nil && w.depth == 1 && w.last && holder.wildcards != nil:
			return d.sketchWildcard(o, text), 0
		case n == nil:
			w.unknown = holder.literals == nil && d.drops
			return nil, 0
		case !n.outlined || w.last:
			return nil, 0
		}
		for _, pointer := range n.via {
			base += pointer.base
		}
		if n.inner == 0 {
			if s := &owner.slots[base+n.index]; at != 0 || d.maySketch(s) {
				return nil, o.frameIn(at, s)
			}
			return nil, 0
		}
		holder, base = n.plan.core, base+n.base
	}
}

// maySketch reports whether a slot of the root is in the outline or can now join it.
func (d *decoder) maySketch(s *slot) bool {
	if !d.vacant(s).IsNil() {
		d.sketched |= s.bit
		d.claimed |= s.bit
	}
	return d.sketched&s.bit != 0
}

// sketchWildcard files a plain key that is the name of no field of the root.
func (d *decoder) sketchWildcard(o *outline, key string) *leaf {
	for _, w := range d.plan.wildcards {
		star, rest, matches := w.match(key, !d.codec.options.ExactCase)
		switch {
		case !matches:
		case !w.outlined || rest.Opener != keypath.End || !d.maySketch(&w.slot):
			return nil
		case w.plan.kind == kindMap:
			return o.addEntry(o.frameIn(0, &w.slot), star)
		default:
			return o.addItem(o.frameIn(0, &w.slot), scalar.Short(star))
		}
	}
	return nil
}

// sketchItem follows a label from the list in frame at.
func (d *decoder) sketchItem(o *outline, at int32, w *walk) (l *leaf, inner int32) {
	f := &o.frames[at]
	label, ok := d.segment(w, false)
	switch isSingle := f.container.elem.shape == shapeSingle; {
	case !ok || w.last != isSingle:
		return nil, 0
	case !isSingle:
		if f.container.elem.shape == shapeStruct {
			d.expectSiblings(o, at, w, label)
		}
		return nil, o.rowAt(at, scalar.Short(label))
	case label == "" && w.closed:
		return o.appendItem(at), 0
	}
	d.expectSiblings(o, at, w, label)
	return o.addItem(at, scalar.Short(label)), 0
}

// sketchEntry files a key of the map in frame at.
func (d *decoder) sketchEntry(o *outline, at int32, w *walk) *leaf {
	p := o.frames[at].container
	// After a dot, the end of a list's key may be an index.
	label, ok := d.segment(w, p.elem.shape == shapeSingle)
	if !ok || !w.last || label == "" {
		return nil
	}
	d.expectSiblings(o, at, w, label)
	return o.addEntry(at, label)
}
