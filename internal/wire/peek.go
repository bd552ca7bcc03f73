package wire

// The methods here let a caller that knows which keys to expect read a usual
// query in place, without splitting it first.

// IsUsual reports whether pairs are split on '&' alone and read as UTF-8, which
// the other methods in this file assume.
func (s *Scanner) IsUsual() bool { return !s.semicolons && s.forced == 0 }

// ScanKey makes s a Scanner of one key that is already unescaped, as if a '=' followed it.
func (s *Scanner) ScanKey(key string) {
	s.lone = true
	s.Read(key, '=')
}

// Mark returns the dot, bracket or '=' at offset i of a key, or else 0, and the
// offset that follows it.
func (s *Scanner) Mark(i int) (mark byte, next int) {
	w := s.Window(i)
	if w[0] == '%' && w[1] == '5' && !s.lone {
		return escapedMarks[w[2]], i + 3
	}
	return plainMarks[w[0]], i + 1
}

var (
	plainMarks   = [256]byte{'.': '.', '[': '[', ']': ']', '=': '='}
	escapedMarks = [256]byte{'B': '[', 'b': '[', 'D': ']', 'd': ']'} // by the last digit
)

// NameEnd returns the offset of the first byte from i on that is unusual, or is
// one of ".=?[]{}". Text before it is a plain name, whatever the key's notation.
func (s *Scanner) NameEnd(i int) int {
	for ; ; i += 8 {
		w := s.Word(i)
		closer, opener, end, dot := (w|ones*0x20)^ones*'}', (w|ones*0x20)^ones*'{', (w|ones*2)^ones*'?', w^ones*'.'
		// A byte of 0x80 or more is a hit anyway, so these tests need not rule it out.
		if hits := (w - ones*',' | w | (closer - ones) | (opener - ones) | (end - ones) | (dot - ones)) & highs; hits != 0 {
			return i + first(hits)
		}
	}
}

// ValueAt finds the end of the value that begins at from.
func (s *Scanner) ValueAt(from int) (end int, marks Marks) {
	value := s.Window(from)
	n := value.Plain()
	if end = from + n; value.At(n) == '&' {
		return end, 0
	} else if n == MaxPlain {
		if end = s.PlainEnd(end); s.EndsPair(end) {
			return end, 0
		}
	}
	return s.End(end), ValueCoded
}

// EndsPair reports whether a pair ends at offset i.
func (s *Scanner) EndsPair(i int) bool { return s.At(i) == '&' }

// Seek returns the offset of the next pair, from the one at start on, whose key
// may begin with the letter c in either case. It is at least the query's length
// if there is none. It assumes nothing.
func (s *Scanner) Seek(start int, c byte) int {
	if start >= len(s.Text) || s.semicolons || c == ' ' || s.Text[start]|0x20 == c|0x20 || s.Text[start] == '%' {
		return start
	}
	for i := start; i < len(s.Text); i += 8 {
		for hits := zeros(s.Word(i) ^ ones*'&'); hits != 0; hits &= hits - 1 {
			if next := i + first(hits) + 1; next >= len(s.Text) || s.At(next)|0x20 == c|0x20 || s.At(next) == '%' {
				return next
			}
		}
	}
	return len(s.Text)
}
