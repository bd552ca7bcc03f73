package parser

import (
	"golang.org/x/text/encoding"

	"github.com/qs/qs/internal/wire"
)

// Options selects a dialect. The zero value reads what browsers send in UTF-8.
type Options struct {
	// Plus says what '+' stands for. Zero means a space, except in
	// qs.UnmarshalURL. %2B is a plus either way.
	Plus Plus
	// Semicolons makes ';' separate pairs as '&' does.
	Semicolons bool
	// StrictEscapes makes a '%' without two hex digits an error.
	StrictEscapes bool
	// InvalidUTF8 handles bytes that are not UTF-8, or that Charset cannot map.
	InvalidUTF8 InvalidUTF8
	// Charset transcodes keys and values once they are unescaped. Nil means
	// UTF-8. A charset is never detected.
	Charset encoding.Encoding
}

// Plus is [PlusSpace] or [PlusLiteral].
type Plus = wire.Plus

const (
	// PlusSpace reads '+' as a space, and writes a space as '+'.
	PlusSpace Plus = wire.PlusSpace
	// PlusLiteral reads '+' as itself, and writes a space as %20.
	PlusLiteral Plus = wire.PlusLiteral
)

// InvalidUTF8 is [RejectInvalid], [KeepInvalid] or [ReplaceInvalid].
type InvalidUTF8 = wire.InvalidUTF8

const (
	// RejectInvalid makes bad bytes a [SyntaxError]. It is the default.
	RejectInvalid InvalidUTF8 = wire.RejectInvalid
	// KeepInvalid leaves bad bytes as they were sent and decodes the rest:
	// "%A9+%C2%A9" is "%A9 ©".
	KeepInvalid InvalidUTF8 = wire.KeepInvalid
	// ReplaceInvalid writes U+FFFD for bad bytes, as a browser does.
	ReplaceInvalid InvalidUTF8 = wire.ReplaceInvalid
)

func (o Options) syntax() wire.Syntax { return wire.New(wire.Options(o)) }
