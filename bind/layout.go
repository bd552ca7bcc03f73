package bind

import (
	"slices"

	"github.com/qs/qs/internal/names"
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

// A layout is how the fast paths see a struct. It takes in the structs that its
// fields hold or point to, so that address[city] is as direct as any field.
type layout struct {
	slots        []slot                    // the fields, then the slots of nested structs
	unfinished   []*field                  // those that have a default or requirement, or lead to one
	isNested     bool                      // some other value holds it
	endings      wire.Dictionary[spelling] // how keys go on past the struct's own, as in "[sku]"
	plainEndings names.Table[spelling]     // those that need no unescaping, for url.Values
	deepest      int                       // the most segments in a spelling

	// The rest is for the root.
	keys        wire.Dictionary[spelling]
	plainKeys   names.Table[spelling] // as for plainEndings
	declared    []*spelling           // those of its own fields, by their own names
	firstKey    *spelling             // the one to expect first; nil if there are no shortcuts
	initials    *wire.Initials        // of its names
	namesAll    bool                  // a plain name that keys lacks is no field's
	listsAll    bool                  // nor is a name of any bytes that plainKeys lacks
	hasOutlines bool                  // some key may go into an outline
	fewPointers bool                  // a call sets at most one pointer to a single value
	hasWildcard bool                  // at any depth
	isRun       bool                  // it is a map that a run can fill
}

// layOut prepares the fast paths of root, once all its structs are compiled.
func (c *compiler) layOut(root *plan) {
	if c.plain {
		return
	}
	for _, p := range c.queue {
		p.fillSlots(nil)
		root.hasWildcard = root.hasWildcard || p.wildcards != nil
		for _, key := range p.spellings {
			n, _ := p.names.Find(key)
			n.outlined = n.mayOutline()
		}
		for _, w := range p.wildcards {
			w.outlined = w.via == nil && w.mayOutline() && w.plan.elem.shape == shapeSingle
		}
	}
	for _, p := range c.queue {
		if p.isNested {
			c.spellEndings(p)
		}
	}
	if root.isRun = root.kind == kindMap && canOutline(root); root.kind != kindStruct {
		return
	}
	c.spellKeys(root)
	root.fewPointers = c.countPointers() <= 1
	root.initials = wire.NewInitials(root.spellings)
	root.namesAll = root.wildcards == nil && (c.options.ExactCase || !root.hasNamesAlike())
	root.listsAll = root.namesAll && !slices.ContainsFunc(root.spellings, func(key string) bool { return !isPlainName(key) })
	root.hasOutlines = slices.ContainsFunc(root.fields, func(f *field) bool { return f.plan.shape != shapeSingle })
}

// countPointers counts the fields that point to a single value. Below the root, each counts as several.
func (c *compiler) countPointers() (count int) {
	points := func(p *plan) bool { return p.shape == shapeSingle && p.kind == kindPointer }
	for _, p := range c.queue {
		for _, f := range p.fields {
			if items := f.plan.core.elem; points(f.plan) && !p.isNested {
				count++
			} else if points(f.plan) || items != nil && points(items) {
				count += 2
			}
		}
	}
	return count
}

func (n *name) mayOutline() bool {
	_, hasSlot := n.ownSlot()
	return hasSlot && !n.encodedKey.contested && n.plan.shape != shapeSingle && canOutline(n.plan)
}

// ownSlot returns the slot of n in the struct that has the name.
func (n *name) ownSlot() (s slot, ok bool) {
	s = n.slot
	for _, pointer := range slices.Backward(n.via) {
		if pointer.inner == 0 {
			return s, false
		}
		s = s.within(pointer)
	}
	return s, s.index < maskBits
}

// fillSlots lays out struct p, which is within the structs of outer.
func (p *plan) fillSlots(outer []*plan) {
	if p.slots != nil {
		return
	}
	outer = append(outer, p)
	for _, f := range p.fields {
		p.slots = append(p.slots, f.slot)
	}
	for _, f := range p.fields {
		inner := f.plan.core
		if inner.kind == kindStruct && canOutline(f.plan) && !slices.Contains(outer, inner) {
			if inner.fillSlots(outer); len(p.slots)+len(inner.slots) <= maskBits {
				f.base = len(p.slots)
				for _, s := range inner.slots {
					s = s.within(f)
					p.slots, f.inner = append(p.slots, s), f.inner|s.bit
				}
			}
		}
		if f.checked || f.inner != 0 && inner.unfinished != nil {
			p.unfinished = append(p.unfinished, f)
		}
	}
}

// within returns s, a slot of the struct that f holds or points to, as one of f's holder.
func (s slot) within(f *field) slot {
	s.index, s.bit = f.base+s.index, s.bit<<f.base
	switch {
	case s.behind != nil:
		s.behind = new(s.behind.within(f))
	case f.plan.kind == kindPointer:
		s.behind = &f.slot
	default:
		s.offset += f.offset
	}
	return s
}

// in returns where s is in the struct at at. It fills the nil pointers on the way.
func (s *slot) in(at reflectx.Addr) reflectx.Addr {
	if s.behind != nil {
		at = s.behind.target(at)
	}
	return at.Field(s.offset)
}

func (s *slot) target(at reflectx.Addr) reflectx.Addr {
	if at = s.in(at); at.Deref().IsNil() {
		return s.plan.newTarget(at)
	}
	return at.Deref()
}

// family returns the bits of f and of all that is in it.
func (f *field) family() uint64 {
	if f.index >= maskBits {
		return 0
	}
	return f.bit | f.inner
}

// families widens slots of root p to the whole fields that they are in.
func (p *plan) families(slots uint64) uint64 {
	for _, f := range p.fields {
		if f.inner&slots != 0 {
			slots |= f.family()
		}
	}
	return slots
}
