package bind

import (
	"slices"
	"sync"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

// An outline is the fast path for keys with indexes or labels that are in no run.
// It is a lighter tree for the usual ones: plain names, small indexes in any order,
// each value once, all in slots that were zero. It reads keys without unescaping them,
// and it reports nothing: at the first doubt its pairs are replayed the general way.
type outline struct {
	frames   []frame // parents first; the root is frame 0
	leaves   []leaf
	cells    []int32 // for each list, what its labels lead to; when stored, their places
	maxCells int

	latest   int32     // the frame that the last key reached
	expected *spelling // how the next key is likely to end
	siblings siblings
	spoiled  bool // it must not be stored
	faults   []fieldFault

	// For url.Values, how the last key began, as in "items[", and where that led.
	lead      string
	leadFrame int32
}

// A frame is a struct, list or map that some key has named.
type frame struct {
	plan      *plan
	container *plan         // past a pointer
	prefix    string        // of the last key that reached it, with one byte of what followed
	at        reflectx.Addr // when stored: of a struct or map, or of a list's items
	named     uint64        // a struct's slots
	blank     uint64

	parent, slot   int32 // slot is an index in the parent's slots, or an item's label
	child, sibling int32 // chain the frames in a struct
	cells, room    int32 // a list's part of the cells
	count, depth   int32
	appended       bool // its items have no labels
}

// A leaf is a single value.
type leaf struct {
	pair
	frame, slot int32
	label       string // in a map; in a struct, the key in url.Values
}

// isLeaf is what a cell holds in place of a frame.
const isLeaf = -1

// canOutline reports whether an outline can hold values of p. A struct's fields
// answer for themselves.
func canOutline(p *plan) bool {
	switch p.kind {
	case kindPointer:
		return p.shape == shapeSingle && canOutline(p.elem) || p.elem.kind == kindStruct
	case kindSlice:
		return p.delimiter == 0 && canOutline(p.elem)
	case kindMap:
		return p.key.kind <= kindUint && (p.elem.shape == shapeSingle || p.entries == stringsValues) && canOutline(p.elem)
	}
	return p.kind == kindStruct || p.shape == shapeSingle && p.core.kind != kindFile
}

var outlines = sync.Pool{New: func() any { return new(outline) }}

// keptItems is how many leaves and frames a pooled outline keeps room for: about 3 MB.
const keptItems = 32 << 10

func (d *decoder) needOutline() *outline {
	if d.outline == nil {
		o := outlines.Get().(*outline)
		// So many cells serve any labels without large gaps, and keep memory linear.
		o.maxCells = 256 + min(len(d.scanner.Text)+8*len(d.values), maxLimit/4)
		d.outline, o.expected, o.siblings.lead = o, noSpelling, wire.NoKey
		o.addFrame(d.plan)
	}
	return d.outline
}

func (d *decoder) dropOutline() {
	o := d.outline
	d.outline, d.sketched, d.sketchless = nil, 0, true
	if cap(o.leaves)+cap(o.frames)+cap(o.cells)/16 > keptItems {
		return
	}
	clear(o.frames)
	clear(o.leaves)
	o.frames, o.leaves, o.cells = o.frames[:0], o.leaves[:0], o.cells[:0]
	clear(o.faults)
	o.latest, o.spoiled, o.siblings, o.lead, o.faults = 0, false, siblings{}, "", o.faults[:0]
	outlines.Put(o)
}

// isTooDeep reports whether o has far more frames than usual keys make. Deep
// ones must not cost memory both here and in the tree.
func (o *outline) isTooDeep() bool { return len(o.frames) > 32+2*len(o.leaves) }

// extend lengthens a pooled slice, which holds zeros past its length, and returns the new item.
func extend[T any](items *[]T) *T {
	n := len(*items)
	if n == cap(*items) {
		*items = slices.Grow(*items, n+16)
	}
	*items = (*items)[:n+1]
	return &(*items)[n]
}

func (o *outline) addFrame(p *plan) *frame {
	f := extend(&o.frames)
	f.plan, f.container = p, p.core
	return f
}

func (o *outline) addLeaf(at, slot int32) *leaf {
	l := extend(&o.leaves)
	l.frame, l.slot = at, slot
	return l
}

// cell returns the cell for a label of list f, or nil if the label is too large.
func (o *outline) cell(f *frame, label uint64) *int32 {
	if label >= uint64(f.room) {
		start, room := len(o.cells), max(int(min(label, maxLimit/2))+1, 2*int(f.room), 4)
		if room > o.maxCells-start {
			return nil
		}
		o.cells = append(o.cells, make([]int32, room)...)
		copy(o.cells[start:], o.cells[f.cells:f.cells+f.room])
		f.cells, f.room = int32(start), int32(room)
	}
	return &o.cells[f.cells+int32(label)]
}

// addItem returns a new leaf under a label of the list in frame at. It returns
// nil if the label is used, or if the list has items without labels.
func (o *outline) addItem(at int32, label uint64) *leaf {
	if o.frames[at].appended {
		return nil
	}
	return o.fillCell(at, label)
}

// appendItem is addItem for an item without a label.
func (o *outline) appendItem(at int32) *leaf {
	f := &o.frames[at]
	if f.count > 0 && !f.appended {
		return nil
	}
	f.appended = true
	return o.fillCell(at, uint64(f.count))
}

func (o *outline) fillCell(at int32, label uint64) *leaf {
	f := &o.frames[at]
	cell := o.cell(f, label)
	if cell == nil || *cell != 0 {
		return nil
	}
	*cell = isLeaf
	f.count++
	return o.addLeaf(at, int32(label))
}

// rowAt returns the frame under a label of the list in frame at, making it if need be, or 0.
func (o *outline) rowAt(at int32, label uint64) int32 {
	f := &o.frames[at]
	cell := o.cell(f, label)
	if cell == nil {
		return 0
	}
	if *cell == 0 {
		*cell = int32(len(o.frames))
		f.count++
		row := o.addFrame(f.container.elem)
		row.parent, row.slot, row.depth = at, int32(label), f.depth+1
	}
	return *cell
}

// frameIn returns the frame in a slot of the struct in frame at, making it if need be.
func (o *outline) frameIn(at int32, s *slot) int32 {
	f := &o.frames[at]
	if f.named&s.bit != 0 {
		child := f.child
		for int(o.frames[child].slot) != s.index {
			child = o.frames[child].sibling
		}
		return child
	}
	child, sibling := int32(len(o.frames)), f.child
	f.named, f.child = f.named|s.bit, child
	inner := o.addFrame(s.plan)
	inner.parent, inner.slot, inner.sibling = at, int32(s.index), sibling
	return child
}

func (o *outline) addEntry(at int32, label string) *leaf {
	o.frames[at].count++
	l := o.addLeaf(at, 0)
	l.label = label
	return l
}
