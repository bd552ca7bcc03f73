package bind

import (
	"strings"
)

// sketchPairs files the pair at offset, and those after it for as long as their
// keys begin alike. It returns the offset of the first that it did not file.
func (d *decoder) sketchPairs(offset int) (next int) {
	s, o := &d.scanner, d.needOutline()
	for start := offset; !o.isTooDeep() && d.pairsLeft > 0 && offset < len(s.Text) && d.stop == nil; {
		l, from := d.sketchSibling(o, offset)
		if l == nil {
			at := o.resume(s.Text[offset:])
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
		end, marks := s.ValueAt(from)
		if marks != 0 || d.borrowed {
			d.deferredText += end - from + len(l.label)
		}
		l.pair, offset = pair{s.Text[from:end], int32(offset), marks}, end+1
		d.pairsLeft--
	}
	return offset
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
		f.prefix, f.depth = s.Text[offset:w.next+1], w.depth
	}
	if w.unknown {
		return nil, unknownKey
	}
	return nil, 0
}

// endingAt returns the spelling with which the key ends from offset i on, in struct p, or nil.
func (d *decoder) endingAt(o *outline, p *plan, i int) *spelling {
	if k := o.expected; k.owner == p && d.values == nil && d.scanner.Has(&k.Key, i) {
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
