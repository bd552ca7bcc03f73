package bind

import (
	"slices"

	"github.com/qs/qs/internal/names"
	"github.com/qs/qs/internal/wire"
)

// A layout is how the fast paths see a struct. It takes in the structs that are
// nested by value, so that address[city] is as direct as any field.
type layout struct {
	slots   []slot                    // the fields, then the slots of nested structs
	endings wire.Dictionary[spelling] // how keys go on past the struct's own, as in "[sku]"

	// The rest is for the root.
	keys        wire.Dictionary[spelling]
	plainKeys   names.Table[spelling] // those of keys that need no unescaping, for url.Values
	declared    []*spelling           // those of its own fields, by their own names
	firstKey    *spelling             // the one to expect first; nil if there are no shortcuts
	initials    *wire.Initials        // of its names
	namesAll    bool                  // a plain name that keys lacks is no field's
	hasOutlines bool                  // some key may go into an outline
	hasWildcard bool                  // at any depth
}

// layOut prepares the fast paths of root, once all its structs are compiled.
func (c *compiler) layOut(root *plan) {
	if c.plain {
		return
	}
	for _, p := range c.queue {
		p.fillSlots()
		root.hasWildcard = root.hasWildcard || p.wildcards != nil
		for _, key := range p.spellings {
			n, _ := p.names.Find(key)
			n.outlined = n.mayOutline()
		}
		for _, w := range p.wildcards {
			w.outlined = w.mayOutline() && w.plan.elem.shape == shapeSingle
		}
	}
	for _, p := range c.queue {
		p.endings = c.spellEndings(p)
	}
	if root.kind != kindStruct && (root.kind != kindMap || !canOutline(root)) {
		return
	}
	c.spellKeys(root)
	root.initials = wire.NewInitials(root.spellings)
	root.hasWildcard = root.hasWildcard || root.kind == kindMap
	root.namesAll = root.kind == kindStruct && root.wildcards == nil && (c.options.ExactCase || !root.hasNamesAlike())
	root.hasOutlines = root.kind == kindMap || slices.ContainsFunc(root.fields, func(f *field) bool { return f.plan.shape != shapeSingle })
}

func (n *name) mayOutline() bool {
	return n.via == nil && n.index < maskBits && !n.encodedKey.contested && n.plan.shape != shapeSingle && canOutline(n.plan)
}

func (p *plan) fillSlots() {
	if p.slots != nil {
		return
	}
	for _, f := range p.fields {
		p.slots = append(p.slots, f.slot)
	}
	for _, f := range p.fields {
		if f.plan.kind != kindStruct {
			continue
		}
		if f.plan.fillSlots(); len(p.slots)+len(f.plan.slots) > maskBits {
			continue
		}
		f.base = len(p.slots)
		for _, s := range f.plan.slots {
			s = s.within(f)
			p.slots, f.inner = append(p.slots, s), f.inner|s.bit
		}
	}
}

// within returns s, a slot of the struct in f, as one of f's owner.
func (s slot) within(f *field) slot {
	return slot{s.plan, f.offset + s.offset, f.base + s.index, s.bit << f.base}
}

// family returns the bits of f and of all that is in it.
func (f *field) family() uint64 {
	if f.index >= maskBits {
		return 0
	}
	return f.bit | f.inner
}

// family returns the bits of what s, a first step, reaches. A map that is the destination has one.
func (s *step) family() uint64 {
	if s.field == nil {
		return 1
	}
	return s.field.family()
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
