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
	text, checked, fault := x.unescape(buf, raw)
	if x.charset == nil && (checked || isShortASCII(text) || utf8.ValidString(text)) {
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

// unescape undoes escapes and pluses. If checked is set, the text is UTF-8.
func (x *Syntax) unescape(buf *Buffer, raw string) (text string, checked bool, fault *Fault) {
	if x.verbatim || !x.hasEscapes(raw) {
		return raw, false, nil
	}
	var src Words
	src.Read(raw, '&')
	// Counting a long text's escapes costs less than the spare memory would. A stray '%' makes it too few.
	size := len(raw)
	if size > 256 {
		size = max(size-2*strings.Count(raw, "%"), 0)
		buf.Expect -= len(raw) - size
	}
	for ; ; size = len(raw) {
		u, dst := unescaper{flip: uint64('+' ^ x.plus)}, buf.room(size+slack)
		if n, end := u.run(dst, &src, 0); end >= len(raw) {
			if buf.keep(n); u.stray != 0 && x.strict {
				fault = &Fault{Offset: u.stray - 1, Reason: reasonEscape}
			}
			return View(dst[:n]), !u.unchecked, fault
		}
	}
}

// UsualText is Text for the value at from in a usual query. It writes to dst, and
// returns how many bytes that took and where the value ends. It returns an n of 0
// if the value is bad, has a stray '%', or does not fit with a word to spare.
func (x *Syntax) UsualText(dst []byte, s *Scanner, from int) (n, end int) {
	u := unescaper{flip: uint64('+' ^ x.plus), inQuery: true}
	n, end = u.run(dst, &s.Words, from)
	if u.stray != 0 || !s.EndsPair(end) || u.unchecked && !utf8.Valid(dst[:n]) {
		return 0, 0
	}
	return n, end
}

func (x *Syntax) hasEscapes(raw string) bool {
	return strings.IndexByte(raw, '%') >= 0 || x.plus != '+' && strings.IndexByte(raw, '+') >= 0
}

// slack lets an unescaper write whole words to the very end.
const slack = 8

// An unescaper decodes one text.
type unescaper struct {
	flip    uint64 // turns a '+' into what it stands for
	inQuery bool   // a '&' ends the text

	stray     int  // one past the first '%' that starts no escape, or 0
	unchecked bool // the text may not be UTF-8
}

// run decodes words from offset i on into dst, for as long as that has its slack.
// It returns how many bytes it wrote, and where the text ended.
func (u *unescaper) run(dst []byte, words *Words, i int) (n, end int) {
	for n >= 0 && n <= len(dst)-8 {
		// Write the whole word, and keep what precedes its first byte that is below '+' or not ASCII.
		src := words.Window(i)
		w := src.Word(0)
		pluses := ^(w + ones*(0x80-',')) & highs
		out := dst[n : n+8]
		binary.LittleEndian.PutUint64(out, w^pluses>>7*u.flip)
		hits := (w - ones*'+' | w) & highs
		if hits == 0 {
			i, n = i+8, n+8
			continue
		}
		plain := first(hits) & 7
		i, n = i+plain, n+plain

		text, start, seen := words.bytes, n, uint16(0)
		for ; i >= 0 && i < len(text)-2 && text[i] == '%' && uint(n) < uint(len(dst)); i, n = i+3, n+1 {
			c := hexValue[text[i+1]]<<4 | hexValue[text[i+2]]
			if c >= notHex {
				break
			}
			dst[n], seen = byte(c), seen|c
		}
		switch c := src[plain]; {
		case seen >= utf8.RuneSelf:
			// Validating only such runs of escapes spares the ASCII between them.
			u.unchecked = !utf8.Valid(dst[start:n]) || u.unchecked
		case n > start:
		case c == '&' && (u.inQuery || i >= len(text)):
			return n, i
		default:
			if c == '%' && u.stray == 0 {
				u.stray = i + 1
			}
			u.unchecked, out[plain] = u.unchecked || c >= utf8.RuneSelf, c
			i, n = i+1, n+1
		}
	}
	return n, i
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
