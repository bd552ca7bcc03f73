package wire

import (
	"strings"

	"github.com/qs/qs/internal/names"
)

// A Key is the start of a pair, prepared so that it is compared a word at a time.
// It is most often a raw key and its '='.
type Key struct {
	Len   int
	Folds bool // it also matches in another letter case

	escaped     bool
	mask, words [4]uint64 // of its first window, the bits that count, and the text in those
	text        string
}

// NoKey stands nowhere, and EmptyKey everywhere.
var NoKey, EmptyKey = Key{words: [4]uint64{1}}, Key{}

// NewKey prepares a raw key, which has no '=' or '&'. With fold, it also matches
// in another letter case.
func NewKey(raw string, fold bool) (k Key) {
	var s Scanner
	s.Read(raw+"=", '&')
	s.Take(&k, 0, len(s.Text))
	k.Folds, k.escaped = fold, strings.ContainsAny(raw, "%+")
	for i := 0; i < len(k.words) && fold; i++ {
		k.mask[i] &^= names.LetterCases(k.words[i])
		k.words[i] &= k.mask[i]
	}
	return k
}

// Take makes k the text between two offsets, exactly.
func (s *Scanner) Take(k *Key, start, end int) {
	w, mask := s.Window(start), (*Window)(masks[len(Window{})-int(min(uint(end-start), uint(len(Window{})))):])
	k.text, k.Len = s.Text[start:end], end-start
	k.mask[0], k.mask[1], k.mask[2], k.mask[3] = mask.Word(0), mask.Word(8), mask.Word(16), mask.Word(24)
	k.words[0], k.words[1], k.words[2], k.words[3] = w.Word(0)&k.mask[0], w.Word(8)&k.mask[1], w.Word(16)&k.mask[2], w.Word(24)&k.mask[3]
}

// masks has a window for each length, which begins with so many full bytes.
var masks = [2 * len(Window{})]byte([]byte(strings.Repeat("\xFF", len(Window{})) + strings.Repeat("\x00", len(Window{}))))

// CountUp adds one to the digit at offset i of k, unless that would carry. k must fit a Window.
func (k *Key) CountUp(i int) (ok bool) {
	word, shift := &k.words[i>>3&3], 8*uint(i&7)
	if ok = byte(*word>>shift) != '9'; ok {
		*word += 1 << shift
	}
	return ok
}

// Has reports whether k stands at offset i.
func (s *Scanner) Has(k *Key, i int) bool {
	w := s.Window(i)
	return w.Begins(k) && (k.IsShort() || w.Ends(k) && (k.Len <= len(w) || s.hasLong(k, i)))
}

// Begins is Has for the first sixteen bytes of k. Hot loops call it, since it is inlined.
func (w *Window) Begins(k *Key) bool {
	return w.Word(0)&k.mask[0] == k.words[0] && w.Word(8)&k.mask[1] == k.words[1]
}

// Ends is Begins for the next sixteen bytes.
func (w *Window) Ends(k *Key) bool {
	return w.Word(16)&k.mask[2] == k.words[2] && w.Word(24)&k.mask[3] == k.words[3]
}

// IsShort reports whether Begins compares all of k.
func (k *Key) IsShort() bool { return k.Len <= 16 }

func (s *Scanner) hasLong(k *Key, i int) bool {
	// The last byte may be padding.
	last := k.Len - 1
	if i+last > len(s.Text) || s.At(i+last) != k.text[last] {
		return false
	}
	text := s.Text[i : i+last]
	return text == k.text[:last] || k.Folds && names.EqualFold(text, k.text[:last])
}
