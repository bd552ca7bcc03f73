package bind

import (
	"time"

	"github.com/qs/qs/internal/dsn"
	"github.com/qs/qs/internal/names"
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/timetext"
)

// A kind says how a value is held and converted.
// The order matters: numbers, then custom types, then containers are told by range.
type kind uint8

const (
	kindString kind = iota
	kindInt
	kindUint
	kindBool
	kindFloat
	kindTime
	kindDuration
	kindBytes
	kindByteArray
	kindURL
	kindText      // has UnmarshalText
	kindConverter // has a ParseFunc
	kindWriteOnly // can be written as text, but not read
	kindJSON
	kindFile

	kindPointer
	kindOptional
	kindSlice
	kindArray
	kindMap
	kindStruct
	kindAny

	kindGuarded // an action only
)

// A shape says how keys address a value, whatever pointers lead to it.
type shape uint8

const (
	shapeSingle shape = iota
	shapeList
	shapeMap
	shapeStruct
	shapeAny
)

// A plan is a type together with the tag options that bear on it. It is
// read-only once compiled.
type plan struct {
	kind   kind
	action kind // what convert does: the kind, or kindGuarded
	shape  shape
	reflectx.Type
	elem *plan // a pointer's target, an Optional's value, a list's item or a map's value
	core *plan // the plan past pointers and Optionals; often the plan itself

	singlePlan
	listPlan
	mapPlan
	structPlan
}

type singlePlan struct {
	keepsBlank  bool // an empty text is a value
	takesBytes  bool // the text need not be UTF-8
	trims       bool // white space alone is blank
	blankIsTrue bool
	asNumber    bool // a bool is written as 1 or 0
	hasDefault  bool
	isTime      bool // it is a time.Time, whatever reads it
	hasOwnText  bool // its kind alone does not say how it is written
	marshals    bool // it has MarshalText or AppendText
	appends     bool // it has AppendText
	// An integer of digits alone needs no more checks if it is one of the span from least on.
	least, span uint64
	unit        time.Duration
	times       *timetext.Format
	converter   Converter
	rules       *rules
	outOfRange  *problem
}

type listPlan struct {
	length    int  // of an array
	delimiter byte // on the list that holds the single values
	rawComma  bool
	compact   bool
	clearable bool // a lone blank stands for the empty list
	notation  notation
}

// A notation is how Marshal writes a list of single values.
type notation uint8

const (
	repeatedKeys notation = iota
	emptyBrackets
	indexedKeys
)

type mapPlan struct {
	key       *plan
	entries   entryType
	wholeKeys bool // it is the destination, so a key has no name before it
}

type structPlan struct {
	fields    []*field // in declaration order
	names     names.Table[name]
	bracketed names.Table[name] // how names with dots or brackets read after a '['
	literals  []int             // the lengths of those spellings, longest first
	wildcards []*wildcard       // the most specific first
	spellings []string          // of every name, for suggestions
	checked   []*field          // those with work to do if no value comes

	layout
}

// A slot is a place in a struct: one of its fields, or of the structs in its layout.
type slot struct {
	plan   *plan
	offset uintptr
	index  int    // in fields, or in slots
	bit    uint64 // 1 << index, wrapped around
	behind *slot  // the pointer from whose target offset counts, if any
}

// A field is a member of a struct, or a flattened pointer that leads to members.
type field struct {
	slot
	owner  *plan  // the struct whose names reach it
	key    string // the name that Marshal writes; empty if only from= sets the field
	goName string

	flattened bool
	required  bool
	checked   bool
	omitEmpty bool
	from      dsn.Part
	wildcard  *wildcard
	defaults  []string      // one text, or a list's items
	preset    reflectx.Addr // their value, if results can share a copy of it

	// If it is a struct in its owner's layout, or points to one, its slots begin at base and have the bits inner.
	base  int
	inner uint64

	encodedKey encodedKey
}

// maskBits is how many slots of a struct have a bit of their own.
const maskBits = 64

// A name is one way to address a field.
type name struct {
	*field
	via      []*field // the flattened pointers on the way
	outlined bool     // an outline can hold it, or go on through it
}

// A wildcard is a name with a '*', which stands for a map's key or a list's number.
type wildcard struct {
	name
	prefix, suffix string
}

// A root is the plan of a whole destination.
type root struct {
	id        reflectx.TypeID // of what the caller passes
	plan      *plan           // of what that points to
	parts     []urlPart
	needsCopy bool // a value that is passed as such cannot be used where it is
	indirect  bool // the caller passes a pointer

	decodeErr, urlErr, encodeErr error
}

// holdsSingles reports whether p is a list of single values.
func (p *plan) holdsSingles() bool { return p.shape == shapeList && p.core.elem.shape == shapeSingle }

// isFlat reports whether p is a single value or a list of them.
func (p *plan) isFlat() bool { return p.shape == shapeSingle || p.holdsSingles() }

// isPlainNumber reports whether p is a number or bool that its kind's own rule reads.
func (p *plan) isPlainNumber() bool { return kindInt <= p.kind && p.kind <= kindFloat }

// isScalar reports whether parseScalar is all that it takes to read p.
func (p *plan) isScalar() bool { return kindInt <= p.action && p.action <= kindTime }

// keepsText reports whether the single value p may keep the text that it is read from.
func (p *plan) keepsText() bool {
	return (p.kind < kindInt || p.kind > kindByteArray) && p.kind != kindText
}

// isRow reports whether p needs a key of its own before it can take a value.
func (p *plan) isRow() bool { return p.shape == shapeStruct || p.shape == shapeMap }

// leaf returns the single value of a flat plan.
func (p *plan) leaf() *plan {
	if p.shape == shapeList {
		return p.core.elem.core
	}
	return p.core
}
