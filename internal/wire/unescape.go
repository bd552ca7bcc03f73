package wire

import (
	"bytes"
	"encoding/binary"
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

// IsPlain reports whether s is surely ASCII without escapes.
func IsPlain(s string) bool {
	b, i := bytesOf(s), 0
	for ; i <= len(b)-8; i += 8 {
		if unusual(binary.LittleEndian.Uint64(b[i:i+8])) != 0 {
			return false
		}
	}
	for ; i < len(b); i++ {
		if int8(b[i]) < ',' {
			return false
		}
	}
	return true
}

// Text decodes a key or value. Text without escapes comes back as it is; other
// text goes into buf. With a fault comes the most lenient reading.
func (x *Syntax) Text(buf *Buffer, raw string) (string, *Fault) {
	text, ascii, fault := x.unescape(buf, raw)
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
	text, _, fault := x.unescape(buf, raw)
	return text, fault
}

// unescape undoes escapes and pluses. If ascii is set, the text is all ASCII.
func (x *Syntax) unescape(buf *Buffer, raw string) (text string, ascii bool, fault *Fault) {
	src := WordsOf(raw)
	if x.verbatim || !x.hasEscapes(&src) {
		return raw, false, nil
	}
	dst := buf.room(len(raw) + slack)
	n, seen, stray := unescape(dst, &src, 0, len(raw), x.plus)
	if buf.keep(n); stray >= 0 && x.strict {
		fault = &Fault{Offset: stray, Reason: reasonEscape}
	}
	return View(dst[:n]), seen&highs == 0, fault
}

// EscapedText is Text for the value at from in a usual query, whose plain start
// ends at plainEnd. It returns "" if the value is bad, or if no escape is at plainEnd.
func (x *Syntax) EscapedText(buf *Buffer, s *Scanner, from, plainEnd int) (text string, end int) {
	if c := s.At(plainEnd); c != '%' && (c != '+' || x.plus == '+') {
		return "", 0
	}
	end = s.End(plainEnd)
	dst := buf.room(end - from + slack)
	n, seen, stray := unescape(dst, &s.Words, from, end, x.plus)
	if text = View(dst[:n]); stray >= 0 || seen&highs != 0 && !utf8.ValidString(text) {
		return "", 0
	}
	buf.keep(n)
	return text, end
}

func (x *Syntax) hasEscapes(src *Words) bool {
	// The first escape is mostly near the start, where a search would not pay for its call.
	if w := src.word(0); equal(w, '%') != 0 || x.plus != '+' && equal(w, '+') != 0 {
		return true
	}
	return bytes.IndexByte(src.bytes, '%') >= 0 || x.plus != '+' && bytes.IndexByte(src.bytes, '+') >= 0
}

// slack lets unescape write whole words to the very end.
const slack = 8

// unescape writes n bytes to dst, from those of src between i and end. No hex
// digit may follow them. seen has every bit that any of the n bytes has, and
// stray is the offset of the first '%' that starts no escape, or -1.
func unescape(dst []byte, src *Words, i, end int, plus byte) (n int, seen uint64, stray int) {
	plusFlip, stray := uint64('+'^plus), -1
	for i < end && n >= 0 && n <= len(dst)-8 {
		w, out := src.word(i), dst[n:n+8]
		if byte(w) != '%' {
			// Write the whole word, and keep what precedes its first '%'.
			binary.LittleEndian.PutUint64(out, w^equalExactly(w, '+')>>7*plusFlip)
			plain := first(equal(w, '%'))
			i, n, seen = i+plain, n+plain, seen|w
			continue
		}
		one := hexValue[byte(w>>8)]<<4 | hexValue[byte(w>>16)]
		two := hexValue[byte(w>>32)]<<4 | hexValue[byte(w>>40)]
		switch {
		case one|two < notHex && byte(w>>24) == '%':
			out[0], out[1] = byte(one), byte(two)
			i, n, seen = i+6, n+2, seen|uint64(one|two)
		case one < notHex:
			out[0] = byte(one)
			i, n, seen = i+3, n+1, seen|uint64(one)
		default:
			if out[0] = '%'; stray < 0 {
				stray = i
			}
			i, n = i+1, n+1
		}
	}
	return n - (i - end), seen, stray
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
