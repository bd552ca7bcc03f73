package bind

import (
	"slices"
	"strings"

	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/reflectx"
)

// entries writes a map in the order of its keys, under k or the names that w gives.
func (e *encoder) entries(p *plan, at reflectx.Addr, k key, w *wildcard) *writeError {
	switch p.entries {
	case stringValues:
		return writeEntries(e, p, *reflectx.As[map[string]string](at), k, w)
	case stringsValues:
		return writeEntries(e, p, *reflectx.As[map[string][]string](at), k, w)
	case intValues:
		return writeEntries(e, p, *reflectx.As[map[string]int](at), k, w)
	case int64Values:
		return writeEntries(e, p, *reflectx.As[map[string]int64](at), k, w)
	case floatValues:
		return writeEntries(e, p, *reflectx.As[map[string]float64](at), k, w)
	case boolValues:
		return writeEntries(e, p, *reflectx.As[map[string]bool](at), k, w)
	case anyValues:
		return writeEntries(e, p, *reflectx.As[map[string]any](at), k, w)
	}
	return e.otherEntries(p, at, k, w)
}

func writeEntries[V any](e *encoder, p *plan, m map[string]V, k key, w *wildcard) *writeError {
	if len(m) == 0 {
		return nil
	}
	labels := make([]string, 0, 32)
	for label := range m {
		labels = append(labels, label)
	}
	slices.Sort(labels)
	var value V
	for _, label := range labels {
		value = m[label]
		if failure := e.entry(p, label, reflectx.AddrOf(&value), k, w); failure != nil {
			return failure
		}
	}
	return nil
}

func (e *encoder) otherEntries(p *plan, at reflectx.Addr, k key, w *wildcard) *writeError {
	type entry struct {
		label string
		value reflectx.Addr
	}
	m := p.Value(at)
	if m.Len() == 0 {
		return nil
	}
	entries, keyAt := make([]entry, 0, m.Len()), p.key.New()
	for it := m.MapRange(); it.Next(); {
		p.key.Value(keyAt).SetIterKey(it)
		label, err := p.key.appendText(nil, keyAt)
		if err != nil {
			return e.failWith(k, err)
		}
		value := p.elem.New()
		p.elem.Value(value).SetIterValue(it)
		entries = append(entries, entry{string(label), value})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if p.hasIntegerKeys() {
			return compareIntegers(a.label, b.label)
		}
		return strings.Compare(a.label, b.label)
	})
	for i, entry := range entries {
		if i > 0 && entry.label == entries[i-1].label {
			return e.fail(k, "two of its keys have the same text")
		}
		if failure := e.entry(p, entry.label, entry.value, k, w); failure != nil {
			return failure
		}
	}
	return nil
}

func compareIntegers(a, b string) int {
	order := keypath.CompareNumbers(a, b)
	switch aNegative, bNegative := strings.HasPrefix(a, "-"), strings.HasPrefix(b, "-"); {
	case aNegative && bNegative:
		return -order
	case aNegative:
		return -1
	case bNegative:
		return 1
	}
	return order
}

func (e *encoder) entry(p *plan, label string, at reflectx.Addr, k key, w *wildcard) *writeError {
	entryKey, from := e.labelKey(k, label, w), len(e.out)
	var failure *writeError
	if err := e.checkText(label); err != nil {
		failure = e.failWith(entryKey, err)
	} else if p.elem.kind == kindAny || k.inAny {
		failure = e.value(p.elem, at, entryKey, true)
	} else if entryKey.depth > e.codec.options.MaxDepth || !e.codec.writesDirectly(p.elem) || !e.directValue(e.appendKey(entryKey.text), p.elem, at) {
		failure = e.element(p.elem, at, entryKey)
	}

	if failure == nil && (w != nil || k.bare && !p.elem.isFlat() || label == "" || strings.IndexByte(label, '[') >= 0 || strings.IndexByte(label, ']') >= 0) {
		c := claim{container: p, label: label, labelled: true}
		if k.inAny {
			c.container, c.labelled = anyValue, w == nil
		} else if w != nil {
			c.container, c.field = w.owner, w.field
		}
		failure = e.verify(c, k, from)
	}
	if failure != nil {
		return failure.within("[" + label + "]")
	}
	return nil
}
