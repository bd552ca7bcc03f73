// Package reflectx finds the fields of a struct and gives typed access to
// memory by address. All of the module's pointer arithmetic is here.
package reflectx

import (
	"reflect"
	"unsafe"
)

// Addr is the address of a value whose Type the holder knows. The zero Addr is nil.
type Addr struct{ p unsafe.Pointer }

// AddrOf returns the address that p holds.
func AddrOf[T any](p *T) Addr { return Addr{unsafe.Pointer(p)} }

// As returns a as a pointer to T, which must have the layout of what is there.
func As[T any](a Addr) *T { return (*T)(a.p) }

// IsNil reports whether a is no address.
func (a Addr) IsNil() bool { return a.p == nil }

// Field returns the address at offset within the value at a.
func (a Addr) Field(offset uintptr) Addr { return Addr{unsafe.Add(a.p, offset)} }

// Deref returns the address held by the pointer at a.
func (a Addr) Deref() Addr { return *As[Addr](a) }

// PointTo makes the pointer at a hold target.
func (a Addr) PointTo(target Addr) { *As[Addr](a) = target }

// Int reads a signed integer of size bytes.
func (a Addr) Int(size uintptr) int64 {
	unused := 64 - 8*size
	return int64(a.Uint(size)) << unused >> unused
}

// Uint reads an unsigned integer of size bytes.
func (a Addr) Uint(size uintptr) uint64 {
	switch size {
	case 8:
		return *As[uint64](a)
	case 4:
		return uint64(*As[uint32](a))
	case 2:
		return uint64(*As[uint16](a))
	}
	return uint64(*As[uint8](a))
}

// SetBits writes the low size bytes of bits to an integer, signed or not.
func (a Addr) SetBits(size uintptr, bits uint64) {
	switch { // in this form the commonest size is tested first
	case size >= 8:
		*As[uint64](a) = bits
	case size >= 4:
		*As[uint32](a) = uint32(bits)
	case size >= 2:
		*As[uint16](a) = uint16(bits)
	default:
		*As[uint8](a) = uint8(bits)
	}
}

// Bytes views the n bytes at a, which must hold no pointer if they are written.
func (a Addr) Bytes(n int) []byte { return unsafe.Slice(As[byte](a), n) }

// Slice has the layout of a slice of any type.
type Slice struct {
	Data     Addr
	Len, Cap int
}

// SetItems makes the slice at a hold the n items at items.
func (a Addr) SetItems(items Addr, n int) { *As[Slice](a) = Slice{items, n, n} }

// TypeID identifies a type, and is cheap to hash and compare.
type TypeID uintptr

// boxed has the layout of an any.
type boxed struct{ typ, data unsafe.Pointer }

// Unbox returns the type of v and its data word. For a pointer, that is the
// address it holds; for a value that is not Direct, the address of the value.
func Unbox(v any) (TypeID, Addr) {
	b := (*boxed)(unsafe.Pointer(&v))
	return TypeID(b.typ), Addr{b.data}
}

// Direct reports whether an any holds a value of t in its data word, as it does
// a pointer, a map, or a struct of just one of them.
func Direct(t reflect.Type) bool {
	_, data := Unbox(reflect.Zero(t).Interface())
	return data.IsNil()
}
