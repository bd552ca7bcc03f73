package bind

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

// list writes a slice or array under k, or under the names that w gives.
func (e *encoder) list(p *plan, at reflectx.Addr, k key, w *wildcard) *writeError {
	items := reflectx.Slice{Data: at, Len: p.length}
	if p.kind == kindSlice {
		items = *reflectx.As[reflectx.Slice](at)
	}
	if p.delimiter != 0 && items.Len > 0 {
		if w != nil {
			k = e.indexKey(k, 0, w)
		}
		return e.delimited(p, items, k)
	}
	// With its own key for each item, a list of lists says what its pairs would not.
	numbered := w != nil || k.bare || k.inAny || p.notation == indexedKeys || p.elem.shape != shapeSingle && p.elem.delimiter == 0
	shared := k
	if !numbered && p.notation == emptyBrackets {
		shared.text, shared.depth = append(k.text, openBracket+closeBracket...), k.depth+1
	}
	direct := !numbered && shared.depth <= e.codec.options.MaxDepth && e.codec.writesDirectly(p.elem)
	for i := range items.Len {
		itemKey, item := shared, p.elem.Item(items.Data, i)
		if direct && (p.elem.kind != kindString || !p.elem.IsZero(item)) && e.directValue(e.appendKey(shared.text), p.elem, item) {
			continue
		}
		if numbered {
			itemKey = e.indexKey(k, i, w)
		}
		from, pairs, values := len(e.out), e.pairs, e.values
		failure := e.element(p.elem, item, itemKey)
		if failure == nil && e.values == values {
			if failure = e.checkBlankItem(p, itemKey); failure == nil && !numbered && p.clearable && items.Len == 1 {
				// Without a number, a lone blank would stand for the empty list.
				e.out, e.pairs = e.out[:from], pairs
				failure = e.element(p.elem, item, e.indexKey(k, 0, nil))
			}
		}
		if failure == nil && w != nil && !k.inAny {
			failure = e.verify(claim{w.owner, w.field, strconv.Itoa(i), true}, k, from)
		}
		if failure != nil {
			return failure.within("[" + strconv.Itoa(i) + "]")
		}
	}
	return nil
}

// checkBlankItem judges an item of list p that was written as a blank.
func (e *encoder) checkBlankItem(p *plan, k key) *writeError {
	switch item := p.elem; {
	case p.compact && !item.isRow():
		return e.fail(k, "it is blank, and compact would skip it")
	case item.shape == shapeSingle && !item.keepsBlank && !item.keepsPlace() && !k.inAny:
		return e.fail(k, "its text is empty, which a list cannot hold")
	}
	return nil
}

func (e *encoder) delimited(p *plan, items reflectx.Slice, k key) *writeError {
	failure := e.begin(k)
	for i := 0; i < items.Len && failure == nil; i++ {
		if i > 0 && p.delimiter == ',' {
			e.out = append(e.out, ',')
		} else if i > 0 {
			e.out, _ = e.appendEscaped(e.out, string(p.delimiter))
		}
		if failure = e.delimitedItem(p, p.elem.Item(items.Data, i), k, items.Len); failure != nil {
			return failure.within("[" + strconv.Itoa(i) + "]")
		} else if i > 0 {
			failure = e.count(k)
		}
	}
	e.values++
	return failure
}

func (e *encoder) delimitedItem(list *plan, at reflectx.Addr, k key, count int) *writeError {
	const vanishes = "it is blank, and a delimited list skips blanks"
	p := list.elem
	if p.kind == kindInt && p.rules == nil && e.codec.writesDirectly(p) {
		e.out = strconv.AppendInt(e.out, at.Int(p.Size), 10)
		return nil
	}
	for ; p != p.core && p.converter.format == nil; p = p.elem {
		if p.kind == kindPointer {
			at = at.Deref()
		}
		if at.IsNil() || p.kind == kindOptional && *p.presence(at) != (presence{present: true}) {
			return e.fail(k, vanishes)
		}
	}
	from := len(e.out)
	if p.isNil(at) {
		return e.fail(k, vanishes)
	} else if failure := e.text(p, at, k); failure != nil {
		return failure
	} else if len(e.out) == from {
		return e.fail(k, vanishes)
	} else if !bytes.ContainsAny(e.out[from:], "%+") {
		return nil
	}
	text, _ := e.codec.syntax.Bytes(new(wire.Buffer), string(e.out[from:]))
	// Beside a plain comma, an escaped one is data.
	commaIsData := list.delimiter == ',' && (list.rawComma || count > 1)
	if strings.IndexByte(text, list.delimiter) >= 0 && !commaIsData {
		return e.fail(k, "it holds the list's delimiter, so it would split")
	} else if strings.TrimSpace(text) != text {
		return e.fail(k, "it has white space around it, which a delimited list trims")
	}
	return nil
}
