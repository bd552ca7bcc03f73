package bind

import (
	"reflect"
	"slices"
)

// A urlPart is a field with from=, and the way to it.
type urlPart struct {
	field    *field
	steps    []step
	shortcut shortcut
}

// urlParts finds the fields with from= that lie in p and its nested structs.
func (c *compiler) urlParts(p *plan) (parts []urlPart, err error) {
	var visit func(p *plan, steps []step)
	visit = func(p *plan, steps []step) {
		for _, f := range p.fields {
			if slices.ContainsFunc(steps, func(s step) bool { return s.plan.core == f.plan.core }) {
				continue
			}
			steps := append(slices.Clip(steps), step{op: opField, field: f, plan: f.plan})
			if f.from != 0 && f.key == "" && len(steps) == 1 {
				parts = append(parts, urlPart{f, steps, c.shortcutFor(&f.slot)})
			} else if f.from != 0 {
				parts = append(parts, urlPart{field: f, steps: steps})
			} else if f.plan.shape == shapeStruct && f.plan.core != c.queue[0] {
				visit(f.plan.core, steps)
			}
		}
	}
	if len(c.sourced) == 0 {
		return nil, nil
	}
	visit(p.core, nil)
	for _, s := range c.sourced {
		if !slices.ContainsFunc(parts, func(part urlPart) bool { return part.field == s.field }) {
			return nil, &DefinitionError{Type: s.owner, Field: s.field.goName, Reason: "option from has no meaning inside a list or map; remove it"}
		}
	}
	return parts, nil
}

// sourced is a field with from=.
type sourced struct {
	owner reflect.Type
	field *field
}
