package reflectx

import (
	"reflect"
	"unsafe"
)

// Type makes and copies values of one type.
type Type struct {
	Reflect reflect.Type
	Size    uintptr
	pointer unsafe.Pointer // the type word of an any that holds a pointer to the type
	layout  layout
}

// A layout tells which types can do without package reflect.
type layout uint8

const (
	otherLayout  layout = iota
	numberLayout        // a bool or number
	stringLayout
	nilableLayout // its first word is nil only if it is zero
)

// TypeOf prepares t.
func TypeOf(t reflect.Type) Type {
	pointer := reflect.Zero(reflect.PointerTo(t)).Interface()
	typ := Type{Reflect: t, Size: t.Size(), pointer: (*boxed)(unsafe.Pointer(&pointer)).typ}
	switch kind := t.Kind(); {
	case kind == reflect.String:
		typ.layout = stringLayout
	case reflect.Bool <= kind && kind <= reflect.Float64:
		typ.layout = numberLayout
	case kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice:
		typ.layout = nilableLayout
	}
	return typ
}

// Pointer returns a as a pointer to the type, for asserting its methods.
func (t *Type) Pointer(a Addr) (pointer any) {
	*(*boxed)(unsafe.Pointer(&pointer)) = boxed{t.pointer, a.p}
	return pointer
}

// Value returns the settable value at a.
func (t *Type) Value(a Addr) reflect.Value { return reflect.ValueOf(t.Pointer(a)).Elem() }

// New allocates a zero value.
func (t *Type) New() Addr {
	switch t.layout {
	case numberLayout:
		return AddrOf(new(uint64))
	case stringLayout:
		return AddrOf(new(string))
	}
	return Addr{reflect.New(t.Reflect).UnsafePointer()}
}

// Copy assigns the value at src to dst.
func (t *Type) Copy(dst, src Addr) {
	switch t.layout {
	case numberLayout:
		dst.SetBits(t.Size, src.Uint(t.Size))
	case stringLayout:
		*As[string](dst) = *As[string](src)
	default:
		t.Value(dst).Set(t.Value(src))
	}
}

// Clear zeroes the value at a.
func (t *Type) Clear(a Addr) { t.Value(a).SetZero() }

var zeros [256]byte

// IsZero reports whether the value at a is zero.
func (t *Type) IsZero(a Addr) bool {
	switch t.layout {
	case numberLayout:
		return a.Uint(t.Size) == 0
	case stringLayout:
		return *As[string](a) == ""
	case nilableLayout:
		return a.Deref().IsNil()
	}
	if t.Size <= uintptr(len(zeros)) && string(a.Bytes(int(t.Size))) == string(zeros[:t.Size]) {
		return true
	}
	return t.Value(a).IsZero()
}

// Item returns the address of item i in the array of this type at items.
func (t *Type) Item(items Addr, i int) Addr { return items.Field(uintptr(i) * t.Size) }

// NewItems allocates n zero items for the slice at a, whose type is t and whose
// items are of type item. The slice itself stays as it is.
func (t *Type) NewItems(item *Type, a Addr, n int) Addr {
	switch {
	case n == 0:
		return AddrOf(&noItems)
	case item.layout == numberLayout:
		return AddrOf(unsafe.SliceData(make([]uint64, (uintptr(n)*item.Size+7)/8)))
	case item.layout == stringLayout:
		return AddrOf(unsafe.SliceData(make([]string, n)))
	}
	// Growing the slice in place spares the header that reflect.MakeSlice allocates.
	slice := As[Slice](a)
	old := *slice
	*slice = Slice{}
	t.Value(a).Grow(n)
	items := slice.Data
	*slice = old
	return items
}

// noItems is what an empty slice that is not nil points to.
var noItems uint64
