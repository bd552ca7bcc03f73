package bind

import (
	"slices"

	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
)

// readValues takes shortcuts through d.values in any order. The keys that are
// left take the general way, sorted.
func (d *decoder) readValues() {
	var few [16]string
	left := few[:0]
	var leftBits uint64 // the slots that they may reach
	bytesLeft := d.codec.options.MaxBytes
	quick := d.plan.firstKey != nil && !d.syntax.Transcodes()
	for key, texts := range d.values {
		for _, text := range texts {
			if bytesLeft -= len(key) + len(text); bytesLeft < 0 {
				d.stop = d.codec.TooLong()
				return
			}
		}
		if !d.countPairs(len(texts)) {
			return
		}
		if len(texts) > 0 && (!quick || !d.takeValue(key, texts)) {
			left, leftBits = append(left, key), leftBits|d.plan.bitsOf(key)
		}
	}
	d.start = -1
	// A key that is left may show that the input is no query, if it is the first of all.
	suspect := slices.ContainsFunc(left, func(key string) bool { message, _ := d.notQuery(key); return message != "" })
	// Items that were not counted may be too many, alone or with those of a list that is left.
	crowded := d.uncounted > 0 && (d.uncounted > d.pairsLeft || len(left) > 0)
	if suspect || crowded || leftBits&d.claimed != 0 || d.settleShortcuts() != 0 {
		if d.outline != nil {
			d.dropOutline()
		}
		d.release(^uint64(0))
		d.start, left = 0, left[:0]
		for key := range d.values {
			left = append(left, key)
		}
	}
	if len(left) == 0 {
		return
	}
	slices.Sort(left)
	t := d.needTree()
	for _, key := range left {
		for _, value := range d.values[key] {
			t.parts = append(t.parts, Part{Key: key, Value: value})
		}
	}
	d.pairsLeft += len(t.parts) // they are about to be counted again
	d.readParts(t.parts)
}

func (d *decoder) takeValue(key string, texts []string) bool {
	s := &d.scanner
	s.ScanKey(key)
	k := d.plan.keys.At(s, 0)
	if k == nil {
		return d.plan.namesAll && !d.rejects && d.plan.wildcards == nil && s.NameEnd(0) == len(key) || d.sketchValues(texts)
	}
	at := d.dst.Field(k.offset)
	switch text := texts[0]; {
	case k.shortcut == noShortcut || d.claimed&k.bit != 0 || k.shortcut != singleShortcut && !k.plan.IsZero(at):
		return false
	case k.shortcut == listShortcut:
		return d.takeTexts(k, texts)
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
	d.take(&k.slot, 0)
	return true
}

// takeText sets a single value, unless the text is blank or bad.
func (d *decoder) takeText(p *plan, text string, at reflectx.Addr) bool {
	// A number or bool is ASCII, or it does not parse.
	return text != "" && (kindInt <= p.kind && p.kind <= kindFloat || !d.syntax.Coded(text)) && d.convert(p, text, at) == nil
}

// takeTexts sets a nil list.
func (d *decoder) takeTexts(k *spelling, texts []string) bool {
	at := d.dst.Field(k.offset)
	item, items := k.value, k.plan.NewItems(&k.value.Type, at, len(texts))
	for i, text := range texts {
		if at := item.Item(items, i); (item.span == 0 || !item.setNumber(at, scalar.Short(text))) && !d.takeText(item, text, at) {
			return false
		}
	}
	*reflectx.As[reflectx.Slice](at) = reflectx.Slice{Data: items, Len: len(texts), Cap: len(texts)}
	d.take(&k.slot, 0)
	return true
}

// bitsOf returns the bits of the slots of p that key may reach.
func (p *plan) bitsOf(key string) uint64 {
	if p.kind != kindStruct || p.literals != nil || p.wildcards != nil {
		return ^uint64(0)
	}
	segment, _, _ := keypath.Of(key).Next()
	if n, _ := p.names.Find(segment); n != nil && n.via == nil {
		return n.family()
	}
	return 0
}
