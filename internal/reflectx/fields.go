package reflectx

import (
	"reflect"
	"slices"
)

// Field is a field of a struct, or of a struct that is flattened into it.
type Field struct {
	reflect.StructField // Offset counts from the last pointer in Via, or else from the outer struct

	Via   []*Field // the flattened pointers on the way to the field, outermost first
	Path  string   // the selector that reaches the field, without embedded structs
	Depth int      // how many embedded structs lie on the way
}

// Walk visits the fields of t in declaration order. Where visit returns true,
// the field must be a struct or a pointer to one, and its fields come next. A
// struct is not flattened into itself.
func Walk(t reflect.Type, visit func(*Field) (flatten bool)) {
	walk(t, Field{}, nil, visit)
}

func walk(t reflect.Type, base Field, enclosing []reflect.Type, visit func(*Field) bool) {
	if slices.Contains(enclosing, t) {
		return
	}
	for declared := range t.Fields() {
		f := &Field{StructField: declared, Via: base.Via, Path: base.Path + declared.Name, Depth: base.Depth}
		f.Offset += base.Offset
		if !visit(f) {
			continue
		}
		inner, innerType := *f, f.Type
		inner.Path += "."
		if f.Anonymous {
			inner.Path, inner.Depth = base.Path, base.Depth+1
		}
		if innerType.Kind() == reflect.Pointer {
			innerType, inner.Offset, inner.Via = innerType.Elem(), 0, append(slices.Clip(f.Via), f)
		}
		walk(innerType, inner, append(enclosing, t), visit)
	}
}

// Promote picks among fields that share a name as Go does: the shallowest wins.
// If another is as shallow, it is the rival, and the name is ambiguous.
func Promote(fields []*Field) (winner, rival *Field) {
	for _, f := range fields {
		switch {
		case winner == nil || f.Depth < winner.Depth:
			winner, rival = f, nil
		case f.Depth == winner.Depth:
			rival = f
		}
	}
	return winner, rival
}
