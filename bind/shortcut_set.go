package bind

import (
	"reflect"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
)

// These are the writes that the fast paths share.

// setPair sets a single value from a pair that is not blank. With a problem, the value is as it was.
func (d *decoder) setPair(p *plan, v pair, at reflectx.Addr) (problem *problem) {
	text := v.value
	if v.marks != 0 || d.borrowed && p.core.keepsText() {
		if text, problem = d.keptText(p.core, v); problem != nil {
			return problem
		}
	}
	if text == "" {
		return unjudged
	} else if problem = d.convert(p, text, at); problem != nil && p.core.isBlank(text) {
		return unjudged
	}
	return problem
}

func (p *plan) makeMap(at reflectx.Addr, size int) {
	switch p.entries {
	case stringValues:
		*reflectx.As[map[string]string](at) = make(map[string]string, size)
	case intValues:
		*reflectx.As[map[string]int](at) = make(map[string]int, size)
	default:
		p.Value(at).Set(reflect.MakeMapWithSize(p.Reflect, size))
	}
}

// putEntry adds a pair to map p at at, unless it is bad, a repeat, or a blank that needs judging.
func (d *decoder) putEntry(p *plan, at reflectx.Addr, label string, v pair) bool {
	single, text := p.elem.leaf(), v.value
	if v.marks != 0 || d.borrowed {
		var problem *problem
		if text, problem = d.keptText(single, v); problem != nil {
			return false
		}
		label = d.kept(label)
	}
	switch isString := single.action == kindString; {
	case p.entries == stringValues && isString:
		return putNew(at, label, text)
	case text == "":
		return false
	case p.entries == stringsValues:
		if isString {
			m := *reflectx.As[map[string][]string](at)
			m[label] = append(m[label], text)
		}
		return isString
	case !single.isScalar():
	case p.entries == intValues:
		if n := scalar.Short(text); single.spans(n) {
			return putNew(at, label, int(n))
		}
		return putScalar[int](single, at, label, text)
	case p.entries == int64Values:
		return putScalar[int64](single, at, label, text)
	case p.entries == floatValues:
		return putScalar[float64](single, at, label, text)
	case p.entries == boolValues:
		return putScalar[bool](single, at, label, text)
	}
	m, key, value := p.Value(at), d.slab.New(&p.key.Type), d.slab.New(&p.elem.Type)
	if d.convert(p.key, label, key) != nil || d.convert(p.elem, text, value) != nil {
		return false
	}
	size := m.Len()
	m.SetMapIndex(p.key.Value(key), p.elem.Value(value))
	return m.Len() > size
}

func putScalar[V int | int64 | float64 | bool](p *plan, at reflectx.Addr, key, text string) bool {
	var value V
	return p.parseScalar(text, reflectx.AddrOf(&value)) == nil && putNew(at, key, value)
}

// putNew sets an entry of the map at at, and reports whether its key was new.
func putNew[V any](at reflectx.Addr, key string, value V) bool {
	m := *reflectx.As[map[string]V](at)
	size := len(m)
	m[key] = value
	return len(m) > size
}
