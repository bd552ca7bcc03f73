package bind

import (
	"slices"

	"github.com/qs/qs/internal/reflectx"
)

func (e *encoder) fields(p *plan, at reflectx.Addr, k key) *writeError {
	withinDepth := k.depth < e.codec.options.MaxDepth
	for _, f := range p.fields {
		if f.encodedKey.direct && withinDepth && e.directField(f, at.Field(f.offset), &k) {
			continue
		}
		if failure := e.field(f, at.Field(f.offset), k); failure != nil {
			return failure.within(f.goName)
		}
	}
	return nil
}

// field writes one field of the struct whose key is k.
func (e *encoder) field(f *field, at reflectx.Addr, k key) *writeError {
	switch {
	case f.flattened:
		return e.pointer(f.plan, at, k)
	case f.key == "" || f.omitEmpty && !f.checked && f.plan.IsZero(at):
		return nil
	case !f.checked && f.wildcard == nil && !f.encodedKey.contested:
		return e.value(f.plan, at, e.fieldKey(k, f), false)
	}
	pairs, values := e.pairs, e.values
	if failure := e.checkedField(f, at, k, f.checked); failure != nil {
		return failure
	}
	switch {
	case f.required && e.values == values:
		return e.fail(e.fieldKey(k, f), "it is required, but has no value")
	case f.defaults != nil && f.plan.kind == kindSlice && e.pairs == pairs:
		if f.wildcard != nil || !f.plan.blankRestores() {
			return e.fail(e.fieldKey(k, f), "it is empty, and its default would take its place")
		}
		return e.begin(e.fieldKey(k, f))
	}
	return nil
}

// checkedField writes a field whose keys may need verifying.
func (e *encoder) checkedField(f *field, at reflectx.Addr, k key, needed bool) *writeError {
	if f.wildcard != nil {
		return e.wildcardField(f, at, k)
	}
	from := len(e.out)
	if failure := e.value(f.plan, at, e.fieldKey(k, f), needed); failure != nil || !f.encodedKey.contested || k.inAny {
		return failure
	}
	return e.verify(claim{container: f.owner, field: f}, k, from)
}

func (e *encoder) wildcardField(f *field, at reflectx.Addr, k key) *writeError {
	p := f.plan
	for ; p != p.core; p = p.elem {
		if p.kind == kindPointer {
			at = at.Deref()
		}
		if at.IsNil() || p.kind == kindOptional && !p.presence(at).present {
			return nil
		}
	}
	if failure := e.enter(k); failure != nil {
		return failure
	} else if p.kind == kindMap {
		return e.entries(p, at, k, f.wildcard)
	}
	return e.list(p, at, k, f.wildcard)
}

// anyField writes one zero field of a struct that has written none, since only a
// key makes a pointer to it come back.
func (e *encoder) anyField(p *plan, at reflectx.Addr, k key) *writeError {
	if !slices.ContainsFunc(p.fields, func(f *field) bool { return f.from == 0 || f.key != "" }) {
		return nil // the parts of a URL are not Marshal's to write
	}
	for _, f := range p.fields {
		if f.key == "" || f.wildcard != nil {
			continue
		}
		before, at := e.pairs, at.Field(f.offset)
		var failure *writeError
		switch {
		case f.plan.kind == kindStruct:
			if e.anyField(f.plan, at, e.fieldKey(k, f)) != nil {
				continue
			}
		case f.plan.rules != nil && f.plan.check(at) != nil, f.plan.kind == kindMap, f.plan.blankRestores():
			failure = e.begin(e.fieldKey(k, f))
		default:
			failure = e.checkedField(f, at, k, true)
		}
		if failure != nil || e.pairs > before {
			return failure
		}
	}
	return e.fail(k, "it has nothing to write, so it would come back as nil")
}
