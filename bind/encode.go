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
	var failure *writeError
	if key := (key{text: room[:0], bare: true}); r.plan.kind == kindStruct {
		failure = e.fields(r.plan, at, key)
	} else {
		failure = e.topLevel(r.plan, at, key)
	}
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
	scratch    wire.Buffer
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

func (e *encoder) topLevel(p *plan, at reflectx.Addr, k key) *writeError {
	for p.kind == kindPointer {
		if p, at = p.elem, at.Deref(); at.IsNil() {
			return nil
		}
	}
	switch p.kind {
	case kindStruct:
		return e.fields(p, at, k)
	case kindMap:
		return e.entries(p, at, k, nil)
	}
	return e.fail(k, "an any that holds a pointer to an any is no query")
}

// value writes the pairs of the value at at, which may be none. With needed,
// it also writes a zero that would otherwise be left out.
func (e *encoder) value(p *plan, at reflectx.Addr, k key, needed bool) *writeError {
	if p.kind < kindPointer || p.converter.format != nil {
		return e.single(p, at, k, needed)
	}
	switch p.kind {
	case kindPointer:
		return e.pointer(p, at, k)
	case kindOptional:
		return e.optional(p, at, k)
	case kindAny:
		return e.dynamic(*reflectx.As[any](at), k)
	}
	if failure := e.enter(k); failure != nil {
		return failure
	}
	switch p.kind {
	case kindStruct:
		return e.fields(p, at, k)
	case kindMap:
		return e.entries(p, at, k, nil)
	}
	return e.list(p, at, k, nil)
}

func (e *encoder) pointer(p *plan, at reflectx.Addr, k key) *writeError {
	if at = at.Deref(); at.IsNil() {
		return nil
	}
	before := e.pairs
	if failure := e.value(p.elem, at, k, true); failure != nil || e.pairs > before {
		return failure
	}
	if p.elem.kind == kindStruct {
		return e.anyField(p.elem, at, k)
	} else if p.elem.kind == kindSlice && p.elem.blankRestores() {
		return e.begin(k)
	}
	return nil
}

func (e *encoder) optional(p *plan, at reflectx.Addr, k key) *writeError {
	sent, before := p.presence(at), e.pairs
	switch {
	case !sent.present:
		return nil
	case sent.empty && p.core.blankIsTrue:
		return e.fail(k, "it is Empty, and an empty flag reads as true")
	case sent.empty:
		return e.begin(k)
	}
	if failure := e.value(p.elem, at, k, true); failure != nil || e.pairs > before {
		return failure
	} else if p.elem.kind == kindStruct {
		return e.anyField(p.elem, at, k)
	}
	return e.begin(k)
}

func (e *encoder) dynamic(v any, k key) *writeError {
	if v == nil {
		return nil
	}
	r := e.codec.rootOf(v, asValue)
	if r.encodeErr != nil {
		return e.failWith(k, r.encodeErr)
	}
	// An any can point to itself with no key in between.
	if k.hops++; k.hops > k.depth+maxHops {
		return e.tooDeep(k)
	}
	k.inAny = true
	return e.value(r.plan, r.addressOf(v), k, true)
}

const maxHops = 32

// element writes a list's item or a map's value, which must leave a trace.
func (e *encoder) element(p *plan, at reflectx.Addr, k key) *writeError {
	before := e.pairs
	if failure := e.value(p, at, k, true); failure != nil || e.pairs > before {
		return failure
	}
	if p.blankRestores() || k.inAny || p.kind == kindAny {
		return e.begin(k)
	}
	return e.fail(k, "it has nothing to write, so it would be lost")
}

// blankRestores reports whether a blank reads as the nil pointer or empty list of p.
func (p *plan) blankRestores() bool {
	if p.kind == kindSlice {
		item := p.elem
		return p.delimiter != 0 || !item.core.blankIsTrue && (p.clearable || p.compact || item.isRow() ||
			item.shape == shapeSingle && !item.keepsBlank && !item.keepsPlace())
	}
	return p.Reflect.Kind() == reflect.Pointer && (p.isRow() || p.shape == shapeSingle && !p.core.keepsBlank && !p.core.blankIsTrue)
}
