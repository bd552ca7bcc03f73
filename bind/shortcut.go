package bind

import (
	"math/bits"
	"net/url"
	"strings"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

// A shortcut writes the usual pair straight to a field of the destination, with
// no tree. If another pair names that field later, the first is recalled, and
// the general way judges both.
type shortcut uint8

const (
	noShortcut shortcut = iota
	singleShortcut
	listShortcut
)

// shortcuts is what a decoder knows of the ones it has taken.
type shortcuts struct {
	taken  uint64 // the root's fields that a shortcut has set
	folded uint64 // those whose key matched only by ignoring case
	first  [maskBits]int32
}

func (c *Codec) shortcutFor(f *field, via []*field) shortcut {
	switch p := f.plan; {
	case c.plain || via != nil || f.index >= maskBits || f.from != 0 && f.key != "" || !p.isFlat() || p.leaf().kind == kindFile:
		return noShortcut
	case p.kind == kindSlice:
		return listShortcut
	case p.shape == shapeSingle && c.options.Repeats < KeepFirst:
		// Under the other policies, a later pair could leave the field as it was before.
		return singleShortcut
	}
	return noShortcut
}

// isFresh reports whether no pair has named f, a field of the root.
func (d *decoder) isFresh(f *field) bool {
	return d.taken&f.bit == 0 && (d.tree == nil || d.tree.root.seen&f.bit == 0)
}

// takeShortcut tries to deal with the pair that ends at end, and maybe with some
// after it. It returns where the last of them ends, or -1.
func (d *decoder) takeShortcut(key string, p pair, end int) int {
	root := d.plan
	if p.marks&wire.KeyCoded != 0 || root.kind != kindStruct {
		return -1
	}
	n, folded := root.names.Find(key)
	switch {
	case n == nil:
		if d.previous < 0 || !d.ignores(key) {
			return -1
		}
		return end
	case n.shortcut == noShortcut || !d.isFresh(n.field):
		return -1
	case n.shortcut == listShortcut:
		end = d.takeRun(n.field, p, end)
	case !d.takeSingle(n.field.plan, p, d.dst.Field(n.field.offset)):
		end = -1
	}
	if end >= 0 {
		d.taken |= n.field.bit
		d.first[n.field.index%maskBits] = p.pos
		if folded {
			d.folded |= n.field.bit
		}
	}
	return end
}

// ignores reports whether a key that is not the name of a field can be dropped
// without a closer look.
func (d *decoder) ignores(key string) bool {
	if d.rejects || d.plan.wildcards != nil || d.codec.plain {
		return false
	}
	for i := range len(key) {
		if key[i] == '.' || key[i] == '[' {
			return false
		}
	}
	return true
}

// takeSingle sets a single value, unless the pair is blank or bad.
func (d *decoder) takeSingle(p *plan, v pair, at reflectx.Addr) bool {
	text := v.value
	if v.marks != 0 {
		text, _ = d.text(p.core, v)
	}
	return text != "" && d.convert(p, text, at) == nil
}

// takeRun sets a nil list from a pair and the pairs with the same key that follow it.
func (d *decoder) takeRun(f *field, first pair, end int) int {
	list, at := f.plan, d.dst.Field(f.offset)
	if !reflectx.As[reflectx.Slice](at).Data.IsNil() || first.marks&wire.Bare != 0 {
		return -1
	}
	if list.delimiter != 0 {
		return -1
	}
	keyLength := end - len(first.value) - int(first.pos)
	count := d.syntax.CountRun(d.query, int(first.pos), keyLength, d.codec.options.MaxPairs-d.pairs+1)
	items := list.NewItems(&list.elem.Type, at, count)
	for i, v := 0, first; ; {
		if !d.takeSingle(list.elem, v, list.elem.Item(items, i)) {
			// Counting the run again from each of its pairs would be quadratic.
			d.needTree().root.seen |= f.bit
			return -1
		}
		if i++; i == count {
			break
		}
		v.value, end, v.marks = d.syntax.CutValue(d.query, end+1+keyLength)
	}
	d.pairs += count - 1
	*reflectx.As[reflectx.Slice](at) = reflectx.Slice{Data: items, Len: count, Cap: count}
	return end
}

// recall moves the pairs that a shortcut took for f into the tree.
func (d *decoder) recall(f *field) {
	t, pos := d.tree, d.first[f.index]
	d.taken &^= f.bit
	n := t.add(&t.root, &step{op: opField, field: f}, pos)
	count := 1
	if f.plan.shape == shapeList {
		list := reflectx.As[reflectx.Slice](d.dst.Field(f.offset))
		count, *list = list.Len, reflectx.Slice{}
		d.containers++
	}
	for range count {
		_, value, end, marks := d.syntax.Cut(d.query, int(pos))
		holder := n
		if f.plan.shape == shapeList {
			holder = t.add(n, &step{op: opAppend}, pos)
		}
		if holder.pair = (pair{value, pos, marks}); d.folded&f.bit != 0 {
			holder.flags |= foldedName
		}
		pos = int32(end + 1)
	}
}

// takeValues takes what shortcuts it can through values, in any order, and
// appends the other keys to keys. It also applies the limits on their size.
func (d *decoder) takeValues(values url.Values, keys []string) []string {
	root, size, first := d.plan, 0, ""
	var left uint64 // the fields of the keys that are left
	for key, texts := range values {
		if !d.countPairs(len(texts)) {
			return nil
		}
		for _, text := range texts {
			if len(key)+len(text) > d.codec.options.MaxBytes-size {
				d.stop = d.codec.TooLong()
				return nil
			}
			size += len(key) + len(text)
		}
		if len(texts) == 0 {
			continue
		}
		if first == "" || key < first {
			first = key
		}
		if root.kind != kindStruct || d.syntax.Transcodes() {
			keys = append(keys, key)
			continue
		}
		n, _ := root.names.Find(key)
		switch {
		case n == nil && d.ignores(key):
		case n != nil && d.taken&n.field.bit == 0 && d.takeTexts(n, texts):
			d.taken |= n.field.bit
		default:
			keys = append(keys, key)
			left |= root.bitsOf(key)
		}
	}
	// Only the first key can show that the input is no query.
	if message, _ := d.notQuery(first); message == "" && left&d.taken == 0 {
		d.previous = maxLimit
		return keys
	}
	d.undoShortcuts()
	keys = keys[:0]
	for key := range values {
		keys = append(keys, key)
	}
	return keys
}

func (d *decoder) takeTexts(n *name, texts []string) bool {
	p, at := n.field.plan, d.dst.Field(n.field.offset)
	take := func(p *plan, text string, at reflectx.Addr) bool {
		return text != "" && !d.syntax.Coded(text) && d.convert(p, text, at) == nil
	}
	if n.shortcut != listShortcut {
		return n.shortcut == singleShortcut && len(texts) == 1 && take(p, texts[0], at)
	}
	if p.delimiter != 0 || !reflectx.As[reflectx.Slice](at).Data.IsNil() {
		return false
	}
	items := p.NewItems(&p.elem.Type, at, len(texts))
	for i, text := range texts {
		if !take(p.elem, text, p.elem.Item(items, i)) {
			return false
		}
	}
	*reflectx.As[reflectx.Slice](at) = reflectx.Slice{Data: items, Len: len(texts), Cap: len(texts)}
	return true
}

// bitsOf returns the bits of the fields of struct p that key may reach.
func (p *plan) bitsOf(key string) uint64 {
	if p.literals != nil || p.wildcards != nil {
		return ^uint64(0)
	}
	if i := strings.IndexAny(key, ".["); i >= 0 {
		key = key[:i]
	}
	if n, _ := p.names.Find(key); n != nil && n.via == nil {
		return n.field.bit
	}
	return 0
}

// undoShortcuts lets the general way start afresh. It will overwrite each single
// value that was set, so only the lists need to be taken back.
func (d *decoder) undoShortcuts() {
	for ; d.taken != 0; d.taken &= d.taken - 1 {
		if f := d.plan.fields[bits.TrailingZeros64(d.taken)]; f.plan.kind == kindSlice {
			*reflectx.As[reflectx.Slice](d.dst.Field(f.offset)) = reflectx.Slice{}
		}
	}
}
