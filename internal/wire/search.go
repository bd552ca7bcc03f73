package wire

import (
	"math/bits"
	"strings"
)

// CountRun returns how many pairs in succession after offset i begin with key, and where they end.
func (s *Scanner) CountRun(key string, i int) (count, end int) {
	for end = s.End(i); end < len(s.Text) && s.At(end+1) == key[0] && strings.HasPrefix(s.Text[end+1:], key); end = s.End(end + 1) {
		count++
	}
	return count, end
}

// Count returns how many pairs after offset i begin with k.
func (s *Scanner) Count(k *Key, i int) (count int) {
	for ; i < len(s.Text); i += searchStep {
		for marks := s.openings(i, k); marks != 0; marks &= marks - 1 {
			if pair := i + markedPair(marks); s.opensPair(pair) && s.Window(pair).Begins(k) && (k.IsShort() || s.Has(k, pair)) {
				count++
			}
		}
	}
	return count
}

// Last returns the offset of the last pair that begins with k, as the one at first does.
func (s *Scanner) Last(k *Key, first int) (last int) {
	last = first
	for end := len(s.Text); end > last; end -= searchStep {
		i := max(end-searchStep, 0)
		for marks := s.openings(i, k); marks != 0; marks &= marks - 1 {
			if pair := i + markedPair(marks); pair > last && s.opensPair(pair) && s.Has(k, pair) {
				last = pair
			}
		}
	}
	return last
}

// opensPair reports whether a pair other than the first begins at offset i.
func (s *Scanner) opensPair(i int) bool { return i < len(s.Text) && s.Text[i-1] == '&' }

const searchStep = 24

// openings marks, among the searchStep bytes at i, every '&' before the first
// byte of k in either letter case, and perhaps some other bytes.
func (s *Scanner) openings(i int, k *Key) (marks uint64) {
	w, initial := s.Window(i), ones*uint64(byte(k.words[0])|0x20)
	inWord := func(at int) uint64 {
		x := w.Word(at) ^ ones*'&' | (w.Word(at+1) | ones*0x20 ^ initial)
		return (x - ones) &^ x & highs
	}
	return inWord(0)>>7 | inWord(8)>>6 | inWord(16)>>5
}

// markedPair returns the offset that follows the first of marks.
func markedPair(marks uint64) int {
	bit := bits.TrailingZeros64(marks)
	return bit&7*8 + bit>>3 + 1
}
