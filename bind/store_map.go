package bind

import (
	"maps"
	"reflect"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

// spare is memory for one value of the usual maps, on its way into the map.
type spare struct {
	text  string
	texts []string
	count int
}

// storeMap merges the entries under n into a copy of the map at at.
func (d *decoder) storeMap(p *plan, n *node, at reflectx.Addr) outcome {
	if n.first == nil {
		return noValue
	}
	spare := &d.tree.spare
	switch p.entries {
	case stringValues:
		storeEntries(d, p, n, at, &spare.text)
	case stringsValues:
		storeEntries(d, p, n, at, &spare.texts)
	case intValues:
		storeEntries(d, p, n, at, &spare.count)
	case anyValues:
		m := reflectx.As[map[string]any](at)
		if merged := d.anyMap(n, *m); len(merged) > 0 {
			*m = merged
		}
	default:
		d.storeOtherMap(p, n, at)
	}
	return stored
}

// An entryType tells the usual maps, which can do without package reflect.
type entryType uint8

const (
	otherValues entryType = iota
	stringValues
	stringsValues
	intValues
	int64Values
	floatValues
	boolValues
	anyValues
)

func entryTypeOf(p *plan) entryType {
	if p.key.kind != kindString || p.elem.kind == kindJSON || p.elem.kind == kindConverter {
		return otherValues
	}
	return map[reflect.Type]entryType{
		reflect.TypeFor[string]():   stringValues,
		reflect.TypeFor[[]string](): stringsValues,
		reflect.TypeFor[int]():      intValues,
		reflect.TypeFor[any]():      anyValues,
		reflect.TypeFor[int64]():    int64Values,
		reflect.TypeFor[float64]():  floatValues,
		reflect.TypeFor[bool]():     boolValues,
	}[p.elem.Reflect]
}

func storeEntries[V any](d *decoder, p *plan, n *node, at reflectx.Addr, value *V) {
	held := reflectx.As[map[string]V](at)
	m := make(map[string]V, len(*held)+int(n.count))
	maps.Copy(m, *held)
	for entry := n.first; entry != nil; entry = entry.next {
		if p.keepsEntry(d.storeSlot(p.elem, entry, reflectx.AddrOf(value))) {
			m[d.mapKey(entry)] = *value
		}
	}
	if len(m) > 0 {
		*held = m
	}
}

// keepsEntry reports whether a value that came to result goes into map p.
func (p *plan) keepsEntry(result outcome) bool {
	return result != refused && (result != noValue || p.elem.keepsPlace())
}

// mapKey returns the label of entry in memory that the result may keep.
func (d *decoder) mapKey(entry *node) string {
	if entry.flags&borrowedLabel != 0 {
		return wire.View(d.out.Copy(entry.label))
	}
	return entry.label
}

func (d *decoder) storeOtherMap(p *plan, n *node, at reflectx.Addr) {
	held := p.Value(at)
	m := reflect.MakeMapWithSize(p.Reflect, held.Len()+int(n.count))
	keyAt, valueAt := p.key.New(), p.elem.New()
	key, value := p.key.Value(keyAt), p.elem.Value(valueAt)
	for entry := n.first; entry != nil; entry = entry.next {
		key.SetZero()
		if problem := d.convertKey(p.key, d.mapKey(entry), keyAt); problem != nil {
			d.fail(entry, problem)
			continue
		}
		if p.key.kind != kindString && m.MapIndex(key).IsValid() {
			d.fail(entry, sameMapKey)
			continue
		}
		value.SetZero()
		if old := held.MapIndex(key); old.IsValid() {
			value.Set(old)
		}
		if p.keepsEntry(d.storeSlot(p.elem, entry, valueAt)) {
			m.SetMapIndex(key, value)
		}
	}
	for old := held.MapRange(); old.Next(); {
		if key.SetIterKey(old); !m.MapIndex(key).IsValid() {
			m.SetMapIndex(key, old.Value())
		}
	}
	if m.Len() > 0 {
		held.Set(m)
	}
}

func (d *decoder) convertKey(p *plan, text string, at reflectx.Addr) *problem {
	cause := d.convert(p, text, at)
	if cause == nil && p.action == kindGuarded && !p.Value(at).Comparable() {
		cause = &problem{code: CodeInvalid, message: "cannot be compared"}
	}
	if cause == nil {
		return nil
	}
	return &problem{code: cause.code, message: "has a key that " + cause.message, err: cause.err}
}
