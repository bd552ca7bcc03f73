package bind

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/qs/qs/internal/names"
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// An outline is the shortcut for nested keys. It is a lighter tree for the usual
// ones: plain names, indexes without gaps in any order, each value once, all in
// fields that were zero. It reads keys without unescaping them, and it reports
// nothing: at the first doubt its pairs are replayed the general way.
type outline struct {
	frames []frame // parents first; the root is frame 0
	leaves []leaf
	links  []link // open addressing: what each frame's slots lead to
	linked int

	// The last key reached frame resume once it had read prefix, which ends on opener.
	prefix string
	resume int32
	opener byte

	rows rowPattern
}

// A frame is a struct, list or map that some key has named.
type frame struct {
	plan      *plan
	container *plan         // past a pointer
	at        reflectx.Addr // when stored: of a struct or map, or of a list's items
	named     uint64        // a struct's fields
	filled    uint64

	parent, slot int32 // a slot is a field's index or an item's label
	count, depth int32
	latest       int32 // the child frame that was reached last
	least, most  int32 // of a list's labels
	appended     bool  // its items have no labels
}

// A leaf is a single value.
type leaf struct {
	pair
	frame, slot int32
	label       string // in a map; still escaped
}

type link struct{ parent, slot, child int32 } // a child of 0 marks a free link

var outlines = sync.Pool{New: func() any { return new(outline) }}

// keptLeaves is the most that a pooled outline keeps room for.
const keptLeaves = 16 << 10

func (d *decoder) dropOutline() {
	o := d.outline
	d.outline, d.sketched, d.sketchless = nil, 0, true
	if cap(o.leaves)+cap(o.frames) > 2*keptLeaves {
		return
	}
	clear(o.frames)
	clear(o.leaves)
	clear(o.links)
	o.frames, o.leaves, o.links, o.linked = o.frames[:0], o.leaves[:0], o.links[:0], 0
	o.prefix, o.resume, o.rows = "", 0, rowPattern{}
	outlines.Put(o)
}

func (d *decoder) needOutline() *outline {
	if d.outline == nil {
		o := outlines.Get().(*outline)
		d.outline, o.frames = o, append(o.frames, frame{plan: d.plan, container: d.plan})
	}
	return d.outline
}

