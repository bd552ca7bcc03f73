package bind

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
)

// readValues takes shortcuts through d.values in any order. The keys that are
// left take the general way, sorted.
func (d *decoder) readValues() {
	var few [8]string
	d.start, d.bytesLeft, d.drops = -1, d.codec.options.MaxBytes, !d.rejects && !d.plan.hasWildcard
	if d.plan.firstKey == nil || d.syntax.Transcodes() {
		for key, texts := range d.values {
			if !d.countValues(key, texts) {
				d.stop = d.tooMuch()
				return
			}
		}
		d.readValuesAfresh()
		return
	}
	left, seen := d.lookUpValues(few[:0])
	if bits.OnesCount64(seen) < len(d.values) {
		left = d.walkValues(left, seen)
	}
	if d.stop = d.tooMuch(); d.stop != nil {
		return
	}
	// Items that were not counted may be too many, alone or with those of a list that is left.
	sound := d.uncounted == 0 || d.uncounted <= d.pairsLeft && len(left) == 0
	if d.least != "" {
		message, _ := d.notQuery(d.least)
		sound = sound && message == ""
	}
	if sound && len(left) > 0 {
		d.readKeys(left)
	}
	if d.stop == nil && (!sound || d.clashed || (d.outline != nil || d.plan.unfinished != nil) && d.settleShortcuts() != 0) {
		d.readValuesAfresh()
	}
}

// lookUpValues asks for each field by its name, which costs less than a walk
// through the map. It returns the keys that it left, and the fields that it saw.
func (d *decoder) lookUpValues(left []string) (_ []string, seen uint64) {
	wanted, credit := len(d.values), 1
	if wanted > len(d.plan.declared) {
		return left, 0
	}
	// After many misses, the keys are probably few or spelled in another way.
	for _, k := range d.plan.declared {
		if wanted == 0 || credit < 0 {
			break
		}
		key := k.field.key
		texts := d.values[key]
		if len(texts) == 0 {
			credit--
			continue
		}
		if wanted, credit, seen = wanted-1, credit+1, seen|k.bit; !d.countValues(key, texts) {
			break
		}
		if !d.takeValue(k, texts) {
			left = append(left, key)
		}
	}
	return left, seen
}

// walkValues deals with the keys other than the names of the fields in seen.
func (d *decoder) walkValues(left []string, seen uint64) []string {
	for key, texts := range d.values {
		if d.drops && len(key) > 1 && !d.plan.initials.Allow(key[0], key[1]) {
			if d.passOver(key); !d.countValues(key, texts) {
				break
			}
		} else if d.readKey(key, texts, seen) {
			left = append(left, key)
		} else if d.pairsLeft|d.bytesLeft < 0 {
			break
		}
	}
	return left
}

func (d *decoder) readKey(key string, texts []string, seen uint64) (isLeft bool) {
	k, folded := d.plan.plainKeys.Find(key)
	if k != nil && seen&k.bit != 0 && key == k.field.key || len(texts) == 0 || !d.countValues(key, texts) {
		return false
	}
	switch {
	case k != nil:
		isLeft = folded && !k.Folds || !d.takeValue(k, texts)
	case d.outline == nil && d.plan.namesAll && !d.rejects && isPlainName(key):
		d.passOver(key)
	default:
		isLeft = !d.plan.hasOutlines || !d.sketchValues(key, texts)
	}
	if isLeft {
		d.passOver(key)
	}
	return isLeft
}

func isPlainName(key string) bool {
	for i := range len(key) {
		if c := key[i]; int8(c) < ',' || c == '.' || c == '[' || c == '=' {
			return false
		}
	}
	return true
}

// countValues counts the pairs of a key against the limits, and reports whether they hold.
func (d *decoder) countValues(key string, texts []string) (ok bool) {
	left := d.bytesLeft
	for i := 0; i < len(texts) && left >= 0; i++ {
		left -= len(key) + len(texts[i])
	}
	d.bytesLeft, d.pairsLeft = left, d.pairsLeft-len(texts)
	return left|d.pairsLeft >= 0
}

// tooMuch returns the error for the limit that countValues has passed, or nil.
func (d *decoder) tooMuch() error {
	if d.bytesLeft < 0 {
		return d.codec.TooLong()
	} else if d.pairsLeft < 0 {
		return d.codec.TooMany()
	}
	return nil
}

// passOver notes a key that no shortcut took. The least may show that the input is no query.
func (d *decoder) passOver(key string) {
	if d.least == "" || key != "" && key[0] <= d.least[0] && key < d.least {
		d.least = key
	}
}

// readKeys gives the general way the pairs of some keys, which have been counted.
func (d *decoder) readKeys(keys []string) {
	slices.Sort(keys)
	t := d.needTree()
	for _, key := range keys {
		for _, value := range d.values[key] {
			t.parts = append(t.parts, Part{Key: key, Value: value})
		}
	}
	d.pairsLeft += len(t.parts)
	d.readParts(t.parts)
}

// readValuesAfresh undoes everything, and gives the general way every pair.
func (d *decoder) readValuesAfresh() {
	if d.outline != nil {
		d.dropOutline()
	}
	if d.tree != nil {
		d.tree.release()
	}
	d.release(^uint64(0))
	d.tree, d.start, d.containers = nil, 0, 0
	d.readKeys(slices.Collect(maps.Keys(d.values)))
}

func (d *decoder) takeValue(k *spelling, texts []string) bool {
	var at reflectx.Addr
	if k.shortcut == singleShortcut && d.claimed&k.bit == 0 {
		at = d.dst.Field(k.offset)
	} else if k.shortcut != noShortcut {
		at = d.vacant(&k.slot)
	}
	switch text := texts[0]; {
	case at.IsNil():
		return false
	case k.shortcut == listShortcut:
		return d.takeTexts(k, texts, at)
	case len(texts) > 1:
		return false
	case k.shortcut == delimitedShortcut:
		d.uncounted += len(text)
		return d.uncounted < d.pairsLeft && !d.syntax.Coded(text) && d.takeDelimited(&k.slot, pair{value: text})
	case k.plan.action == kindString && text != "" && !d.syntax.Coded(text):
		*reflectx.As[string](at) = text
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
	return text != "" && (p.isPlainNumber() || !d.syntax.Coded(text)) && d.convert(p, text, at) == nil
}

// takeTexts sets a nil list.
func (d *decoder) takeTexts(k *spelling, texts []string, at reflectx.Addr) bool {
	item, items := k.value, k.plan.NewItems(&k.value.Type, at, len(texts))
	for i, text := range texts {
		if at := item.Item(items, i); (item.span == 0 || !item.setNumber(at, scalar.Short(text))) && !d.takeText(item, text, at) {
			return false
		}
	}
	*reflectx.As[reflectx.Slice](at) = reflectx.Slice{Data: items, Len: len(texts), Cap: len(texts)}
	d.take(&k.slot)
	return true
}
