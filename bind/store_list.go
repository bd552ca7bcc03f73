package bind

import (
	"fmt"
	"reflect"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// A listWriter fills new memory for a slice or array, and then puts it in place.
type listWriter struct {
	plan   *plan
	items  reflectx.Addr
	length int // the place of the next item
	room   int
}

// newListWriter makes room for a slice of up to count items, or for an array.
func newListWriter(p *plan, at reflectx.Addr, count int) listWriter {
	if p.kind == kindArray {
		return listWriter{plan: p, items: p.New(), room: p.length}
	}
	return listWriter{plan: p, items: p.NewItems(&p.elem.Type, at, count), room: count}
}

func (w *listWriter) next() reflectx.Addr { return w.plan.elem.Item(w.items, w.length) }

func (w *listWriter) commit(at reflectx.Addr) {
	if w.plan.kind == kindArray {
		w.plan.Copy(at, w.items)
	} else {
		at.SetItems(w.items, w.length)
	}
}

// seek moves to an array's place for item.
func (w *listWriter) seek(item *node) *problem {
	if item.op == opIndex || item.op == opPiece {
		index := scalar.Short(item.label)
		if index >= uint64(w.room) {
			return w.full()
		} else if int(index) < w.length {
			return sentTwice
		}
		w.length = int(index)
	}
	if w.length == w.room {
		return w.full()
	}
	return nil
}

func (w *listWriter) full() *problem {
	return &problem{code: CodeRange, message: fmt.Sprintf("is past the end of a list of %d items", w.room)}
}

func (d *decoder) storeList(p *plan, n *node, at reflectx.Addr) outcome {
	d.tree.sortChildren(n)
	if n.hasLostOrder() {
		return refused
	}
	switch n.flags |= placed; {
	case p.delimiter != 0:
		return d.storeDelimited(p, n, at)
	case p.clearable && isLoneBlank(p, n):
		n.first = nil
	}
	w := newListWriter(p, at, int(n.count))
	var counts [refused + 1]int
	for item := n.first; item != nil; item = item.next {
		var problem *problem
		if p.kind == kindArray {
			problem = w.seek(item)
		}
		if item.place = int32(w.length); problem != nil {
			d.fail(item, problem)
			counts[refused]++
			continue
		}
		item.outcome = d.store(p.elem, item, w.next())
		counts[item.outcome]++
		if p.compact && item.outcome <= emptyValue {
			p.elem.Clear(w.next())
		} else {
			w.length++
		}
	}

	if counts[noValue] > 0 && !p.compact && !p.elem.keepsPlace() {
		if counts[noValue] == int(n.count) {
			w.length = 0
		} else {
			counts[refused] += d.failBlanks(n)
		}
	}
	if counts[refused] > 0 && p.elem.shape == shapeSingle {
		return refused
	}
	w.commit(at)
	if counts[stored]+counts[refused] > 0 {
		return stored
	} else if w.length > 0 {
		return blankItems
	}
	return emptyValue
}

// keepsPlace reports whether an item without a value can stay in its list.
func (p *plan) keepsPlace() bool {
	return p.kind == kindOptional || p.Reflect.Kind() == reflect.Pointer
}

// isLoneBlank reports whether all that list p was sent is "t=" or "t[]=".
func isLoneBlank(p *plan, n *node) bool {
	for p.shape == shapeList {
		if n.count != 1 || n.first.op.labelled() {
			return false
		}
		p, n = p.core.elem, n.first
	}
	return n.first == nil && n.value == "" && (p.core.kind != kindBool || n.marks&wire.Bare == 0 && !p.core.blankIsTrue)
}

func (d *decoder) failBlanks(list *node) (count int) {
	for item := list.first; item != nil; item = item.next {
		if item.outcome == noValue {
			d.fail(item, blankItem)
			count++
		}
	}
	return count
}
