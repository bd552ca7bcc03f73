package wire

import (
	"encoding/binary"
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

// Words reads a text eight bytes at a time.
type Words struct {
	bytes []byte
	last  uint64 // the last eight, for loads that would pass the end
}

// WordsOf returns the Words of s.
func WordsOf(s string) Words { return Words{bytesOf(s), lastWord(s)} }

// lastWord returns the last eight bytes of s, with zeros before a shorter one.
// Loads that overlap cover it without a loop.
func lastWord(s string) uint64 {
	switch b := bytesOf(s); {
	case len(b) >= 8:
		return binary.LittleEndian.Uint64(b[len(b)-8:])
	case len(b) >= 4:
		return uint64(binary.LittleEndian.Uint32(b))<<((64-8*len(b))&63) | uint64(binary.LittleEndian.Uint32(b[len(b)-4:]))<<32
	case len(b) > 0:
		return uint64(b[0])<<((64-8*len(b))&63) | uint64(b[len(b)/2])<<((64-8*(len(b)-len(b)/2))&63) | uint64(b[len(b)-1])<<56
	}
	return 0
}

// Word returns the eight bytes at i, with zeros past the end of the text.
func (t *Words) Word(i int) uint64 {
	// In just this form, the test spares every bounds check.
	if i >= 0 && i <= len(t.bytes)-8 {
		return binary.LittleEndian.Uint64(t.bytes[i : i+8])
	}
	return t.last >> (8 * uint(i+8-len(t.bytes)))
}

// Index returns the offset of the first c from i on, or the text's length.
func (t *Words) Index(i int, c byte) int {
	for ; i < len(t.bytes); i += 8 {
		if hits := equal(t.Word(i), c); hits != 0 {
			return i + first(hits)
		}
	}
	return len(t.bytes)
}

func equal(w uint64, c byte) uint64 {
	w ^= ones * uint64(c)
	return (w - ones) &^ w & highs
}

// equalExactly is equal without false hits.
func equalExactly(w uint64, c byte) uint64 {
	w ^= ones * uint64(c)
	return ^(w&^highs + ^uint64(highs) | w) & highs
}

// unusual finds the bytes that are not ASCII or that sort before ','. They
// include '%', '&', '+' and the padding, and no letter or digit.
func unusual(w uint64) uint64 { return (w - ones*',' | w) & highs }

// first returns the index of the first hit, or 8.
func first(hits uint64) int { return bits.TrailingZeros64(hits) >> 3 }

// bytesOf views s as bytes, which must only be read.
func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// View returns b as a string without a copy. Nothing may write to b while the
// string is in use.
func View(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
