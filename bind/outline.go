package bind

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/qs/qs/internal/reflectx"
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
	label       string // in a map
}

type link struct{ parent, slot, child int32 } // a child of 0 marks a free link

var outlines = sync.Pool{New: func() any { return new(outline) }}

// keptItems is how many leaves and frames a pooled outline keeps room for: about 3 MB.
const keptItems = 48 << 10

func (d *decoder) dropOutline() {
	o := d.outline
	d.outline, d.sketched, d.sketchless = nil, 0, true
	if cap(o.leaves)+cap(o.frames) > keptItems {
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
