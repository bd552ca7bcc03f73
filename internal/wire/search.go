package wire

import (
	"math/bits"
)

// opening marks, exactly, each '&' among the eight bytes at i that is followed by
// the byte in initials, in either letter case.
func (w *Window) opening(i int, initials uint64) uint64 {
	return zeros(w.Word(i) ^ ones*'&' | (w.Word(i+1)^initials)&^(ones*0x20))
}

// Count returns about how many pairs after offset i begin with k. Once it has
// found one, it gives up where none has come for long.
func (s *Scanner) Count(k *Key, i int) (count int) {
	const gap = 192
	initials := ones * uint64(k.text[0])
	for end := len(s.Text); i < end; i += 24 {
		w := s.Window(i)
		// Three words' marks share one, each in a bit of its own.
		for hits := w.opening(0, initials)>>7 | w.opening(8, initials)>>6 | w.opening(16, initials)>>5; hits != 0; hits &= hits - 1 {
			bit := bits.TrailingZeros64(hits)
			if pair := i + bit&7*8 + bit>>3 + 1; pair < len(s.Text) && s.Window(pair).Begins(k) {
				count, end = count+1, min(pair+gap, len(s.Text))
			}
		}
	}
	return count
}

// Last returns the offset of the last pair that begins with k, as the one at first does.
func (s *Scanner) Last(k *Key, first int) int {
	initials := ones * uint64(k.text[0])
	for i := len(s.Text) - 8; i > first-8; i -= 8 {
		from := max(i, 0)
		for hits := s.Window(from).opening(0, initials); hits != 0; {
			last := (bits.Len64(hits) - 1) & 63
			if pair := from + last/8 + 1; pair < len(s.Text) && s.Has(k, pair) {
				return max(pair, first)
			}
			hits &^= 1 << last
		}
	}
	return first
}
