package bind

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
	"github.com/qs/qs/parser"
)

// Codec holds a set of options and the plans compiled under them.
type Codec struct {
	options       Options
	syntax        wire.Syntax // for queries
	verbatim      wire.Syntax // for text that is already unescaped
	urlSyntax     wire.Syntax // for a configuration URL's query
	partSyntax    wire.Syntax // for its other parts
	maxContainers int
	fileType      reflect.Type
	plain         bool // takes no shortcuts; tests compare the two

	recent [256]atomic.Pointer[root] // by type, in front of roots
	roots  sync.Map                  // reflectx.TypeID to *root
}

// New returns a Codec. fileType is the pointer type of Part.File, or nil.
func New(o Options, fileType reflect.Type) *Codec {
	c := &Codec{options: o.settled(), fileType: fileType}
	c.maxContainers = containersPerPair * min(c.options.MaxPairs, maxLimit/containersPerPair)
	syntax := wire.Options(o.Syntax)
	c.syntax = wire.New(syntax)
	c.verbatim = c.syntax
	c.verbatim.SetVerbatim()

	syntax.StrictEscapes = true
	if syntax.Plus == 0 {
		syntax.Plus = parser.PlusLiteral
	}
	c.urlSyntax = wire.New(syntax)
	syntax.Plus = parser.PlusLiteral
	c.partSyntax = wire.New(syntax)
	return c
}

// A role tells the two plans that one type can have.
type role uint8

const (
	asDestination role = iota // what a call is given
	asValue                   // what an any holds
)

func (c *Codec) recentRoot(id reflectx.TypeID) *atomic.Pointer[root] {
	return &c.recent[uint32(id)*0x9E3779B1>>24]
}

// rootOf returns the plan for v, which is not nil.
func (c *Codec) rootOf(v any, as role) *root {
	id, _ := reflectx.Unbox(v)
	id += reflectx.TypeID(as) // an id is an aligned address, so this is no other type's
	slot := c.recentRoot(id)
	if r := slot.Load(); r != nil && r.id == id {
		return r
	}
	cached, found := c.roots.Load(id)
	if !found {
		cached, _ = c.roots.LoadOrStore(id, c.compile(reflect.TypeOf(v), id, as))
	}
	r := cached.(*root)
	// Types that share a slot would otherwise write to it on every call.
	slot.CompareAndSwap(nil, r)
	return r
}

// Check returns the DefinitionError that decoding into dst would, or nil.
func (c *Codec) Check(dst any) error {
	_, err := c.destination(dst)
	return err
}

func (c *Codec) destination(dst any) (*root, error) {
	_, at := reflectx.Unbox(dst)
	if dst == nil {
		return nil, &DefinitionError{Reason: "the destination is nil; pass a pointer to a struct, a map or an any"}
	}
	r := c.rootOf(dst, asDestination)
	switch {
	case r.decodeErr != nil:
		return nil, r.decodeErr
	case at.IsNil():
		return nil, &DefinitionError{Type: reflect.TypeOf(dst), Reason: "the destination is a nil pointer; pass &v"}
	case r.plan.kind == kindAny && reflect.ValueOf(*reflectx.As[any](at)).Kind() == reflect.Pointer:
		return nil, &DefinitionError{Type: reflect.TypeOf(dst), Reason: "the any already holds a pointer; pass that pointer itself"}
	}
	return r, nil
}
