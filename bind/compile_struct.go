package bind

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/tag"
)

// A member is a struct field that binds.
type member struct {
	*reflectx.Field
	tag  *tag.Tag
	keys []string // its name, then its aliases
}

func (c *compiler) fillStruct(p *plan) error {
	members, err := c.members(p.Reflect)
	if err != nil {
		return err
	}
	if len(members) == 0 {
		reason := fmt.Sprintf(`it has no field to bind; tag its exported fields as in %s:"name", set Options.BindUntagged, or pass a ParseFunc`, c.options.Tag)
		return &DefinitionError{Type: p.Reflect, Reason: reason}
	}
	if members, err = promote(p.Reflect, members); err != nil {
		return err
	}
	var index nameIndex
	pointers := map[*reflectx.Field]*field{}
	for _, m := range members {
		s := site{compiler: c, owner: p.Reflect, fieldName: m.Path, tag: m.tag}
		s.wild = slices.ContainsFunc(m.keys, func(key string) bool { return strings.Contains(key, "*") })
		f, err := s.field(m)
		if err != nil {
			return s.mistake(err)
		}
		holder, via, err := reach(p, m.Via, pointers)
		if err == nil {
			f.owner = p
			holder.addField(f)
			err = index.add(m.keys, name{field: f, via: via})
		}
		if err != nil {
			return s.mistake(err)
		}
	}
	index.install(p, !c.options.ExactCase)
	c.encodeKeys(p, p)
	return nil
}

func (p *plan) addField(f *field) {
	f.index = len(p.fields)
	f.bit = 1 << (f.index % maskBits)
	p.fields = append(p.fields, f)
}

// reach returns the plan that holds what lies behind some flattened pointers.
// Each becomes a field without a key, which is nil until a key names a member.
func reach(p *plan, pointers []*reflectx.Field, made map[*reflectx.Field]*field) (holder *plan, via []*field, err error) {
	for _, pointer := range pointers {
		if !pointer.IsExported() {
			return nil, nil, fmt.Errorf("the embedded pointer %v is unexported and cannot be set; export its type or embed the struct itself", pointer.Type)
		}
		if made[pointer] == nil {
			wrapper := newPlan(kindPointer, shapeStruct, pointer.Type)
			wrapper.elem = newPlan(kindStruct, shapeStruct, pointer.Type.Elem())
			wrapper.core = wrapper.elem
			made[pointer] = &field{slot: slot{plan: wrapper, offset: pointer.Offset}, flattened: true}
			p.addField(made[pointer])
		}
		via = append(via, made[pointer])
		p = made[pointer].plan.core
	}
	return p, via, nil
}

func (c *compiler) members(t reflect.Type) (members []*member, err error) {
	reflectx.Walk(t, func(f *reflectx.Field) bool {
		m, flatten, fault := c.classify(f)
		if fault != nil && err == nil {
			err = &DefinitionError{Type: t, Field: f.Path, Reason: fault.Error()}
		}
		if m != nil {
			members = append(members, m)
		}
		return flatten
	})
	return members, err
}

// classify tells whether f binds, is flattened, or neither.
func (c *compiler) classify(f *reflectx.Field) (m *member, flatten bool, err error) {
	isStruct := pointee(f.Type).Kind() == reflect.Struct && !isOptional(pointee(f.Type))
	if !f.IsExported() && (!f.Anonymous || !isStruct) {
		return nil, false, nil
	}
	t, err := tag.Parse(f.Tag, c.options.Tag)
	if err != nil || t != nil && t.Skip {
		return nil, false, err
	}
	offered := t != nil || c.options.BindUntagged
	t = cmp.Or(t, new(tag.Tag))
	if isStruct && (t.Has("inline") || f.Anonymous && t.Name == "" && (!offered || !c.isOpaque(pointee(f.Type), t))) {
		return nil, true, c.checkFlattened(f, t)
	}
	if !offered || !f.IsExported() && t.Name == "" {
		return nil, false, nil
	}
	if !f.IsExported() && f.Type.Kind() == reflect.Pointer {
		return nil, false, errors.New("an unexported embedded pointer cannot be set; export its type")
	}
	m = &member{Field: f, tag: t}
	if t.Name != "" || t.From == 0 {
		m.keys = append([]string{cmp.Or(t.Name, f.Name)}, t.Aliases...)
	} else if t.Has("alias") {
		return nil, false, errors.New("option alias needs a name before it")
	}
	return m, false, t.CheckForeign(f.Tag, c.options.Tag)
}

// isOpaque reports whether an embedded struct is one value, as a time is.
func (c *compiler) isOpaque(t reflect.Type, options *tag.Tag) bool {
	s := site{compiler: c, tag: options}
	_, single := s.singleKind(t, c.options.converter(t))
	return single && (options.Has("json") || !s.offersFields(t))
}

func (c *compiler) checkFlattened(f *reflectx.Field, t *tag.Tag) error {
	for _, option := range t.Options {
		if option != "inline" && option != "omitempty" {
			return fmt.Errorf("option %s has no meaning on a flattened struct; put it on the struct's fields", option)
		}
	}
	if s := (site{compiler: c}); t.Has("inline") && !s.offersFields(pointee(f.Type)) {
		return errors.New("option inline finds no field to bind; tag the struct's exported fields, or set Options.BindUntagged")
	}
	return nil
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// promote leaves each key with the one member that Go's rules choose.
func promote(t reflect.Type, members []*member) ([]*member, error) {
	claims := map[string][]*reflectx.Field{}
	for _, m := range members {
		for _, key := range m.keys {
			claims[key] = append(claims[key], m.Field)
		}
	}
	var promoted []*member
	for _, m := range members {
		var won []string
		for _, key := range m.keys {
			winner, rival := reflectx.Promote(claims[key])
			if rival != nil {
				reason := fmt.Sprintf("the name %q is used twice, also by %s; rename one", key, winner.Path)
				return nil, &DefinitionError{Type: t, Field: rival.Path, Reason: reason}
			}
			if winner == m.Field {
				won = append(won, key)
			}
		}
		if m.keys == nil || won != nil && won[0] == m.keys[0] {
			m.keys, promoted = won, append(promoted, m)
		}
	}
	return promoted, nil
}
