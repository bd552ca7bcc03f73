package wire

import (
	"math/bits"
	"unsafe"
)

// The scanners test eight bytes at once. A test sets the high bit of each byte
// that matches. Unless it says otherwise, it may also set those of later bytes,
// so only the first hit counts.
const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

func equal(w uint64, c byte) uint64 {
	w ^= ones * uint64(c)
	return (w - ones) &^ w & highs
}

// zeros finds the bytes that are 0, without false hits.
func zeros(w uint64) uint64 { return ^(w&^highs + ^uint64(highs) | w) & highs }

// unusual finds the bytes that are not ASCII or that sort before ','. They
// include '%', '&', '+' and the padding, and no letter or digit.
func unusual(w uint64) uint64 { return (w - ones*',' | w) & highs }

// first returns the index of the first hit, or 8.
func first(hits uint64) int { return bits.TrailingZeros64(hits) >> 3 }

// bytesOf views s as bytes, which must only be read.
func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// windowAt views the bytes of a string from p on, of which there must be enough.
func windowAt(p *byte) *Window { return (*Window)(unsafe.Pointer(p)) }

// View returns b as a string without a copy. Nothing may write to b while the
// string is in use.
func View(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
