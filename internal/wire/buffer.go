package wire

// Buffer hands out memory for decoded text, so that many strings share one
// allocation. What it has handed out it never writes again, short of Reuse.
type Buffer struct {
	// Expect is how many bytes the caller may still need, this request included.
	// It sizes the next allocation.
	Expect int

	block []byte
	used  int
}

// room returns n free bytes, of which keep then claims a part.
func (b *Buffer) room(n int) []byte {
	if len(b.block)-b.used < n {
		// What nobody expected comes in blocks that grow.
		b.block, b.used, b.Expect = make([]byte, max(n, b.Expect+slack, min(2*len(b.block), 4096))), 0, 0
	}
	return b.block[b.used : b.used+n : b.used+n]
}

func (b *Buffer) keep(n int) { b.used += n }

// Copy returns a copy of s that the caller owns.
func (b *Buffer) Copy(s string) []byte {
	room := b.room(len(s))
	b.keep(copy(room, s))
	return room
}

// Keep is Copy for a string. If it is the last that is expected, no byte is spare.
func (b *Buffer) Keep(text []byte) string {
	if b.Expect <= len(text) && len(b.block)-b.used < len(text) {
		return string(text)
	}
	return View(b.Copy(View(text)))
}

// Reuse wipes and takes back all that b has handed out. It lets go of memory
// beyond limit bytes.
func (b *Buffer) Reuse(limit int) {
	if len(b.block) > limit {
		*b = Buffer{}
	}
	clear(b.block[:min(b.used+slack, len(b.block))])
	b.used = 0
}
