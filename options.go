package qs

import (
	"time"

	"github.com/qs/qs/bind"
	"github.com/qs/qs/parser"
)

// Options configures a [Codec]. The zero value is the default throughout.
type Options struct {
	// Syntax says how text is split and unescaped.
	Syntax parser.Options
	// Tag is the key of the struct tag to read, "qs" by default.
	Tag string
	// BindUntagged also binds exported fields that have no tag, by their Go name.
	// A client can then set every such field.
	BindUntagged bool
	// ExactCase stops names from matching in another letter case.
	ExactCase bool
	// Unknown handles keys that name no field. By default they are ignored,
	// except in UnmarshalURL.
	Unknown UnknownPolicy
	// AllowUnknown lists keys that RejectUnknown lets pass. A trailing * matches any rest.
	AllowUnknown []string
	// Repeats handles a single value that is sent more than once.
	Repeats RepeatPolicy
	// Location is the zone of a time that names none, UTC by default.
	Location *time.Location
	// Converters read and write types, ahead of any method or built-in rule.
	Converters []Converter
	// MarshalDots makes Marshal write a.b and a.0.b in place of brackets.
	MarshalDots bool

	// MaxBytes, MaxPairs and MaxDepth bound the input: its length (10 MiB), its
	// pairs and delimited items (10,000), and the segments of a key (32).
	// Exactly the limit is accepted. A negative one is a DefinitionError.
	MaxBytes, MaxPairs, MaxDepth int
}

// UnknownPolicy is [IgnoreUnknown] or [RejectUnknown].
type UnknownPolicy = bind.UnknownPolicy

const (
	// IgnoreUnknown skips a key that names no field.
	IgnoreUnknown UnknownPolicy = bind.IgnoreUnknown
	// RejectUnknown reports it with [CodeUnknown], and suggests the nearest name.
	RejectUnknown UnknownPolicy = bind.RejectUnknown
)

// RepeatPolicy is [RejectConflicts], [RejectRepeats], [KeepFirst] or [KeepLast].
type RepeatPolicy = bind.RepeatPolicy

const (
	// RejectConflicts, the default, accepts repeats that agree. An empty value
	// yields to any other, and a bool is true if any value is. Any other
	// difference is [CodeRepeated], and the field holds the first value.
	RejectConflicts RepeatPolicy = bind.RejectConflicts
	// RejectRepeats refuses every repeat, of a delimited list too, as OAuth requires.
	RejectRepeats RepeatPolicy = bind.RejectRepeats
	// KeepFirst reads only the first value.
	KeepFirst RepeatPolicy = bind.KeepFirst
	// KeepLast reads only the last value.
	KeepLast RepeatPolicy = bind.KeepLast
)

// Converter reads or writes one type for one [Codec]. Make it with [ParseFunc] or [FormatFunc].
type Converter = bind.Converter

// ParseFunc returns a Converter that reads a T, as in qs.ParseFunc(uuid.Parse).
// An empty value is no value, and parse is not called for it; for another it may
// be called more than once. To choose the message that the client sees, return a [*Error].
func ParseFunc[T any](parse func(string) (T, error)) Converter { return bind.ParseFunc(parse) }

// FormatFunc returns a Converter that writes a T.
func FormatFunc[T any](format func(T) string) Converter { return bind.FormatFunc(format) }

// Optional tells apart the three things that a PATCH can say of a field.
//
//	Value   T
//	Present bool // the key was sent
//	Empty   bool // it was sent without a value
//
// A default fills only Value.
type Optional[T any] = bind.Optional[T]
