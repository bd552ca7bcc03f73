package bind

import (
	"reflect"
	"strings"

	"github.com/qs/qs/internal/reflectx"
)

// Optional tells a key that is absent from one that was sent empty.
type Optional[T any] struct {
	Value   T
	Present bool // the key was sent
	Empty   bool // the key was sent without a value
}

func isOptional(t reflect.Type) bool {
	return t.PkgPath() == reflect.TypeFor[Optional[int]]().PkgPath() && strings.HasPrefix(t.Name(), "Optional[")
}

// presence has the layout of what follows an Optional's Value.
type presence struct{ present, empty bool }

// presence returns the flags of the Optional at at.
func (p *plan) presence(at reflectx.Addr) *presence {
	return reflectx.As[presence](at.Field(p.elem.Size))
}
