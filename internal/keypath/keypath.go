// Package keypath splits keys such as a[b].c into segments. It knows the
// notation alone: which split applies is for the Go type to decide.
package keypath

import (
	"cmp"
	"strings"

	"github.com/qs/qs/internal/scalar"
)

// Opener is what introduces a segment.
type Opener byte

// A whole key reads as if a dot stood before it.
const (
	End     Opener = 0
	Dot     Opener = '.'
	Bracket Opener = '['
)

// Path is what is left of a key. The zero Path is its end.
type Path struct {
	Text   string // what follows the opener
	Opener Opener
}

// Of returns the path of a whole key.
func Of(key string) Path { return Path{key, Dot} }

// Len returns how many bytes of the key are left, the opener included.
func (p Path) Len() int {
	if p.Opener == End {
		return 0
	}
	return len(p.Text) + 1
}

// After returns the path that follows text[:n], if a segment can end there.
func After(text string, n int) (rest Path, ok bool) {
	if n >= len(text) {
		return Path{}, n == len(text)
	}
	opener := Opener(text[n])
	return Path{text[n+1:], opener}, opener == Dot || opener == Bracket
}

// Next splits off the first segment. It fails on a bracket that is not closed.
func (p Path) Next() (segment string, rest Path, ok bool) {
	text := p.Text
	if p.Opener == Dot {
		for i := range len(text) {
			if opener := Opener(text[i]); opener == Dot || opener == Bracket {
				return text[:i], Path{text[i+1:], opener}, true
			}
		}
		return text, Path{}, true
	}
	for i := range len(text) {
		if text[i] == ']' {
			if rest, ok := After(text, i+1); ok {
				return text[:i], rest, true
			}
		}
	}
	return "", Path{}, false
}

// Index splits off a first segment of a few digits. What follows it comes back unread.
func (p Path) Index() (index uint64, rest string, ok bool) {
	i := 0
	for ; i < len(p.Text) && i < 9 && p.Text[i]-'0' <= 9; i++ {
		index = index*10 + uint64(p.Text[i]-'0')
	}
	if p.Opener != Bracket {
		return index, p.Text[i:], i > 0
	} else if i == len(p.Text) || p.Text[i] != ']' {
		return 0, "", false
	}
	return index, p.Text[i+1:], i > 0
}

// NextBracket is Next where dots are ordinary text.
func (p Path) NextBracket() (segment string, rest Path, ok bool) {
	if p.Opener == Bracket {
		segment, rest, ok = p.Next()
		return segment, rest, ok && rest.Opener != Dot
	}
	if segment, after, found := strings.Cut(p.Text, "["); found {
		return segment, Path{after, Bracket}, true
	}
	return p.Text, Path{}, true
}

// MapKey splits off the key of a map of single values, or of lists of them. The
// key is all that remains, short of a deeper level or a list's index.
func (p Path) MapKey(ofLists bool) (key string, rest Path, ok bool) {
	text := p.Text
	closer := strings.IndexByte(text, ']')
	if p.Opener == Bracket && closer >= 0 && closer == len(text)-1 {
		return text[:closer], Path{}, true
	}
	if closer >= 0 {
		if key, after, found := strings.Cut(text, "]["); found {
			return key, Path{after, Bracket}, p.Opener == Bracket
		}
	}
	if p.Opener == Bracket {
		if key, closed := strings.CutSuffix(text, "]"); closed {
			return key, Path{}, true
		}
		return p.Next()
	}
	if i := strings.LastIndexAny(text, ".["); ofLists && i >= 0 {
		rest, _ = After(text, i)
		index, after, ok := rest.Next()
		if ok && after.Opener == End && (scalar.IsDigits(index) || index == "" && rest.Opener == Bracket) {
			return text[:i], rest, true
		}
	}
	return text, Path{}, true
}

// Whole returns the path as a key of its own: "[a][b]" gives "a[b]".
func (p Path) Whole() (key string, ok bool) {
	if p.Opener == Dot {
		return p.Text, true
	}
	key, rest, ok := p.MapKey(false)
	if rest.Opener != End {
		key += p.Text[len(p.Text)-rest.Len():]
	}
	return key, ok
}

// Number returns a run of digits without its leading zeros, so that equal
// numbers are equal labels.
func Number(digits string) string {
	for len(digits) > 1 && digits[0] == '0' {
		digits = digits[1:]
	}
	return digits
}

// CompareNumbers orders two results of Number, of any length.
func CompareNumbers(a, b string) int {
	if len(a) != len(b) {
		return cmp.Compare(len(a), len(b))
	}
	return strings.Compare(a, b)
}
