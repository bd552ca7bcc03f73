package wire

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

const replacement = string(utf8.RuneError)

// A stepper reads the start of src: size bytes that give text, or that are bad.
type stepper func(src string) (text string, size int, bad bool)

// toUTF8 transcodes unescaped, which came from raw, and applies the policy for
// bytes that are not text.
func (x *Syntax) toUTF8(unescaped, raw string) (string, *Fault) {
	step, reason := stepUTF8, reasonUTF8
	if x.charset != nil {
		// x/text reports a bad byte only by writing U+FFFD.
		text, err := x.charset.NewDecoder().String(unescaped)
		if err == nil && !strings.ContainsRune(text, utf8.RuneError) {
			return text, nil
		}
		step, reason = charsetStepper(x.charset), reasonCharset
	}

	var out strings.Builder
	out.Grow(len(unescaped))
	var fault *Fault
	for offset := 0; unescaped != ""; {
		text, size, bad := step(unescaped)
		next := x.skip(raw, offset, size)
		if bad {
			text = replacement
			if x.invalid == KeepInvalid {
				text = raw[offset:next]
			} else if x.invalid == RejectInvalid && fault == nil {
				fault = &Fault{Offset: offset, Reason: reason}
			}
		}
		out.WriteString(text)
		unescaped, offset = unescaped[size:], next
	}
	return out.String(), fault
}

// stepUTF8 takes the longest start of a valid sequence as one bad unit, as the
// WHATWG Encoding standard does. Go's own decoder would take one byte.
func stepUTF8(src string) (string, int, bool) {
	r, size := utf8.DecodeRuneInString(src)
	if r != utf8.RuneError || size > 1 {
		return src[:size], size, false
	}
	for size < len(src) && !utf8.FullRuneInString(src[:size+1]) {
		size++
	}
	return "", size, true
}

func charsetStepper(charset encoding.Encoding) stepper {
	decoder := charset.NewDecoder()
	// GB18030 and UTF-16 can spell a real U+FFFD; the others give "" here.
	genuine, _ := charset.NewEncoder().String(replacement)
	var out [2 * utf8.UTFMax]byte
	return func(src string) (string, int, bool) {
		// With room for just one U+FFFD, a bad unit comes out alone.
		n, size, err := decoder.Transform(out[:len(replacement)], bytesOf(src), true)
		for room := len(replacement) + 1; size == 0 && err == transform.ErrShortDst && room <= len(out); room++ {
			n, size, err = decoder.Transform(out[:room], bytesOf(src), true)
		}
		if size == 0 {
			return "", 1, true
		}
		text := View(out[:n]) // the caller copies it before the next step
		return text, size, text == replacement && (genuine == "" || !strings.HasSuffix(genuine, src[:size]))
	}
}
