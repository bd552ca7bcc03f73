package bind

import (
	"math/bits"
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
	for key, texts := range d.values {
		if !d.countPairs(len(texts)) {
			return
		}
		for _, text := range texts {
			if bytesLeft -= len(key) + len(text); bytesLeft < 0 {
				d.stop = d.codec.TooLong()
				return
			}
		}
		if len(texts) > 0 && !d.takeValue(key, texts) {
			left, leftBits = append(left, key), leftBits|d.plan.bitsOf(key)
		}
	}
	// A key that is left may show that the input is no query, if it is the first of all.
	suspect := slices.ContainsFunc(left, func(key string) bool { message, _ := d.notQuery(key); return message != "" })
	// Items that were not counted may be too many, alone or with those of a list that is left.
	crowded := d.uncounted > 0 && (d.uncounted > d.pairsLeft || len(left) > 0)
	if d.start = -1; suspect || crowded || leftBits&d.claimed != 0 || d.outline != nil && !d.storeOutline() {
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
	if d.plan.quick == nil || d.syntax.Transcodes() {
		return false
	}
	n, _ := d.plan.names.Find(key)
	if n == nil {
		if d.ignores(key) {
			return true
		}
		if stem, found := strings.CutSuffix(key, "[]"); found && d.codec.options.MaxDepth > 1 {
			if list, _ := d.plan.names.Find(stem); list != nil && list.shortcut == listShortcut && !list.encodedKey.contested {
				n = list
			}
		}
	}
	switch {
	case n == nil:
		return d.sketchValues(key, texts)
	case n.shortcut == noShortcut:
		return false
	case d.claimed&n.bit != 0:
		return false
	case n.shortcut == listShortcut:
		if !d.takeTexts(n.plan, texts, d.dst.Field(n.offset)) {
			return false
		}
	case len(texts) > 1 || d.codec.options.Repeats == RejectRepeats:
		// Under that policy, a bad value that sorts first must leave the field unset.
		return false
	case texts[0] == "" && n.plan.ignoresBlank(d.dst.Field(n.offset)):
		d.blank |= n.bit
	case !d.takeText(n.plan, texts[0], d.dst.Field(n.offset)):
		return false
	}
	d.take(n.field, 0)
	return true
}

// takeText sets a single value, unless the text is blank or bad.
func (d *decoder) takeText(p *plan, text string, at reflectx.Addr) bool {
	// A number or bool is ASCII, or it does not parse.
	return text != "" && (kindInt <= p.kind && p.kind <= kindFloat || !d.syntax.Coded(text)) && d.convert(p, text, at) == nil
}

func (d *decoder) takeTexts(list *plan, texts []string, at reflectx.Addr) bool {
	if !at.Deref().IsNil() {
		return false
	}
	if list.delimiter != 0 {
		d.uncounted += len(texts[0])
		return len(texts) == 1 && d.uncounted < d.pairsLeft && !d.syntax.Coded(texts[0]) && d.takeDelimited(list, pair{value: texts[0]}, at)
	}
	item, items := list.elem, list.NewItems(&list.elem.Type, at, len(texts))
	for i, text := range texts {
		if at := item.Item(items, i); (item.span == 0 || !item.setNumber(at, scalar.Short(text))) && !d.takeText(item, text, at) {
			return false
		}
	}
	*reflectx.As[reflectx.Slice](at) = reflectx.Slice{Data: items, Len: len(texts), Cap: len(texts)}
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

// undoShortcuts lets the general way start afresh. It will overwrite each single
// value that was set, so only the lists need to be taken back.
func (d *decoder) undoShortcuts() {
	if d.outline != nil {
		d.dropOutline()
	}
	for ; d.taken != 0; d.taken &= d.taken - 1 {
		if f := d.plan.fields[bits.TrailingZeros64(d.taken)]; f.plan.shape != shapeSingle {
			f.plan.Clear(d.dst.Field(f.offset))
		}
	}
	d.blank = 0
}
