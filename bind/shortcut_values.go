package bind

import (
	"slices"
	"strings"

	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
)

// readValues takes shortcuts through d.values in any order. The keys that are
// left take the general way, sorted.
func (d *decoder) readValues() {
	var few [16]string
	left := few[:0]
	var leftBits uint64 // the fields that they may reach
	bytesLeft := d.codec.options.MaxBytes
	quick := d.plan.quick != nil && !d.syntax.Transcodes()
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
	if d.start = -1; len(left) == 0 && d.outline == nil && d.uncounted <= d.pairsLeft {
		return
	}
	// A key that is left may show that the input is no query, if it is the first of all.
	suspect := slices.ContainsFunc(left, func(key string) bool { message, _ := d.notQuery(key); return message != "" })
	// Items that were not counted may be too many, alone or with those of a list that is left.
	crowded := d.uncounted > 0 && (d.uncounted > d.pairsLeft || len(left) > 0)
	if suspect || crowded || leftBits&d.claimed != 0 || d.outline != nil && !d.storeOutline() {
		d.undoShortcuts()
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
	n, _ := d.plan.names.Find(key)
	switch {
	case n == nil:
		return d.takePath(key, texts)
	case n.shortcut != singleShortcut:
		return d.takeTexts(n, texts)
	case len(texts) > 1 || d.claimed&n.bit != 0:
		return false
	case d.codec.options.Repeats == RejectRepeats:
		return false // a bad value whose key sorts first must leave the field unset
	}
	switch f, text, at := n.field, texts[0], d.dst.Field(n.offset); {
	case f.plan.action == kindString && text != "" && !d.syntax.Coded(text):
		*reflectx.As[string](at) = text
	case text == "" && f.plan.ignoresBlank(at):
		d.blank |= f.bit
	case !d.takeText(f.plan, text, at):
		return false
	}
	d.take(n.field, 0)
	return true
}

// takePath deals with a key that is not the name of a field.
func (d *decoder) takePath(key string, texts []string) bool {
	if stem, found := strings.CutSuffix(key, "[]"); found && d.codec.options.MaxDepth > 1 {
		if n, _ := d.plan.names.Find(stem); n != nil && !n.encodedKey.contested {
			return d.takeTexts(n, texts)
		}
	}
	return d.ignores(key) || d.sketchValues(key, texts)
}

// takeText sets a single value, unless the text is blank or bad.
func (d *decoder) takeText(p *plan, text string, at reflectx.Addr) bool {
	// A number or bool is ASCII, or it does not parse.
	return text != "" && (kindInt <= p.kind && p.kind <= kindFloat || !d.syntax.Coded(text)) && d.convert(p, text, at) == nil
}

// takeTexts sets n, if it is a nil list that no other key has named.
func (d *decoder) takeTexts(n *name, texts []string) bool {
	if n.shortcut != listShortcut || d.claimed&n.bit != 0 || !d.dst.Field(n.offset).Deref().IsNil() {
		return false
	}
	list, at := n.plan, d.dst.Field(n.offset)
	if list.delimiter != 0 {
		d.uncounted += len(texts[0])
		if len(texts) > 1 || d.uncounted >= d.pairsLeft || d.syntax.Coded(texts[0]) || !d.takeDelimited(list, pair{value: texts[0]}, at) {
			return false
		}
	} else {
		item, items := list.elem, list.NewItems(&list.elem.Type, at, len(texts))
		for i, text := range texts {
			if at := item.Item(items, i); (item.span == 0 || !item.setNumber(at, scalar.Short(text))) && !d.takeText(item, text, at) {
				return false
			}
		}
		*reflectx.As[reflectx.Slice](at) = reflectx.Slice{Data: items, Len: len(texts), Cap: len(texts)}
	}
	d.take(n.field, 0)
	return true
}

// bitsOf returns the bits of the fields of p that key may reach.
func (p *plan) bitsOf(key string) uint64 {
	if p.kind != kindStruct || p.literals != nil || p.wildcards != nil {
		return ^uint64(0)
	}
	segment, _, _ := keypath.Of(key).Next()
	if n, _ := p.names.Find(segment); n != nil && n.via == nil {
		return n.bit
	}
	return 0
}
