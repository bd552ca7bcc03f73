package bind

import (
	"maps"
	"reflect"

	"github.com/qs/qs/internal/scalar"
)

// anyValue is the plan of what an any holds.
var anyValue = newPlan(kindAny, shapeAny, reflect.TypeFor[any]())

// anyText is how an any reads a value.
var anyText = func() *plan {
	p := newPlan(kindString, shapeSingle, reflect.TypeFor[string]())
	p.keepsBlank = true
	return p
}()

// storeAny stores a string, a []any or a map[string]any.
func (d *decoder) storeAny(n *node, held *any) outcome {
	if n.count == 1 && n.first.op == opValue {
		n = n.first
	}
	switch {
	case n.first == nil:
		text, problem := d.text(anyText, n.pair)
		if problem != nil {
			d.fail(n, problem)
			return refused
		}
		if *held = text; text == "" {
			return emptyValue
		}
	case n.first.op == opKey && !numberItems(n):
		old, _ := (*held).(map[string]any)
		*held = d.anyMap(n, old)
	default:
		n.flags |= placed
		list, result := make([]any, n.count), stored
		for i, item := int32(0), n.first; item != nil; i, item = i+1, item.next {
			if item.op != opIndex {
				item.place = i
			}
			if d.storeAny(item, &list[item.place]) == refused {
				result = refused
			}
		}
		if result == stored {
			*held = list
		}
		return result
	}
	return stored
}

// numberItems makes the children of n a list's, if their labels are exactly 0 to n-1.
func numberItems(n *node) bool {
	for item := n.first; item != nil; item = item.next {
		index := scalar.Short(item.label)
		if index >= uint64(n.count) || item.label[0] == '0' && item.label != "0" {
			return false
		}
		item.place = int32(index)
	}
	for item := n.first; item != nil; item = item.next {
		item.op = opIndex
	}
	return true
}

func (d *decoder) anyMap(n *node, old map[string]any) map[string]any {
	m := make(map[string]any, len(old)+int(n.count))
	maps.Copy(m, old)
	for entry := n.first; entry != nil; entry = entry.next {
		if value := old[entry.label]; d.storeAny(entry, &value) != refused {
			m[d.mapKey(entry)] = value
		}
	}
	return m
}
