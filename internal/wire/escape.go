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

func spellingsFor(plus Plus) *[256]uint32 {
	if plus == PlusLiteral {
		return &spellings[1]
	}
	return &spellings[0]
}

// Escape returns s escaped, which is s itself if nothing in it needs that.
func Escape(s string, plus Plus) string {
	safe := safePrefix(s)
	if safe == len(s) {
		return s
	}
	return View(appendEscaped(nil, s, safe, spellingsFor(plus)))
}

// AppendEscaped appends s, escaped, to dst. If safe is set, s was ASCII and
// needed no escapes.
func AppendEscaped(dst []byte, s string, plus Plus) (out []byte, safe bool) {
	n := safePrefix(s)
	if n == len(s) {
		return append(dst, s...), true
	}
	return appendEscaped(dst, s, n, spellingsFor(plus)), false
}

func appendEscaped(dst []byte, s string, safe int, table *[256]uint32) []byte {
	// Measuring costs nearly as much as escaping, so first escape what is sure to fit.
	for fits := (cap(dst) - len(dst)) / len("%00"); fits >= min(len(s), 64); fits = (cap(dst) - len(dst)) / len("%00") {
		fits = min(fits, len(s))
		dst = dst[:len(dst)+escape(dst[len(dst):len(dst)+fits*len("%00")], s[:fits], table)]
		if s, safe = s[fits:], 0; s == "" {
			return dst
		}
	}
	start, size := len(dst), safe+escapedLen(s[safe:], table)
	if dst == nil {
		dst = make([]byte, 0, size)
	}
	dst = slices.Grow(dst, size)[:start+size]
	escape(dst[start+copy(dst[start:], s[:safe]):], s[safe:], table)
	return dst
}

// unsafeBytes has a 1 for each byte that is not written as itself.
var unsafeBytes = func() (table [256]uint8) {
	for c, spelling := range spellings[1] {
		table[c] = uint8(spelling >> 25)
	}
	return table
}()

// safePrefix returns the length of s, or of some start of it, that needs no escapes.
func safePrefix(s string) (i int) {
	for ; i >= 0 && i < len(s)-3; i += 4 {
		if unsafeBytes[s[i]]|unsafeBytes[s[i+1]]|unsafeBytes[s[i+2]]|unsafeBytes[s[i+3]] != 0 {
			return i
		}
	}
	for uint(i) < uint(len(s)) && unsafeBytes[s[i]] == 0 {
		i++
	}
	return i
}

func escapedLen(s string, table *[256]uint32) (n int) {
	for i := range len(s) {
		n += int(table[s[i]] >> 24)
	}
	return n
}

// escape writes s to dst, which has room for it, and returns how many bytes that took.
func escape(dst []byte, s string, table *[256]uint32) (n int) {
	i := 0
	// Writing all four bytes spares a branch; the next spellings cover the excess.
	for ; i >= 0 && i < len(s)-6 && n >= 0 && n <= len(dst)-13; i += 4 {
		out := (*[13]byte)(dst[n : n+13])
		n += put(out, put(out, put(out, put(out, 0, table[s[i]]), table[s[i+1]]), table[s[i+2]]), table[s[i+3]])
	}
	for ; i < len(s); i++ {
		spelling := table[s[i]]
		if dst[n] = byte(spelling); spelling >= 3<<24 {
			dst[n+1], dst[n+2] = byte(spelling>>8), byte(spelling>>16)
		}
		n += int(spelling >> 24)
	}
	return n
}

// put writes a spelling at offset i, and returns the offset after it.
func put(out *[13]byte, i int, spelling uint32) int {
	binary.LittleEndian.PutUint32(out[i:], spelling)
	return i + int(spelling>>24&3)
}
