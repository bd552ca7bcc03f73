package bind

import (
	"slices"
	"strings"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// takeValues takes shortcuts through d.values in any order, and leaves the other keys in the tree.
func (d *decoder) takeValues() {
	if d.lookUpValues() == len(d.values) || d.isPastLimit() {
		return
	}
	for key, texts := range d.values {
		switch {
		case len(texts) == 0:
		case d.drops && len(key) > 1 && !d.plan.initials.Allow(key[0], key[1]):
			d.countValues(key, texts)
			d.passOver(key)
		default:
			d.takeKey(key, texts)
		}
		if d.isPastLimit() {
			return
		}
	}
}

func (d *decoder) takeKey(key string, texts []string) {
	k, folded := d.plan.plainKeys.Find(key)
	if k != nil && (k.Folds || !folded) {
		if d.lookedUp&k.bit == 0 || key != k.name {
			d.takeValue(k, key, texts)
		}
		return
	}
	switch d.countValues(key, texts); {
	case d.isPastLimit():
	case k == nil && d.outline == nil && d.plan.listsAll && !d.rejects && d.plan.isOneName(key):
		d.passOver(key)
	case k != nil || !d.plan.hasOutlines || !d.sketchValues(key, texts):
		d.leave(key)
	}
}

// isOneName reports whether key cannot go on past a name of struct p.
func (p *plan) isOneName(key string) bool {
	return strings.IndexByte(key, '[') < 0 && (!p.hasOutlines || strings.IndexByte(key, '.') < 0)
}

// lookUpValues asks for each field by its name, which costs less than a walk
// through the map. It returns how many keys it has dealt with.
func (d *decoder) lookUpValues() (found int) {
	if len(d.values) > len(d.plan.declared) {
		return 0
	}
	// After more misses than hits, the keys are probably spelled in another way.
	for i := 0; i < len(d.plan.declared) && i <= 2*found+1 && found < len(d.values) && !d.isPastLimit(); i++ {
		k := d.plan.declared[i]
		if texts := d.values[k.name]; len(texts) > 0 {
			found, d.lookedUp = found+1, d.lookedUp|k.bit
			d.takeValue(k, k.name, texts)
		}
	}
	return found
}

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
		return p.parseScalar(text, at) // it is ASCII, or it does not parse
	case !wire.IsText(text):
		return unjudged
	case p.action == kindString:
		*reflectx.As[string](at) = text
		return nil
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

// agreedText returns the text that stands for all the repeats of a single value, or "".
func (k *spelling) agreedText(texts []string) string {
	switch first := texts[0]; {
	case k.shortcut != singleShortcut:
	case !slices.ContainsFunc(texts, func(text string) bool { return text != first }):
		return first
	case k.plan.action == kindBool && len(texts) == 2:
		// A checkbox follows its hidden input.
		if ticked, ok := scalar.Bool(texts[1]); ticked && ok && (first == "0" || first == "false") {
			return texts[1]
		}
	}
	return ""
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
