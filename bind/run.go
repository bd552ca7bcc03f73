package bind

import (
	"strings"

	"github.com/qs/qs/internal/wire"
)

// A run is all the pairs for one numbered list or one map, when no others come
// between them. The last one then tells how much to allocate, so each value can
// be written straight to its place. A run is taken whole or not at all.
type run struct {
	lead     wire.Key // "items[" or "meta."
	brackets bool
	last     int // the offset of its last pair
	pairs    int
}

// containerNamed returns the list or map of the root that has all the keys which begin with a name, or nil.
func (d *decoder) containerNamed(text string) *name {
	// A wildcard could take some of them.
	if d.plan.hasWildcard {
		return nil
	}
	n, _ := d.plan.names.Find(text)
	if n == nil || !n.outlined || n.via != nil || n.plan.kind != kindMap && n.plan.kind != kindSlice {
		return nil
	}
	return n
}

// runName returns the name that begins the key at offset and ends at nameEnd, if it can have a run.
func (d *decoder) runName(offset, nameEnd int) *name {
	if n := d.containerNamed(d.scanner.Text[offset:nameEnd]); n != nil && (n.plan.kind == kindMap || n.plan.elem.shape == shapeStruct || n.plan.elem.shape == shapeSingle) {
		return n
	}
	return nil
}

// takeRun sets the field that the key at offset names, and returns the offset
// after its run. At any doubt it returns 0, and has changed nothing.
func (d *queryDecoder) takeRun(offset, nameEnd int) (next int) {
	n := d.runName(offset, nameEnd)
	opener, leadEnd := d.scanner.Mark(nameEnd)
	// One try for each field keeps the cost linear.
	if n == nil || d.tried&n.bit != 0 || opener != '[' && opener != '.' {
		return 0
	}
	d.tried |= n.bit
	r, at := run{brackets: opener == '['}, d.vacant(&n.slot)
	switch {
	case at.IsNil() || d.codec.options.MaxDepth < 2 || !d.measure(&r, offset, leadEnd):
		return 0
	case n.plan.kind == kindMap:
		next = d.takeEntries(&r, n.plan, at, offset)
	default:
		root, pairsLeft := d.filling, d.pairsLeft
		next = d.takeRows(&r, n.field, at, offset)
		d.filling, d.pairsLeft, d.row.Len = root, pairsLeft, 0
	}
	if next == 0 {
		d.tried = ^uint64(0) // so that a call allocates in vain only once
		return 0
	}
	d.take(&n.slot)
	d.pairsLeft -= r.pairs
	return next
}

// takeRootMap is takeRun for a map that is the destination, and the whole query.
func (d *decoder) takeRootMap(start int) bool {
	var r run
	return start < len(d.scanner.Text) && d.plan.Value(d.dst).Len() == 0 &&
		d.measure(&r, start, start) && d.takeEntries(&r, d.plan, d.dst, start) > 0
}

// measure finds the extent of the run at offset, and reports whether its pairs fit that and the limit.
func (d *decoder) measure(r *run, offset, leadEnd int) bool {
	s := &d.scanner
	s.Take(&r.lead, offset, leadEnd)
	if r.last = len(s.Text) - 1; leadEnd > offset {
		r.last = s.Last(&r.lead, offset)
	}
	r.pairs = 1 + strings.Count(s.Text[offset:r.last], "&")
	d.out.Expect = d.deferredText + len(s.Text) - offset - r.pairs*r.lead.Len
	return r.pairs <= d.pairsLeft && r.pairs-1 <= (r.last-offset)/(r.lead.Len+len("0=&"))
}

// pastLabel returns the offset after the closer, if any, of a label that ends at i. It is 0 if that is missing.
func (r *run) pastLabel(s *wire.Scanner, i int) int {
	if !r.brackets {
		return i
	} else if closer, next := s.Mark(i); closer == ']' {
		return next
	}
	return 0
}
