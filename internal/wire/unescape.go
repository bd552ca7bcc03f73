package wire

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
)

// notHex has bits that survive both halves of an escape.
const notHex = 0x100

var hexValue = func() (table [256]uint16) {
	for c := range table {
		table[c] = notHex
	}
	for i := range uint16(16) {
		table[upperHex[i]], table[upperHex[i]|0x20] = i, i
	}
	return table
}()

// Text decodes a key or value. Text without escapes comes back as it is; other
// text goes into buf. With a fault comes the most lenient reading.
func (x *Syntax) Text(buf *Buffer, raw string) (string, *Fault) {
	text, ascii, fault := raw, false, (*Fault)(nil)
	if x.escaped(raw) {
		room := buf.room(len(raw))
		var n int
		n, ascii, fault = x.unescape(room, raw)
		buf.keep(n)
		text = View(room[:n])
	}
	if x.charset == nil && (ascii || utf8.ValidString(text)) {
		return text, fault
	}
	text, invalid := x.toUTF8(text, raw)
	if fault == nil || invalid != nil && invalid.Offset < fault.Offset {
		fault = invalid
	}
	return text, fault
}

// Bytes decodes a value that need not be text.
func (x *Syntax) Bytes(buf *Buffer, raw string) (string, *Fault) {
	if !x.escaped(raw) {
		return raw, nil
	}
	room := buf.room(len(raw))
	n, _, fault := x.unescape(room, raw)
	buf.keep(n)
	return View(room[:n]), fault
}

func (x *Syntax) escaped(raw string) bool {
	return !x.verbatim && (strings.IndexByte(raw, '%') >= 0 || x.plus != '+' && strings.IndexByte(raw, '+') >= 0)
}

// unescape writes raw's n bytes to dst, which is as long as raw. If ascii is
// set, they are all ASCII.
func (x *Syntax) unescape(dst []byte, raw string) (n int, ascii bool, fault *Fault) {
	src := bytesOf(raw)
	plusFlip := uint64('+' ^ x.plus)
	var all uint64
	for i := 0; i < len(src); {
		c := src[i]
		switch {
		case c == '%':
			if v := escapeAt(raw, i); v < notHex {
				c = byte(v)
				i += 2
			} else if x.strict && fault == nil {
				fault = &Fault{Offset: i, Reason: reasonEscape}
			}
		case i+8 <= len(src):
			// Write a whole word, and keep what precedes its first '%'.
			w := load(src, i)
			binary.LittleEndian.PutUint64(dst[n:], w^equalExactly(w, '+')>>7*plusFlip)
			all |= w
			plain := first(equal(w, '%'))
			i += plain
			n += plain
			continue
		case c == '+':
			c = x.plus
		}
		dst[n] = c
		all |= uint64(c)
		n++
		i++
	}
	return n, all&highs == 0, fault
}

// escapeAt returns the byte that the '%' at raw[i] stands for, or notHex or more.
func escapeAt(raw string, i int) uint16 {
	if i+2 >= len(raw) {
		return notHex
	}
	return hexValue[raw[i+1]]<<4 | hexValue[raw[i+2]]
}

// skip returns the offset in raw that lies n unescaped bytes after i.
func (x *Syntax) skip(raw string, i, n int) int {
	for ; n > 0; n-- {
		if !x.verbatim && raw[i] == '%' && escapeAt(raw, i) < notHex {
			i += 2
		}
		i++
	}
	return i
}
