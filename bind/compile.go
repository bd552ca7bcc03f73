package bind

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/tag"
)

// A compiler builds the plans of one root. It registers a struct when it meets
// it and fills it in later, so that recursive types end.
type compiler struct {
	*Codec
	structs map[reflect.Type]*plan
	queue   []*plan
	sourced []sourced

	callsMethods bool // Marshal will call a method of some value

	// A type may be sound in one direction only.
	decodeErr, encodeErr error
}

func (c *Codec) compile(t reflect.Type, id reflectx.TypeID, as role) *root {
	r := &root{id: id, indirect: t.Kind() == reflect.Pointer && as == asDestination}
	comp := compiler{Codec: c, structs: map[reflect.Type]*plan{}}
	if r.indirect {
		t = t.Elem()
	} else {
		comp.decodeErr = &DefinitionError{Type: t, Reason: "the destination is not a pointer; pass &v"}
	}
	var err error
	if r.plan, err = comp.root(t, as); err == nil {
		r.parts, r.urlErr = comp.urlParts(r.plan)
		// A method may write to its receiver, and an any's value may be read-only.
		r.needsCopy = reflectx.Direct(t) || comp.callsMethods
	}
	r.decodeErr, r.encodeErr = cmp.Or(err, comp.decodeErr), cmp.Or(err, comp.encodeErr)
	return r
}

func (c *compiler) root(t reflect.Type, as role) (*plan, error) {
	if reason := c.options.mistake(); reason != "" {
		return nil, &DefinitionError{Reason: reason}
	}
	s := site{compiler: c, owner: t, tag: new(tag.Tag)}
	compile := s.destination
	if as == asValue {
		compile = s.plan
	}
	p, err := compile(t)
	if err != nil {
		return nil, s.mistake(err)
	}
	for i := 0; i < len(c.queue); i++ {
		if err := c.fillStruct(c.queue[i]); err != nil {
			return nil, err
		}
	}
	for _, p := range c.queue {
		listChecks(p)
	}
	c.layOut(p.core)
	return p, nil
}

// A site is a field, or the root, whose type is being compiled.
type site struct {
	*compiler
	owner     reflect.Type
	fieldName string
	tag       *tag.Tag
	chain     []*plan // the plans made for it, outermost first
	wild      bool
}

func (s *site) mistake(err error) error {
	return &DefinitionError{Type: s.owner, Field: s.fieldName, Reason: err.Error()}
}

// destination compiles the root, where a struct or map is never a single value.
func (s *site) destination(t reflect.Type) (*plan, error) {
	switch {
	case t.Kind() == reflect.Pointer && t.Name() == "":
		return s.wrapper(kindPointer, t, t.Elem(), s.destination)
	case t.Kind() == reflect.Struct && !isOptional(t):
		return s.structPlan(t), nil
	case t.Kind() == reflect.Map:
		p, err := s.mapOf(t)
		if err != nil {
			return nil, err
		}
		// A recursive map must not take whole keys further down.
		top := *p
		top.core, top.wholeKeys = &top, true
		return &top, nil
	case isAny(t):
		return s.add(kindAny, shapeAny, t), nil
	}
	return nil, errors.New("a query needs a struct, a map or an any")
}

func isAny(t reflect.Type) bool { return t.Kind() == reflect.Interface && t.NumMethod() == 0 }

func (s *site) add(k kind, sh shape, t reflect.Type) *plan {
	p := newPlan(k, sh, t)
	s.inheritFormat(p)
	s.chain = append(s.chain, p)
	return p
}

// inheritFormat lets a FormatFunc write any type, even one that keys can look into.
func (s *site) inheritFormat(p *plan) {
	p.converter = s.options.converter(p.Reflect)
	p.hasOwnText = p.converter.format != nil
}

func newPlan(k kind, sh shape, t reflect.Type) *plan {
	p := &plan{kind: k, action: k, shape: sh, Type: reflectx.TypeOf(t)}
	p.core = p
	return p
}