// sketchRun files the pairs from offset on for as long as it can. It returns
// where the last of them ends, or -1.
func (d *decoder) sketchRun(offset int) (end int) {
	s, o := &d.scanner, d.needOutline()
	// Without a bound, deep keys could fill memory before the limit on containers is applied.
	for end = -1; len(o.frames) <= d.codec.options.MaxPairs && d.pairsLeft > 0 && offset < len(s.Query); offset = end + 1 {
		var l *leaf
		var keyEnd int
		if o.rows.list != 0 {
			l, keyEnd = d.sketchInRow(o, offset)
		}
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
}

// sketchInRow is sketch for a key that fits the pattern of an earlier one.
func (d *decoder) sketchInRow(o *outline, offset int) (_ *leaf, keyEnd int) {
	s, rows := &d.scanner, &o.rows
	if !s.HasShort(&rows.start, offset) || len(rows.start.Text) > 8 && !s.Has(&rows.start, offset) {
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
	row := o.frames[rows.list].latest
	if o.frames[row].slot != label {
		row = o.frameAt(rows.list, label, rows.row)
	}
	return o.addLeaf(row, int32(n.index), ""), end + len(rows.finish.Text) - 1
}

// sketchValues files a key of url.Values that has one value.
func (d *decoder) sketchValues(key string, texts []string) bool {
	if !d.plan.hasOutlines || d.outline != nil && len(d.outline.frames) > d.codec.options.MaxPairs || len(texts) > 1 || d.syntax.Coded(texts[0]) {
		return false
	}
	var s wire.Scanner
	d.syntax.Scan(&s, key)
	l, _ := d.sketch(d.needOutline(), &s, 0)
	if l == nil {
		return false
	}
	// Two spellings that append to one list would do so in the map's order.
	l.value, d.spoiled = texts[0], d.spoiled || l.slot > 0 && d.outline.frames[l.frame].appended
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
			next, nextOpener = next+1, '='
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
			if labelEnd > 0 && f.container.kind == kindStruct && d.values == nil {
				o.rows = rowPattern{s.PrefixAt(offset, labelStart), s.PrefixAt(labelEnd, i), s.PrefixAt(end, next), f.parent, f.plan}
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
		case d.values != nil && (i >= len(s.Query) || mark == '='):
			// In url.Values a key ends with its string, and an '=' is text.
			if mark ^= '='; i < len(s.Query) {
				return 0, 0
			}
		case mark == '%' && d.values == nil && s.At(i+1) == '5' && s.At(i+2)|0x20 >= 'a':
			i, mark = i+2, s.At(i+2)|0x20-'b'+'['
			if mark != '[' && mark != ']' {
				return 0, 0
			}
		}
		if i++; !closing && (mark == '=' || mark == '.' || mark == '[') {
			return i, mark
		} else if !closing || mark != ']' {
			return 0, 0
		}
	}
}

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

// claim notes a slot of frame at as leading to child. If the slot is not new, it
// returns what it already leads to.
func (o *outline) claim(at, slot, child int32) (old int32) {
	f := &o.frames[at]
	isStruct := f.container.kind == kindStruct
	// Links are made only once some slot comes out of order.
	isNew := isStruct && f.named&(1<<(uint(slot)%maskBits)) == 0 || !isStruct && (f.count == 0 || slot > f.most)
	if !isNew && len(o.links) == 0 {
		o.linkAll()
	}
	if len(o.links) > 0 && (!isStruct || child != isLeaf) {
		link := o.link(at, slot)
		if link.child != 0 {
			return link.child
		}
		link.child = child
	} else if !isNew {
		return isLeaf
	}
	if f.count++; f.count == 1 || slot < f.least {
		f.least = slot
	}
	f.named, f.most = f.named|1<<(uint(slot)%maskBits), max(f.most, slot)
	return 0
}

const isLeaf = -1

// addLeaf returns a new leaf in a slot of frame at, or nil if the slot has one.
func (o *outline) addLeaf(at, slot int32, label string) *leaf {
	if f, bit := &o.frames[at], uint64(1)<<(uint(slot)%maskBits); f.container.kind == kindStruct && f.named&bit == 0 {
		f.named |= bit
	} else if o.claim(at, slot, isLeaf) != 0 {
		return nil
	}
	if len(o.leaves) == cap(o.leaves) {
		o.leaves = slices.Grow(o.leaves, len(o.leaves)+16)
	}
	// Past their length, the pooled slices hold zeros.
	o.leaves = o.leaves[:len(o.leaves)+1]
	l := &o.leaves[len(o.leaves)-1]
	l.frame, l.slot, l.label = at, slot, label
	return l
}

// frameAt returns the frame in a slot of parent, making it if need be.
func (o *outline) frameAt(parent, slot int32, p *plan) int32 {
	f := &o.frames[parent]
	if f.latest != 0 && o.frames[f.latest].slot == slot {
		return f.latest
	}
	child := int32(len(o.frames))
	if old := o.claim(parent, slot, child); old != 0 {
		f.latest = old
		return old
	}
	f.latest, f.filled = child, f.filled|1<<(uint(slot)%maskBits)
	depth := f.depth + 1
	if len(o.frames) == cap(o.frames) {
		o.frames = slices.Grow(o.frames, len(o.frames)+16)
	}
	o.frames = o.frames[:child+1]
	f = &o.frames[child]
	f.plan, f.container, f.parent, f.slot, f.depth = p, p.core, parent, slot, depth
	return child
}

func (o *outline) linkAll() {
	o.growLinks()
	for i := 1; i < len(o.frames); i++ {
		o.link(o.frames[i].parent, o.frames[i].slot).child = int32(i)
	}
	for i := range o.leaves {
		if l := &o.leaves[i]; o.frames[l.frame].container.kind != kindStruct {
			o.link(l.frame, l.slot).child = isLeaf
		}
	}
}

// linkSeed is random, so a client cannot choose labels that collide.
var linkSeed = rand.Uint64() | 1

// link returns the link for a slot of parent, which is free if the slot is new.
func (o *outline) link(parent, slot int32) *link {
	if 2*o.linked >= len(o.links) {
		o.growLinks()
	}
	h := (uint64(parent)<<32 | uint64(slot)) * linkSeed
	for i := int((h ^ h>>32) * linkSeed >> 33); ; i++ {
		l := &o.links[i&(len(o.links)-1)]
		if l.child == 0 {
			l.parent, l.slot = parent, slot
			o.linked++
			return l
		} else if l.parent == parent && l.slot == slot {
			return l
		}
	}
}

// growLinks moves the old links behind the larger table, and enters them again.
func (o *outline) growLinks() {
	old := len(o.links)
	size := max(4*old, 32)
	all := slices.Grow(o.links, size)[:size+old]
	copy(all[size:], all[:old])
	clear(all[:old])
	o.links, o.linked = all[:size], 0
	for _, l := range all[size:] {
		if l.child != 0 {
			o.link(l.parent, l.slot).child = l.child
		}
	}
	clear(all[size:])
}
