package bind

import (
	"strings"

	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/scalar"
)

// sketchRun files the pair at offset, and those after it for as long as their
// keys begin alike. It returns the offset of the first that it did not file.
func (d *decoder) sketchRun(offset int) (next int) {
	s, o := &d.scanner, d.needOutline()
	// Usual keys make far fewer frames. Deep ones must not cost memory both here and in the tree.
	most := min(8+len(s.Query)/8, d.codec.maxContainers/2)
	for start := offset; len(o.frames) <= most && d.pairsLeft > 0 && offset < len(s.Query) && d.stop == nil; {
		l, from := d.sketchSibling(o, offset)
		if l == nil {
			at := o.resume(s.Query[offset:])
			if at == 0 && offset > start {
				break
			}
			if l, from = d.sketch(o, at, offset); from == unknownKey {
				offset = d.dropPair(offset)
				continue
			} else if l == nil {
				break
			}
		}
		value := s.Window(from)
		n := value.Plain()
		end := from + n
		if value.At(n) != '&' {
			end, l.marks = s.ValueAt(end)
		}
		if l.marks != 0 || d.borrowed {
			d.deferredText += end - from + len(l.label)
		}
		l.value, l.pos, offset = s.Query[from:end], int32(offset), end+1
		d.pairsLeft--
	}
	return offset
}

// sketchValues files the values of a key of url.Values.
func (d *decoder) sketchValues(key string, texts []string) bool {
	if len(texts) > d.pairsLeft || len(key) > d.bytesLeft {
		return false
	}
	d.scanner.ScanKey(key)
	o := d.needOutline()
	for i, text := range texts {
		if len(o.frames) > d.codec.maxContainers/2 || d.syntax.Coded(text) {
			return false
		}
		l, from := d.sketchSibling(o, 0)
		if l == nil {
			if l, from = d.sketch(o, o.resume(key), 0); l == nil {
				d.passOver(key)
				return from == unknownKey && strings.IndexByte(key, '=') < 0
			}
		}
		// Two spellings that append to one list would do so in the map's order.
		f := &o.frames[l.frame]
		l.value, o.spoiled = text, o.spoiled || from <= len(key) || f.appended && int(l.slot) != i || f.container.entries == stringsValues
	}
	return true
}

// resume returns the deepest frame that key shares with the one before it.
func (o *outline) resume(key string) (at int32) {
	for at = o.latest; at != 0 && !strings.HasPrefix(key, o.frames[at].prefix); {
		at = o.frames[at].parent
	}
	return at
}

// unknownKey stands for where the value begins, if the key is unknown and may be dropped.
const unknownKey = -1

// sketch follows the key at offset on from frame at. It returns the new leaf
// that the key names and where its value begins, or nil.
func (d *decoder) sketch(o *outline, at int32, offset int) (l *leaf, from int) {
	s := &d.scanner
	f := &o.frames[at]
	w := walk{start: offset, next: offset + len(f.prefix) - 1, depth: f.depth}
	if at == 0 {
		w.next = offset
	}
	for {
		var inner int32
		switch o.latest = at; {
		case f.container.kind == kindSlice:
			l, inner = d.sketchItem(o, at, &w)
		case f.container.kind == kindMap:
			l = d.sketchEntry(o, at, &w)
		case at == 0:
			l, inner = d.sketchField(o, at, &w)
		default:
			if k := d.endingAt(o, f.container, w.next); k != nil {
				l, w.next = d.sketchEnding(o, at, k), w.next+k.Len-1
			} else {
				l, inner = d.sketchField(o, at, &w)
			}
		}
		if l != nil {
			return l, w.next + 1
		} else if inner == 0 {
			break
		}
		at, f = inner, &o.frames[inner]
		f.prefix, f.depth = s.Query[offset:w.next+1], w.depth
	}
	if w.unknown {
		return nil, unknownKey
	}
	return nil, 0
}

// endingAt returns the spelling with which the key ends from offset i on, in struct p, or nil.
func (d *decoder) endingAt(o *outline, p *plan, i int) *spelling {
	if k := o.expected; k.owner == p && d.values == nil && d.scanner.Window(i).Begins(&k.Key) && d.scanner.GoesOn(&k.Key, i) {
		return k
	}
	return p.endings.At(&d.scanner, i)
}

// sketchEnding files a key that ends with k, past the struct in frame at.
func (d *decoder) sketchEnding(o *outline, at int32, k *spelling) *leaf {
	switch f := &o.frames[at]; {
	case int(f.depth+k.depth) > d.codec.options.MaxDepth || k.shortcut == delimitedShortcut:
	case k.shortcut == listShortcut:
		o.expected = k
		return o.appendItem(o.frameIn(at, &k.slot))
	case f.named&k.bit == 0:
		f.named, o.expected = f.named|k.bit, k.next
		return o.addLeaf(at, int32(k.index))
	}
	return nil
}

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
	return s.Query[from:end], w.last || mark == '.' || mark == '['
}

// sketchField follows names from the struct in frame at to the frame of a list,
// a map or a pointer. Only a wildcard leads to a leaf instead.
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
	case f.appended:
		return nil, 0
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

func (o *outline) addEntry(at int32, label string) *leaf {
	o.frames[at].count++
	l := o.addLeaf(at, 0)
	l.label = label
	return l
}