func (s *site) plan(t reflect.Type) (*plan, error) {
	if i := slices.IndexFunc(s.chain, func(p *plan) bool { return p.Reflect == t }); i >= 0 {
		// Only a map in the cycle gives a key somewhere to end.
		if !slices.ContainsFunc(s.chain[i:], func(p *plan) bool { return p.kind == kindMap }) {
			return nil, fmt.Errorf("%v holds nothing but itself; put a struct or a map in between", t)
		}
		if s.chain[i].kind != kindPointer && s.chain[i].kind != kindOptional {
			return s.chain[i], nil
		}
	}
	if isOptional(t) {
		return s.wrapper(kindOptional, t, t.Field(0).Type, s.plan)
	}
	if p, err := s.single(t); p != nil || err != nil {
		return p, err
	}
	switch t.Kind() {
	case reflect.Pointer:
		return s.wrapper(kindPointer, t, t.Elem(), s.plan)
	case reflect.Slice, reflect.Array:
		return s.list(t)
	case reflect.Map:
		return s.mapOf(t)
	case reflect.Struct:
		return s.structPlan(t), nil
	}
	return s.add(kindAny, shapeAny, t), nil
}

func (s *site) wrapper(k kind, t, inner reflect.Type, compile func(reflect.Type) (*plan, error)) (*plan, error) {
	p := s.add(k, shapeSingle, t)
	elem, err := compile(inner)
	if err != nil {
		return nil, err
	}
	p.elem, p.core, p.shape = elem, elem.core, elem.shape
	if k == kindOptional && p.shape == shapeList {
		p.core.clearable = true
	}
	return p, nil
}

func (s *site) list(t reflect.Type) (p *plan, err error) {
	p = s.add(kindSlice, shapeList, t)
	if t.Kind() == reflect.Array {
		p.kind, p.length = kindArray, t.Len()
	}
	if p.elem, err = s.plan(t.Elem()); err != nil {
		return nil, err
	}
	// A file input that was left empty is no item.
	p.compact = s.tag.Has("compact") || p.elem.kind == kindFile
	p.clearable = s.tag.Has("default") || p.elem.shape == shapeList
	if p.holdsSingles() {
		p.delimiter, p.rawComma = s.tag.Delimiter, s.tag.RawComma
		if s.tag.Has("brackets") {
			p.notation = emptyBrackets
		} else if s.tag.Has("indexed") {
			p.notation = indexedKeys
		}
	}
	return p, nil
}

func (s *site) mapOf(t reflect.Type) (p *plan, err error) {
	p = s.add(kindMap, shapeMap, t)
	keySite := site{compiler: s.compiler, owner: s.owner, fieldName: s.fieldName, tag: new(tag.Tag)}
	p.key, _ = keySite.single(t.Key())
	keyKinds := []kind{kindString, kindInt, kindUint, kindText, kindConverter, kindWriteOnly, kindTime, kindDuration}
	if p.key == nil || !slices.Contains(keyKinds, p.key.kind) || t.Key().Kind() == reflect.Interface {
		return nil, fmt.Errorf("a map's keys cannot be %v; use strings, integers or a type with UnmarshalText", t.Key())
	}
	if p.elem, err = s.plan(t.Elem()); err == nil && !s.plain {
		p.entries = entryTypeOf(p)
	}
	return p, err
}

func (s *site) structPlan(t reflect.Type) *plan {
	p := s.structs[t]
	if p == nil {
		p = newPlan(kindStruct, shapeStruct, t)
		s.inheritFormat(p)
		s.structs[t], s.queue = p, append(s.queue, p)
	}
	p.isNested = p.isNested || s.fieldName != "" || s.inContainer()
	s.chain = append(s.chain, p)
	return p
}

// listChecks finds the fields of p that need work when no value comes for them.
func listChecks(p *plan) (found bool) {
	p.checked = nil
	for _, f := range p.fields {
		if f.flattened {
			listChecks(f.plan.core)
		}
		if f.checked = f.required || f.defaults != nil || f.plan.kind == kindStruct && listChecks(f.plan); f.checked {
			p.checked = append(p.checked, f)
		}
	}
	return p.checked != nil
}
