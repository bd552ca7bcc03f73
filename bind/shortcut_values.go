package bind

import (
	"math/bits"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// takeValues takes shortcuts through d.values in any order, and leaves the other keys in the tree.
func (d *decoder) takeValues() {
	seen := d.lookUpValues()
	if bits.OnesCount64(seen) == len(d.values) || d.pairsLeft|d.bytesLeft < 0 {
		return
	}
	for key, texts := range d.values {
		if len(texts) == 0 {
			continue
		}
		var k *spelling
		folded, isUnknown := false, d.drops && len(key) > 1 && !d.plan.initials.Allow(key[0], key[1])
		if !isUnknown {
			if k, folded = d.plan.plainKeys.Find(key); k != nil && seen&k.bit != 0 && key == k.field.key {
				continue
			}
		}
		switch {
		case !d.countValues(key, texts):
			return
		case k != nil:
			if folded && !k.Folds || !d.takeValue(k, key, texts) {
				d.leave(key)
			}
		case isUnknown || d.outline == nil && d.plan.namesAll && !d.rejects && wire.IsName(key, !d.plan.hasOutlines):
			d.passOver(key)
		case !d.plan.hasOutlines || !d.sketchValues(key, texts):
			d.leave(key)
		}
	}
}

// lookUpValues asks for each field by its name, which costs less than a walk
// through the map. It returns the fields that it has dealt with.
func (d *decoder) lookUpValues() (seen uint64) {
	wanted, credit := len(d.values), 1
	if wanted > len(d.plan.declared) {
		return 0
	}
	for _, k := range d.plan.declared {
		texts := d.values[k.field.key]
		if len(texts) == 0 {
			// After many misses, the keys are probably few or spelled in another way.
			if credit--; credit < 0 {
				break
			}
			continue
		}
		if !d.countValues(k.field.key, texts) {
			break
		} else if !d.takeValue(k, k.field.key, texts) {
			d.leave(k.field.key)
		}
		if wanted, credit, seen = wanted-1, credit+1, seen|k.bit; wanted == 0 {
			break
		}
	}
	return seen
}

// takeValue sets the slot of k, unless its texts need judging.
func (d *decoder) takeValue(k *spelling, key string, texts []string) bool {
	p, text := k.plan, texts[0]
	if k.direct&^d.claimed == 0 || len(texts) > 1 || text == "" {
		return d.takeOddValues(k, texts)
	}
	var problem *problem
	switch at := d.dst.Field(k.offset); {
	case p.isScalar() && p.kind != kindTime:
		problem = p.parseScalar(text, at)
	case !wire.IsText(text):
		return false
	case p.action == kindString:
		*reflectx.As[string](at) = text
	default:
		problem = d.convert(p, text, at)
	}
	if problem != nil {
		if k.field == nil || p.core.isBlank(text) || !wire.IsText(text) {
			return false
		}
		d.refuse(fieldFault{field: k.field, problem: problem, key: key})
	}
	d.take(&k.slot)
	return true
}

// takeOddValues is takeValue for a list, a blank, or a slot that needs a closer look.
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
		return false
	case k.shortcut == delimitedShortcut:
		d.uncounted += len(text)
		return d.uncounted < d.pairsLeft && wire.IsText(text) && d.takeDelimited(&k.slot, pair{value: text})
	case text == "" && k.plan.ignoresBlank(at):
		d.blank |= k.bit
	case !d.takeText(k.plan, text, at):
		return false
	}
	d.take(&k.slot)
	return true
}

// takeText sets a single value, unless the text is blank or bad.
func (d *decoder) takeText(p *plan, text string, at reflectx.Addr) bool {
	// A number or bool is ASCII, or it does not parse.
	return text != "" && (p.core.isPlainNumber() || wire.IsText(text)) && d.convert(p, text, at) == nil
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
		if !d.takeText(item, text, place) {
			return false
		}
	}
	at.SetItems(items, len(texts))
	d.take(&k.slot)
	return true
}
