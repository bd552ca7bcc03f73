package wire

import (
	"encoding/binary"
	"slices"
)

const upperHex = "0123456789ABCDEF"

// spellings holds each byte as URLSearchParams writes it: up to three bytes,
// and their number in the fourth. The second table writes a space as %20.
var spellings = func() (tables [2][256]uint32) {
	for c := range uint32(256) {
		spelling := '%' | uint32(upperHex[c>>4])<<8 | uint32(upperHex[c&15])<<16 | 3<<24
		if 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '*' || c == '-' || c == '.' || c == '_' {
			spelling = c | 1<<24
		}
		tables[0][c], tables[1][c] = spelling, spelling
	}
	tables[0][' '] = '+' | 1<<24
	return tables
}()

func (x *Syntax) spellings() *[256]uint32 {
	if x.plus == '+' {
		return &spellings[1]
	}
	return &spellings[0]
}

// Escape returns s escaped, which is s itself if nothing in it needs that.
func (x *Syntax) Escape(s string) string {
	safe := safePrefix(s)
	if safe == len(s) {
		return s
	}
	out := make([]byte, safe+x.escapedLen(s[safe:]))
	copy(out, s[:safe])
	x.escape(out[safe:], s[safe:])
	return View(out)
}

// AppendEscaped appends s, escaped, to dst. If safe is set, s was ASCII and
// needed no escapes.
func (x *Syntax) AppendEscaped(dst []byte, s string) (out []byte, safe bool) {
	n := safePrefix(s)
	dst = append(dst, s[:n]...)
	if n == len(s) {
		return dst, true
	}
	start, size := len(dst), x.escapedLen(s[n:])
	dst = slices.Grow(dst, size)[:start+size]
	x.escape(dst[start:], s[n:])
	return dst, false
}

func safePrefix(s string) int {
	for i := range len(s) {
		if spellings[1][s[i]] >= 3<<24 {
			return i
		}
	}
	return len(s)
}

func (x *Syntax) escapedLen(s string) int {
	table, n := x.spellings(), 0
	for i := range len(s) {
		n += int(table[s[i]] >> 24)
	}
	return n
}

// escape fills dst, whose length is escapedLen(s).
func (x *Syntax) escape(dst []byte, s string) {
	table, i, n := x.spellings(), 0, 0
	// Writing all four bytes spares a branch; the next spelling covers the excess.
	for ; n+4 <= len(dst); i++ {
		spelling := table[s[i]]
		binary.LittleEndian.PutUint32(dst[n:n+4], spelling)
		n += int(spelling >> 24)
	}
	for ; i < len(s); i++ {
		spelling := table[s[i]]
		for range spelling >> 24 {
			dst[n] = byte(spelling)
			spelling >>= 8
			n++
		}
	}
}
