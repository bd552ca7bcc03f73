package bind

import (
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// takeValue counts the texts of a key for k, and sets its slot unless they need judging.
func (d *decoder) takeValue(k *spelling, key string, texts []string) {
	if len(texts) != 1 || k.direct&^d.claimed == 0 || texts[0] == "" {
		if d.countValues(key, texts); !d.isPastLimit() && !d.takeOddValues(k, texts) {
			d.leave(key)
		}
		return
	}
	p, text, at := k.plan, texts[0], d.dst.Field(k.offset)
	switch d.bytesLeft, d.pairsLeft = d.bytesLeft-len(key)-len(text), d.pairsLeft-1; {
	case d.isPastLimit():
	case p.action == kindString && wire.IsText(text):
		*reflectx.As[string](at) = text
		d.take(&k.slot)
	default:
		if problem := d.setText(p, text, at); problem == nil {
			d.take(&k.slot)
		} else if k.field != nil && wire.IsText(text) && !p.core.isBlank(text) {
			d.refuse(fieldFault{field: k.field, problem: problem, key: key})
			d.take(&k.slot)
		} else {
			d.leave(key)
		}
	}
}

// setText sets a single value from a text of url.Values that is not empty.
func (d *decoder) setText(p *plan, text string, at reflectx.Addr) *problem {
	switch {
	case p.isScalar() && p.kind != kindTime:
		return p.parseScalar(text, at) // only text can parse
	case !wire.IsText(text):
		return unjudged
	}
	return d.convert(p, text, at)
}

// takeOddValues is takeValue for a list, a repeat, a blank, or a slot that needs a closer look.
func (d *decoder) takeOddValues(k *spelling, texts []string) bool {
	var at reflectx.Addr
	if k.shortcut == singleShortcut && d.claimed&k.bit == 0 {
		at = d.dst.Field(k.offset)
	} else if k.shortcut != noShortcut {
		at = d.vacant(&k.slot)
	}
	switch text := texts[0]; {
	case k.index >= maskBits:
		return len(texts) == 1 && wire.IsText(text) && d.takeFar(k.field, pair{value: text})
	case at.IsNil():
		return false
	case k.shortcut == listShortcut:
		return d.takeTexts(k, texts, at)
	case len(texts) > 1:
		if text = k.agreedText(texts); text == "" || d.setText(k.plan, text, at) != nil {
			return false
		}
	case k.shortcut == delimitedShortcut:
		d.uncounted += len(text)
		return d.uncounted < d.pairsLeft && wire.IsText(text) && d.takeDelimited(&k.slot, pair{value: text})
	case text == "" && k.plan.ignoresBlank(at):
		d.blank |= k.bit
	case text == "" || d.setText(k.plan, text, at) != nil:
		return false
	}
	d.take(&k.slot)
	return true
}

// takeTexts sets a nil list.
func (d *decoder) takeTexts(k *spelling, texts []string, at reflectx.Addr) bool {
	item, items := k.value, k.plan.NewItems(&k.value.Type, at, len(texts))
	for i, text := range texts {
		place := item.Item(items, i)
		if item.span != 0 {
			if n := scalar.Short(text); item.spans(n) {
				place.SetBits(item.Size, n)
				continue
			}
		}
		if text == "" && d.takeBlank(k, place) != nil || text != "" && d.setText(item, text, place) != nil {
			return false
		}
	}
	at.SetItems(items, len(texts))
	d.take(&k.slot)
	return true
}
