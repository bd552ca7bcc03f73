package bind

import (
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// takeNumbers adds the items for k that follow each other from offset on, while they are short integers.
func (d *queryDecoder) takeNumbers(k *spelling, list *reflectx.Slice, offset int) (next int) {
	if k.Len >= 16 || d.row.Len != 0 {
		return offset
	}
	length := list.Len
	next = k.value.appendNumbers(list, &d.scanner.Words, offset, &k.Key, '&')
	d.pairsLeft -= list.Len - length
	return next
}

// appendNumbers is a fast path for the integers p from offset on that are a few digits
// alone, each between a key of under 16 bytes and a separator. It returns where the first other item begins.
func (p *plan) appendNumbers(list *reflectx.Slice, text *wire.Words, offset int, key *wire.Key, separator byte) int {
	for list.Len < list.Cap && offset < len(text.Text) {
		w := text.Window(offset)
		word := w.Word(key.Len & 15)
		n := scalar.CountDigits(word)
		if n == 0 || !w.Begins(key) || w.At(key.Len+n) != separator {
			break
		}
		number := scalar.Digits(word, n)
		if !p.spans(number) {
			break
		}
		p.Item(list.Data, list.Len).SetBits(p.Size, number)
		list.Len++
		offset += key.Len + n + 1
	}
	return offset
}
