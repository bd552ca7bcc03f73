package bind

import (
	"math"
	"strconv"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
)

// directField is field for a string, number or bool that is always written as it
// is. If anything is amiss it writes nothing, and leaves field to say what.
func (e *encoder) directField(f *field, at reflectx.Addr, k *key) bool {
	p := f.plan
	if (f.omitEmpty || p.kind == kindPointer) && p.IsZero(at) {
		return true
	} else if p.kind == kindPointer {
		p, at = p.elem, at.Deref()
	}
	out := e.out
	if len(out) > e.start {
		out = append(out, '&')
	}
	if k.bare && len(k.text) == 0 {
		out = append(out, f.encodedKey.plain...)
	} else {
		out = e.appendName(append(out, k.text...), k, f)
	}
	return e.directValue(append(out, '='), p, at)
}

// directValue ends a pair that out has begun, and keeps it if all is well.
func (e *encoder) directValue(out []byte, p *plan, at reflectx.Addr) bool {
	if p.rules != nil && p.check(at) != nil {
		return false
	}
	from := len(out)
	switch p.kind {
	case kindString:
		var safe bool
		text := *reflectx.As[string](at)
		if out, safe = e.appendEscaped(out, text); !safe && e.checkText(text) != nil {
			return false
		}
	case kindInt:
		out = strconv.AppendInt(out, at.Int(p.Size), 10)
	default:
		var err error
		// A large float has a '+' to escape.
		if out, err = p.appendPlain(out, p.kind, at); err != nil || p.kind == kindFloat && math.Abs(p.float(at)) >= scalar.LargeFloat {
			return false
		}
	}
	if e.pairs == e.codec.options.MaxPairs || len(out)-e.start > e.codec.options.MaxBytes {
		return false
	}
	if e.out, e.pairs = out, e.pairs+1; len(out) > from {
		e.values++
	}
	return true
}

// writesDirectly reports whether directValue can write p.
func (c *Codec) writesDirectly(p *plan) bool {
	return !c.plain && p.kind <= kindFloat && !p.hasOwnText && !p.blankIsTrue
}
