package wire

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
)

// escaped has the byte that each two hex digits stand for.
// The rest is 0, and is never touched by usual input.
var escaped [1 << 16]byte

func twoDigits(high, low byte) uint16 { return uint16(high) | uint16(low)<<8 }

func init() {
	const digits = upperHex + "0123456789abcdef"
	for i := range len(digits) {
		for j := range len(digits) {
			escaped[twoDigits(digits[i], digits[j])] = byte(i<<4 | j&15)
		}
	}
}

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
	if x.charset == nil && (checked || IsText(text)) {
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
		w := words.Word(i)
		pluses := ^(w + ones*(0x80-',')) & highs
		binary.LittleEndian.PutUint64(dst[n:n+8], w^pluses>>7*u.flip)
		hits := (w - ones*'+' | w) & highs
		if hits == 0 {
			i, n = i+8, n+8
			continue
		}
		i, n = i+first(hits), n+first(hits)

		text, start, seen := words.Text, n, byte(0)
		for ; i >= 0 && i < len(text)-2 && text[i] == '%' && uint(n) < uint(len(dst)); i, n = i+3, n+1 {
			c := escaped[twoDigits(text[i+1], text[i+2])]
			if c == 0 {
				break
			}
			dst[n], seen = c, seen|c
		}
		switch {
		case seen >= utf8.RuneSelf:
			// Validating only such runs of escapes spares the ASCII between them.
			u.unchecked = !utf8.Valid(dst[start:n]) || u.unchecked
		case seen != 0:
		case uint(i) >= uint(len(text)) || text[i] == '&' && u.inQuery:
			return n, i
		default:
			dst[n], i = u.odd(text, i)
			n++
		}
	}
	return n, i
}

// odd decodes a byte that an encoder would have escaped, or a NUL. It returns the offset after it.
func (u *unescaper) odd(text string, i int) (c byte, next int) {
	if c = text[i]; c != '%' {
		u.unchecked = u.unchecked || c >= utf8.RuneSelf
	} else if isEscape(text, i) {
		return 0, i + 3
	} else if u.stray == 0 {
		u.stray = i + 1
	}
	return c, i + 1
}

// isEscape reports whether two hex digits follow the '%' at raw[i].
func isEscape(raw string, i int) bool {
	return i+2 < len(raw) && (escaped[twoDigits(raw[i+1], raw[i+2])] != 0 || raw[i+1:i+3] == "00")
}

// skip returns the offset in raw that lies n unescaped bytes after i.
func (x *Syntax) skip(raw string, i, n int) int {
	for ; n > 0; n-- {
		if !x.verbatim && raw[i] == '%' && isEscape(raw, i) {
			i += 2
		}
		i++
	}
	return i
}
