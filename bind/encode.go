package bind

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"sync"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

var outputs = sync.Pool{New: func() any { return new([]byte) }}

// Marshal returns src as a query.
func (c *Codec) Marshal(src any) (string, error) {
	pooled := outputs.Get().(*[]byte)
	out, err := c.Append(*pooled, src)
	if err != nil {
		return "", err // without the buffer, which may hold part of src
	}
	if cap(out) > keptBufferBytes {
		return wire.View(out), nil
	}
	query := string(out)
	clear(out)
	*pooled = out[:0]
	outputs.Put(pooled)
	return query, nil
}

// Append appends src, as a query, to buf. With an error it returns buf as it was.
func (c *Codec) Append(buf []byte, src any) ([]byte, error) {
	if held, ok := src.(*any); ok && held != nil {
		src = *held
	}
	if src == nil {
		return buf, &DefinitionError{Reason: "the source is nil; pass a struct or a map"}
	}
	r := c.rootOf(src, asDestination)
	if r.encodeErr != nil {
		return buf, r.encodeErr
	}
	at := r.addressOf(src)
	if at.IsNil() {
		return buf, nil
	}
	e := encoder{codec: c, out: buf, start: len(buf)}
	var room [128]byte
	failure := e.topLevel(r.plan, at, key{text: room[:0], bare: true})
	if failure == nil && len(e.out)-e.start > c.options.MaxBytes {
		failure = e.tooLong(key{})
	}
	if failure != nil {
		return buf, failure
	}
	return e.out, nil
}

// addressOf returns where the value that v holds or points to is.
func (r *root) addressOf(v any) reflectx.Addr {
	_, at := reflectx.Unbox(v)
	if r.indirect || !r.needsCopy {
		return at
	}
	own := r.plan.New()
	r.plan.Value(own).Set(reflect.ValueOf(v))
	return own
}

// An encoder is the state of one call of Append.
type encoder struct {
	codec      *Codec
	out        []byte
	start      int // of the query in out
	pairs      int
	values     int // how many pairs were not blank
	containers int
}

// A writeError says which value would not come back the same.
type writeError struct {
	field, key string
	cause      error
}

func (e *writeError) Error() string {
	if e.field == "" {
		return fmt.Sprintf("qs: cannot marshal: %v", e.cause)
	}
	return fmt.Sprintf("qs: cannot marshal %s (key %q): %v", clip(e.field), e.key, e.cause)
}

func (e *writeError) Unwrap() error { return e.cause }

// within adds the selector of an enclosing value, as the call unwinds.
func (e *writeError) within(selector string) *writeError {
	if e.field != "" && e.field[0] != '[' && selector != "" {
		selector += "."
	}
	e.field = selector + e.field
	return e
}

func (e *encoder) fail(k key, reason string) *writeError { return e.failWith(k, errors.New(reason)) }

func (e *encoder) failWith(k key, cause error) *writeError {
	return &writeError{key: clip(e.unescaped(string(k.text))), cause: cause}
}

func (e *encoder) tooLong(k key) *writeError {
	return e.fail(k, "the query would be longer than MaxBytes, "+strconv.Itoa(e.codec.options.MaxBytes))
}

// maxNesting stops a cycle before the stack does, whatever MaxDepth is.
const maxNesting = 10_000

// enter counts a list, map or struct against the limits that decoding has.
func (e *encoder) enter(k key) *writeError {
	if e.containers++; e.containers > e.codec.maxContainers {
		return e.fail(k, "the query would make more rows, lists and maps than MaxPairs allows")
	}
	if k.depth > min(e.codec.options.MaxDepth, maxNesting) {
		return e.tooDeep(k)
	}
	return nil
}

func (e *encoder) tooDeep(k key) *writeError {
	return e.fail(k, "it is part of a cycle, or nested deeper than MaxDepth, "+strconv.Itoa(e.codec.options.MaxDepth))
}

// begin starts a pair, up to its '='.
func (e *encoder) begin(k key) *writeError {
	if k.depth > e.codec.options.MaxDepth {
		return e.tooDeep(k)
	}
	e.out = e.appendKey(k.text)
	return e.count(k)
}

// appendKey returns the output with a pair begun.
func (e *encoder) appendKey(text []byte) []byte {
	out := e.out
	if len(out) > e.start {
		out = append(out, '&')
	}
	return append(append(out, text...), '=')
}

func (e *encoder) count(k key) *writeError {
	if e.pairs++; e.pairs > e.codec.options.MaxPairs {
		return e.fail(k, "the query would have more pairs than MaxPairs, "+strconv.Itoa(e.codec.options.MaxPairs))
	}
	if len(e.out)-e.start > e.codec.options.MaxBytes {
		return e.tooLong(k)
	}
	return nil
}
