package bind

import (
	"reflect"

	"github.com/qs/qs/internal/reflectx"
)

func (e *encoder) topLevel(p *plan, at reflectx.Addr, k key) *writeError {
	for p.kind == kindPointer {
		if p, at = p.elem, at.Deref(); at.IsNil() {
			return nil
		}
	}
	if p.kind == kindAny {
		return e.fail(k, "an any that holds a pointer to an any is no query")
	}
	return e.container(p, at, k)
}

// value writes the pairs of the value at at, which may be none. With needed,
// it also writes a zero that would otherwise be left out.
func (e *encoder) value(p *plan, at reflectx.Addr, k key, needed bool) *writeError {
	if p.kind < kindPointer || p.converter.format != nil {
		return e.single(p, at, k, needed)
	}
	switch p.kind {
	case kindPointer:
		return e.pointer(p, at, k)
	case kindOptional:
		return e.optional(p, at, k)
	case kindAny:
		return e.dynamic(*reflectx.As[any](at), k)
	}
	if failure := e.enter(k); failure != nil {
		return failure
	}
	return e.container(p, at, k)
}

func (e *encoder) container(p *plan, at reflectx.Addr, k key) *writeError {
	switch p.kind {
	case kindStruct:
		return e.fields(p, at, k)
	case kindMap:
		return e.entries(p, at, k, nil)
	}
	return e.list(p, at, k, nil)
}

func (e *encoder) pointer(p *plan, at reflectx.Addr, k key) *writeError {
	if at = at.Deref(); at.IsNil() {
		return nil
	}
	before := e.pairs
	if failure := e.value(p.elem, at, k, true); failure != nil || e.pairs > before {
		return failure
	}
	if p.elem.kind == kindStruct {
		return e.anyField(p.elem, at, k)
	} else if p.elem.kind == kindSlice && p.elem.blankRestores() {
		return e.begin(k)
	}
	return nil
}

func (e *encoder) optional(p *plan, at reflectx.Addr, k key) *writeError {
	sent, before := p.presence(at), e.pairs
	switch {
	case !sent.present:
		return nil
	case sent.empty && p.core.blankIsTrue:
		return e.fail(k, "it is Empty, and an empty flag reads as true")
	case sent.empty:
		return e.begin(k)
	}
	if failure := e.value(p.elem, at, k, true); failure != nil || e.pairs > before {
		return failure
	} else if p.elem.kind == kindStruct {
		return e.anyField(p.elem, at, k)
	}
	return e.begin(k)
}

func (e *encoder) dynamic(v any, k key) *writeError {
	if v == nil {
		return nil
	}
	r := e.codec.rootOf(v, asValue)
	if r.encodeErr != nil {
		return e.failWith(k, r.encodeErr)
	}
	// An any can point to itself with no key in between.
	if k.hops++; k.hops > k.depth+maxHops {
		return e.tooDeep(k)
	}
	k.inAny = true
	return e.value(r.plan, r.addressOf(v), k, true)
}

const maxHops = 32

// element writes a list's item or a map's value, which must leave a trace.
func (e *encoder) element(p *plan, at reflectx.Addr, k key) *writeError {
	before := e.pairs
	if failure := e.value(p, at, k, true); failure != nil || e.pairs > before {
		return failure
	}
	if p.blankRestores() || k.inAny || p.kind == kindAny {
		return e.begin(k)
	}
	return e.fail(k, "it has nothing to write, so it would be lost")
}

// blankRestores reports whether a blank reads as the nil pointer or empty list of p.
func (p *plan) blankRestores() bool {
	if p.kind == kindSlice {
		item := p.elem
		return p.delimiter != 0 || !item.core.blankIsTrue && (p.clearable || p.compact || item.isRow() ||
			item.shape == shapeSingle && !item.keepsBlank && !item.keepsPlace())
	}
	return p.Reflect.Kind() == reflect.Pointer && (p.isRow() || p.shape == shapeSingle && !p.core.keepsBlank && !p.core.blankIsTrue)
}
