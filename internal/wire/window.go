package wire

import "encoding/binary"

// A Window is the bytes of a text from some offset on. Its fixed size spares bounds checks.
type Window [32]byte

// Word returns the eight bytes at i.
func (w *Window) Word(i int) uint64 { return binary.LittleEndian.Uint64(w[i : i+8]) }

// MaxPlain is as far as Plain counts.
const MaxPlain = 16

// Plain returns how many bytes precede the first unusual one.
func (w *Window) Plain() int {
	if hits := unusual(w.Word(0)); hits != 0 {
		return first(hits)
	}
	return 8 + first(unusual(w.Word(8)))
}

// At returns the byte at i, which is within w.
func (w *Window) At(i int) byte { return w[uint(i)%uint(len(w))] }

// Words reads a text many bytes at a time, as if padding followed it.
type Words struct {
	Text   string
	starts []byte                  // the bytes at which a whole window of the text begins
	tail   [2 * len(Window{})]byte // the others, then the padding
}

// tailBytes is the most bytes of the text that are in the tail.
const tailBytes = len(Window{}) - 1

// Read makes t read text, with pad after it.
func (t *Words) Read(text string, pad byte) {
	b, padding := bytesOf(text), ones*uint64(pad)
	t.Text, t.starts = text, nil
	n := len(b) - tailBytes
	if n < 0 {
		t.pad(len(b), padding)
		copy(t.tail[:], b)
		return
	}
	// Assigning the array would call memmove.
	last := (*[tailBytes]byte)(b[n:])
	*(*[16]byte)(t.tail[:]), *(*[16]byte)(t.tail[tailBytes-16:]) = [16]byte(last[:]), [16]byte(last[tailBytes-16:])
	t.starts = b[:n]
	t.pad(tailBytes, padding)
}

func (t *Words) pad(from int, padding uint64) {
	after := (*Window)(t.tail[from:])
	binary.LittleEndian.PutUint64(after[:], padding)
	binary.LittleEndian.PutUint64(after[8:], padding)
	binary.LittleEndian.PutUint64(after[16:], padding)
	binary.LittleEndian.PutUint64(after[24:], padding)
}

// Window returns the bytes from i on, which is no further than the text's end.
func (t *Words) Window(i int) *Window {
	if uint(i) < uint(len(t.starts)) {
		return windowAt(&t.starts[i])
	}
	return (*Window)(t.tail[(i-len(t.starts))&tailBytes:])
}

// Word returns the eight bytes at i.
func (t *Words) Word(i int) uint64 { return binary.LittleEndian.Uint64(t.Window(i)[:]) }

// At returns the byte at i, which may be any offset.
func (t *Words) At(i int) byte {
	if uint(i) < uint(len(t.Text)) {
		return t.Text[i]
	}
	return t.tail[tailBytes]
}

// Index returns the offset of the first c from i on, which must also be the padding.
func (t *Words) Index(i int, c byte) int {
	for ; ; i += 8 {
		if hits := equal(t.Word(i), c); hits != 0 {
			return i + first(hits)
		}
	}
}
