package bind

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// Code classifies an Error.
type Code string

// The kinds of bad input.
const (
	CodeSyntax      Code = "syntax"
	CodeInvalid     Code = "invalid"
	CodeRange       Code = "range"
	CodeRequired    Code = "required"
	CodeUnknown     Code = "unknown"
	CodeRepeated    Code = "repeated"
	CodeShape       Code = "shape"
	CodeLimit       Code = "limit"
	CodeUnsupported Code = "unsupported"
)

// Error is one fault in the input.
type Error struct {
	Key     string `json:"key"`     // as the client spelled it, after unescaping
	Field   string `json:"-"`       // where in the result
	Code    Code   `json:"code"`    // the kind of fault
	Message string `json:"message"` // fit to show to the client
	Offset  int    `json:"-"`       // in the input, or -1
	Err     error  `json:"-"`       // the cause, if any; its text may quote the value
}

func (e *Error) Error() string { return "qs: " + e.describe() }

func (e *Error) describe() string {
	text := e.Message
	if e.Key != "" {
		text = strconv.Quote(e.Key) + " " + text
	}
	if e.Offset >= 0 && (e.Code == CodeSyntax || e.Code == CodeUnknown && e.Key == "") {
		text += fmt.Sprintf(" (at byte %d)", e.Offset)
	}
	return text
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Errors is every bad pair in input order, then what is missing.
type Errors []*Error

func (errs Errors) Error() string {
	texts := make([]string, len(errs))
	for i, e := range errs {
		texts[i] = e.describe()
	}
	return "qs: " + strings.Join(texts, "; ")
}

// Unwrap lets [errors.As] find the first *Error, and [errors.Is] any cause.
func (errs Errors) Unwrap() []error {
	list := make([]error, len(errs))
	for i, e := range errs {
		list[i] = e
	}
	return list
}

// ByKey maps each key to its first message.
func (errs Errors) ByKey() map[string]string {
	messages := make(map[string]string, len(errs))
	for _, e := range errs {
		if _, seen := messages[e.Key]; !seen {
			messages[e.Key] = e.Message
		}
	}
	return messages
}

// Refusal returns the error for an input that is refused as a whole.
func Refusal(code Code, message string, cause error) error {
	return Errors{{Code: code, Message: message, Offset: -1, Err: cause}}
}

// DefinitionError is a mistake in a type, a tag or the options.
type DefinitionError struct {
	Type   reflect.Type // nil if the mistake is in no type
	Field  string       // empty if the mistake is in no field
	Reason string       // what is wrong, and how to repair it
}

func (e *DefinitionError) Error() string {
	switch {
	case e.Type == nil:
		return "qs: " + e.Reason
	case e.Field == "":
		return fmt.Sprintf("qs: %v: %s", e.Type, e.Reason)
	}
	return fmt.Sprintf("qs: %v.%s: %s", e.Type, e.Field, e.Reason)
}
