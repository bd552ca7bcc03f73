package bind

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/tag"
	"github.com/qs/qs/parser"
)

// Options has the fields of qs.Options, which documents them and converts to it.
type Options struct {
	Syntax       parser.Options
	Tag          string
	BindUntagged bool
	ExactCase    bool
	Unknown      UnknownPolicy
	AllowUnknown []string
	Repeats      RepeatPolicy
	Location     *time.Location
	Converters   []Converter
	MarshalDots  bool

	MaxBytes, MaxPairs, MaxDepth int
}

// UnknownPolicy says what becomes of a key that names no field.
type UnknownPolicy uint8

// The policies for unknown keys. Zero leaves the choice to the entry point.
const (
	IgnoreUnknown UnknownPolicy = iota + 1
	RejectUnknown
)

// RepeatPolicy says what becomes of a single value that is sent more than once.
type RepeatPolicy uint8

// The policies for repeats.
const (
	RejectConflicts RepeatPolicy = iota
	RejectRepeats
	KeepFirst
	KeepLast
)

// maxLimit keeps offsets within an int32, and sums of limits within a 32-bit int.
const maxLimit = math.MaxInt32 - 16

// settled returns o with its defaults filled in, sharing nothing with the caller.
func (o Options) settled() Options {
	o.Tag = cmp.Or(o.Tag, tag.Own)
	o.Location = cmp.Or(o.Location, time.UTC)
	o.MaxBytes = min(cmp.Or(o.MaxBytes, 10<<20), maxLimit)
	o.MaxPairs = min(cmp.Or(o.MaxPairs, 10_000), maxLimit)
	o.MaxDepth = cmp.Or(o.MaxDepth, 32)
	o.AllowUnknown, o.Converters = slices.Clone(o.AllowUnknown), slices.Clone(o.Converters)
	return o
}

// mistake returns what is wrong with o, or "".
func (o *Options) mistake() string {
	const negative = "Options.%s is negative; use a positive limit, or zero for the default"
	switch {
	case o.MaxBytes < 0:
		return fmt.Sprintf(negative, "MaxBytes")
	case o.MaxPairs < 0:
		return fmt.Sprintf(negative, "MaxPairs")
	case o.MaxDepth < 0:
		return fmt.Sprintf(negative, "MaxDepth")
	case o.Unknown > RejectUnknown || o.Repeats > KeepLast ||
		o.Syntax.Plus > parser.PlusLiteral || o.Syntax.InvalidUTF8 > parser.ReplaceInvalid:
		return "Options holds a policy that does not exist; use the named constants"
	case strings.ContainsAny(o.Tag, ` :"`):
		return `Options.Tag is no tag's key; write just the key, as in "form"`
	case slices.ContainsFunc(o.Converters, func(c Converter) bool { return c.parse == nil && c.format == nil }):
		return "Options.Converters holds an empty Converter; pass a function to ParseFunc or FormatFunc"
	}
	return ""
}

// Converter reads or writes one type.
type Converter struct {
	typ    reflect.Type
	parse  func(text string, at reflectx.Addr) error
	format func(at reflectx.Addr) string
}

// ParseFunc returns a Converter that reads a T.
func ParseFunc[T any](parse func(string) (T, error)) Converter {
	if parse == nil {
		return Converter{}
	}
	return Converter{typ: reflect.TypeFor[T](), parse: func(text string, at reflectx.Addr) (err error) {
		*reflectx.As[T](at), err = parse(text)
		return err
	}}
}

// FormatFunc returns a Converter that writes a T.
func FormatFunc[T any](format func(T) string) Converter {
	if format == nil {
		return Converter{}
	}
	return Converter{typ: reflect.TypeFor[T](), format: func(at reflectx.Addr) string { return format(*reflectx.As[T](at)) }}
}

// converter merges the converters of t. A later one wins.
func (o *Options) converter(t reflect.Type) (merged Converter) {
	for _, c := range o.Converters {
		if c.typ == t && c.parse != nil {
			merged.parse = c.parse
		} else if c.typ == t {
			merged.format = c.format
		}
	}
	return merged
}
