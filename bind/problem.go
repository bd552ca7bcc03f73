package bind

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/qs/qs/internal/wire"
)

// A problem is what is wrong with a pair, whichever pair that is. Most are
// shared, so that bad input allocates nothing until it is reported.
type problem struct {
	code    Code
	message string
	err     error
	key     string // to report in place of the pair's own

	// A syntax problem lies this far into the key, or into the value.
	offset  int
	inValue bool

	overflow *problem // stands in for a one-sided bound when a number does not fit its type
}

var (
	notWhole    = &problem{code: CodeInvalid, message: "must be a whole number", err: strconv.ErrSyntax}
	notNumber   = &problem{code: CodeInvalid, message: "must be a number", err: strconv.ErrSyntax}
	notBool     = &problem{code: CodeInvalid, message: "must be true or false", err: strconv.ErrSyntax}
	notDuration = &problem{code: CodeInvalid, message: "must be a duration with a unit, such as 30s or 1m30s", err: strconv.ErrSyntax}
	blankBool   = &problem{code: CodeInvalid, message: "is empty; send true or false, or the key alone without ="}
	blankItem   = &problem{code: CodeInvalid, message: "must not be blank when the list has other values"}
	notKnown    = &problem{code: CodeUnknown, message: "is not a known key"}
	missing     = &problem{code: CodeRequired, message: "is required"}

	conflicting  = &problem{code: CodeRepeated, message: "was sent more than once, with different values"}
	sentTwice    = &problem{code: CodeRepeated, message: "must be sent only once"}
	sameMapKey   = &problem{code: CodeRepeated, message: "is another spelling of a key that was already sent"}
	severalHosts = &problem{code: CodeRepeated, message: "takes one host, but the URL has several"}

	unclosed     = &problem{code: CodeShape, message: "has a bracket that is not closed, or text after a closed one"}
	pastSingle   = &problem{code: CodeShape, message: "goes on with brackets, but the field takes a single value"}
	notIndex     = &problem{code: CodeShape, message: "names an item of a list, which takes only a number or nothing in its brackets"}
	needsKey     = &problem{code: CodeShape, message: "takes no value itself; add a name in brackets or after a dot"}
	mixedShapes  = &problem{code: CodeShape, message: "was sent both with and without a name in brackets"}
	dotInAny     = &problem{code: CodeShape, message: "must nest with closed brackets only"}
	crookedRow   = &problem{code: CodeShape, message: "begins a row, but the first row began with another key; number the rows, or begin each with the same key"}
	orderLost    = &problem{code: CodeShape, message: "is in rows without numbers, whose order was lost; number the rows"}
	fileExpected = &problem{code: CodeShape, message: "must be a file, sent as multipart/form-data"}
	textExpected = &problem{code: CodeShape, message: "must be text, not a file"}
)

func badSyntax(fault *wire.Fault, inValue bool) *problem {
	return &problem{code: CodeSyntax, message: fault.Reason, offset: fault.Offset, inValue: inValue}
}

// refusedBy wraps the error of code that is not ours. Its text may quote the
// value, so it becomes the message only if it was made as one.
func refusedBy(err error, message string) *problem {
	if chosen, ok := errors.AsType[*Error](err); ok && chosen != nil {
		return &problem{code: cmp.Or(chosen.Code, CodeInvalid), message: cmp.Or(chosen.Message, message), err: err}
	}
	return &problem{code: CodeInvalid, message: message, err: err}
}
