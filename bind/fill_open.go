package bind

import "github.com/qs/qs/internal/reflectx"

func (f *filling) take(s *slot) {
	f.claimed |= s.bit
	f.taken |= s.bit
}

// open takes k's slot for its first pair, at offset, where that needs a closer
// look. It returns where the value, which begins at from, goes; or nil.
// For a pointer that is where it now leads, unless the value is blank.
func (d *decoder) open(k *spelling, offset, from int) (at reflectx.Addr) {
	if k.shortcut == noShortcut || k.shortcut == delimitedShortcut {
		return at
	}
	if at = d.vacant(&k.slot); at.IsNil() {
		return at
	}
	if d.take(&k.slot); k.shortcut == listShortcut {
		return d.beginList(k, at, offset, from)
	} else if k.points && !d.scanner.EndsPair(from) {
		at.PointTo(d.slab.New(&k.value.Type))
		return at.Deref()
	}
	return at
}

// vacant returns where slot s is, if it is zero and no pair has named it, or else
// nil. It takes the pointers on the way, which must have been nil.
func (f *filling) vacant(s *slot) (at reflectx.Addr) {
	if f.claimed&s.bit != 0 {
		return at
	}
	if pointer := s.behind; pointer != nil && f.taken&pointer.bit == 0 {
		if f.vacant(pointer).IsNil() {
			return at
		}
		f.take(pointer)
	}
	if at = s.in(f.dst); !s.plan.IsZero(at) {
		return reflectx.Addr{}
	}
	return at
}

// unpoint undoes what open did for a pointer whose value was not set.
func (f *filling) unpoint(k *spelling) {
	if k.points {
		k.in(f.dst).PointTo(reflectx.Addr{})
	}
}
