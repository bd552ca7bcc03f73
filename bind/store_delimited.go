package bind

import (
	"strings"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

// storeDelimited stores a list whose pairs each hold any number of items. The
// pairs are the children of n, or in a list of lists, the one child.
func (d *decoder) storeDelimited(p *plan, n *node, at reflectx.Addr) outcome {
	count, result := 0, stored
	for item := n.first; item != nil; item = item.next {
		if item != n.first && d.codec.options.Repeats == RejectRepeats && (item.op == opAppend || item.label == n.first.label) {
			d.fail(item, sentTwice)
			item.value, item.marks = "", 0
		}
		if problem := d.prepareSplit(p, &item.pair); problem != nil {
			d.fail(item, problem)
			item.value, result = "", refused
		}
		more := strings.Count(item.value, string(p.delimiter))
		if count += 1 + more; !d.countPairs(more) {
			return refused
		}
	}
	w := newListWriter(p, at, count)
	for item := n.first; item != nil; item = item.next {
		var problem *problem
		if p.kind == kindArray && item.value != "" {
			problem = w.seek(item)
		}
		if problem == nil {
			problem = d.appendItems(&w, item.pair)
		}
		if item.place = int32(w.length); problem != nil {
			d.fail(item, problem)
			result = refused
		}
	}
	if result == refused {
		return refused
	}
	if w.commit(at); w.length == 0 {
		return emptyValue
	}
	return stored
}

// prepareSplit decodes v, unless it is to be split first: beside a plain comma,
// an escaped one is data.
func (d *decoder) prepareSplit(list *plan, v *pair) *problem {
	if v.marks&wire.ValueCoded == 0 || list.delimiter == ',' && (list.rawComma || strings.Contains(v.value, ",")) {
		return nil
	}
	text, fault := d.decodeValue(list.elem.core, *v)
	if fault != nil {
		return badSyntax(fault, true)
	}
	v.value, v.marks = text, 0
	return nil
}

// appendItems writes the items of one prepared pair, up to the first bad one.
func (d *decoder) appendItems(w *listWriter, v pair) *problem {
	item, delimiter := w.plan.elem, w.plan.delimiter
	var items wire.Words
	items.Read(v.value, delimiter)
	for start := 0; start < len(v.value); {
		if item.span != 0 {
			list := reflectx.Slice{Data: w.items, Len: w.length, Cap: w.room}
			start = item.appendNumbers(&list, &items, start, &wire.EmptyKey, delimiter)
			if w.length = list.Len; start >= len(v.value) {
				break
			}
		}
		end := items.Index(start, delimiter)
		if problem := d.appendItem(w, pair{v.value[start:end], v.pos, v.marks}, start); problem != nil {
			return problem
		}
		start = end + 1
	}
	return nil
}

// appendItem writes an item that begins at offset in its pair's value, unless it is blank.
func (d *decoder) appendItem(w *listWriter, v pair, offset int) *problem {
	text := v.value
	if v.marks&wire.ValueCoded != 0 {
		var fault *wire.Fault
		if text, fault = d.decodeValue(w.plan.elem.core, v); fault != nil {
			fault.Offset += offset
			return badSyntax(fault, true)
		}
	}
	if text = strings.TrimSpace(text); text == "" {
		return nil
	} else if w.length == w.room {
		return w.full()
	}
	problem := d.convert(w.plan.elem, text, w.next())
	if problem == nil {
		w.length++
	}
	return problem
}
