package qs

import "github.com/qs/qs/bind"

// Errors is what bad input gives: every bad pair in input order, then what is
// missing; at most 100. [errors.As] finds it, its first [*Error], and any cause.
//
//	Error() string
//	Unwrap() []error
//	ByKey() map[string]string // each key's first message, to show beside its input
type Errors = bind.Errors

// Error is one fault in the input. Neither Message nor Error() quotes a value,
// so a password cannot reach a log or a page. As JSON it is key, code and message.
//
//	Key     string // as the client spelled it, unescaped and clipped to 128 bytes: items[3][qty]
//	Field   string // where in the result: Items[1].Qty
//	Code    Code
//	Message string // fit to show to the client: "must be a whole number"
//	Offset  int    // of the pair in the input, or for CodeSyntax of the bad byte; -1 if none
//	Err     error  // the cause, if any; its text may quote the value
//
// Key is empty for a fault of the input as a whole.
type Error = bind.Error

// DefinitionError is the programmer's mistake, in a type, a tag or the options.
// It comes on the first call, whatever the input, and as a pointer.
//
//	Type   reflect.Type
//	Field  string
//	Reason string // what is wrong, and how to repair it
type DefinitionError = bind.DefinitionError

// Code classifies an [Error]. It is a string: CodeSyntax is "syntax".
type Code = bind.Code

// The kinds of bad input.
const (
	CodeSyntax      Code = bind.CodeSyntax      // bad bytes, or not a query at all
	CodeInvalid     Code = bind.CodeInvalid     // not a value of the field's type, or not among its choices
	CodeRange       Code = bind.CodeRange       // past the bounds of the type or tag
	CodeRequired    Code = bind.CodeRequired    // missing or empty
	CodeUnknown     Code = bind.CodeUnknown     // names no field, under RejectUnknown
	CodeRepeated    Code = bind.CodeRepeated    // a single value came twice
	CodeShape       Code = bind.CodeShape       // the key names a field, but in the wrong form
	CodeLimit       Code = bind.CodeLimit       // past a limit; the destination is then in no defined state
	CodeUnsupported Code = bind.CodeUnsupported // a media type, charset or encoding that is not read
)
