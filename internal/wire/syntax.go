// Package wire is the tokenizer and the percent codec that both package parser
// and the binder run. It works on offsets and a shared buffer, so that neither
// pays for the other's types.
package wire

import (
	"fmt"

	"golang.org/x/text/encoding"
)

// Plus says what a '+' stands for. Zero leaves the choice to the caller.
type Plus uint8

// The meanings of '+'.
const (
	PlusSpace Plus = iota + 1
	PlusLiteral
)

// InvalidUTF8 says what becomes of bytes that are not text.
type InvalidUTF8 uint8

// The policies for bytes that are not text.
const (
	RejectInvalid InvalidUTF8 = iota
	KeepInvalid
	ReplaceInvalid
)

// Options has the fields of parser.Options, which converts to it.
type Options struct {
	Plus          Plus
	Semicolons    bool
	StrictEscapes bool
	InvalidUTF8   InvalidUTF8
	Charset       encoding.Encoding
}

// Syntax is a set of Options, ready for use.
type Syntax struct {
	charset    encoding.Encoding // nil for UTF-8
	forced     Marks             // set on every pair: in a charset, even ASCII may be other text
	plus       byte              // what '+' decodes to
	semicolons bool
	strict     bool
	verbatim   bool // the text has no escapes to undo
	invalid    InvalidUTF8
}

// New prepares o.
func New(o Options) Syntax {
	x := Syntax{plus: ' ', semicolons: o.Semicolons, strict: o.StrictEscapes, invalid: o.InvalidUTF8}
	if o.Plus == PlusLiteral {
		x.plus = '+'
	}
	if !isUTF8(o.Charset) {
		x.charset, x.forced = o.Charset, KeyCoded|ValueCoded
	}
	return x
}

func isUTF8(charset encoding.Encoding) bool {
	// Going by the name keeps x/text's Unicode codecs out of the binary.
	name, ok := charset.(fmt.Stringer)
	return charset == nil || charset == encoding.Nop || ok && name.String() == "UTF-8"
}

// WithCharset returns a Syntax like x that reads text in charset, or x if that is nil.
func (x *Syntax) WithCharset(charset encoding.Encoding) *Syntax {
	if charset == nil || x.charset == nil && isUTF8(charset) {
		return x
	}
	other := *x
	if other.charset, other.forced = charset, KeyCoded|ValueCoded; isUTF8(charset) {
		other.charset, other.forced = nil, 0
	}
	return &other
}

// SetVerbatim makes x read text that is already unescaped, such as that of
// url.Values. Its charset and validity are still judged.
func (x *Syntax) SetVerbatim() { x.verbatim = true }

// Separators returns the bytes that separate pairs.
func (x *Syntax) Separators() string {
	if x.semicolons {
		return "&;"
	}
	return "&"
}

// Transcodes reports whether x reads a charset other than UTF-8.
func (x *Syntax) Transcodes() bool { return x.charset != nil }

// Fault locates bad syntax. It never quotes the text.
type Fault struct {
	Offset int
	Reason string
}

const (
	reasonEscape  = "has a % without two hex digits after it; write a percent sign as %25"
	reasonUTF8    = "is not valid UTF-8"
	reasonCharset = "has bytes that are not valid in its charset"
)
