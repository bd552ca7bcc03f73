package bind

import (
	"strings"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// readQuery reads the pairs from start on.
func (d *decoder) readQuery(start int) {
	query := d.scanner.Query
	// Some fast paths look ahead, so a flood of pairs, even of empty ones, is not for them.
	quick := d.scanner.IsUsual() && (len(query)/2 < d.pairsLeft || strings.Count(query, "&")/2 < d.pairsLeft)
	switch d.start = start; {
	case quick && d.plan.firstKey != nil:
		d.allPairs = d.pairsLeft
		d.readUsual(d.plan.firstKey, start, nil)
	case !quick || !d.plan.isRun || !d.takeRootMap(start):
		d.readGenerally(start)
	}
}

// readUsual is the hot loop. It sets the usual single values and list items
// itself, and hands each other pair on. k is the key that it expects at offset.
func (d *decoder) readUsual(k *spelling, offset int, b *batch) {
	s := &d.scanner
	for offset < len(s.Query) && d.pairsLeft > 0 {
		// Most clients send the fields in their order, so the next one is worth a guess.
		if w := s.Window(offset); !w.Begins(&k.Key) || !k.IsShort() && !s.GoesOn(&k.Key, offset) {
			if d.drops && !d.plan.initials.Allow(w[0], w[1]) {
				offset = d.dropPair(offset)
				continue
			}
			found := d.plan.keys.At(s, offset)
			if found == nil {
				offset = d.readUnspelled(offset)
				continue
			}
			k = found
		}

		var at reflectx.Addr
		if k.shortcut == singleShortcut && d.claimed&k.bit == 0 {
			d.take(&k.slot)
			at = d.dst.Field(k.offset)
		} else if k.shortcut == listShortcut && d.taken&k.bit != 0 {
			list := reflectx.As[reflectx.Slice](k.in(d.dst))
			if list.Len == list.Cap {
				k.plan.Value(k.in(d.dst)).Grow(1)
			}
			at = k.value.Item(list.Data, list.Len)
			list.Len++
		} else if at = d.open(k, offset); at.IsNil() {
			offset, k = d.readSpelled(k, offset), k.next
			continue
		}

		p, from := k.value, offset+k.Len
		value := s.Window(from)
		if p.span != 0 {
			if n := scalar.CountDigits(value.Word(0)); n > 0 && value.At(n) == '&' {
				if number := scalar.Digits(value.Word(0), n); p.spans(number) {
					at.SetBits(p.Size, number)
					offset, k = from+n+1, k.next
					d.pairsLeft--
					continue
				}
			}
		}
		n := value.Plain()
		end := from + n
		if value.At(n) != '&' || d.borrowed && k.retains {
			if n == wire.MaxPlain {
				end = s.PlainEnd(end)
			}
			if !s.EndsPair(end) || d.borrowed && k.retains {
				if b == nil {
					d.readWithBatch(k, offset, end)
					return
				}
				offset, k = d.postpone(b, k, offset, end), k.next
				continue
			}
		}
		text := s.Query[from:end]
		if text == "" {
			offset, k = d.readOddValue(k, offset), k.next
			continue
		} else if p.action == kindString {
			*reflectx.As[string](at) = text
		} else if problem := d.convert(p, text, at); problem != nil {
			offset, k = d.readBadValue(k, offset, text, end, problem), k.next
			continue
		}
		offset, k = end+1, k.next
		d.pairsLeft--
	}
	if offset < len(s.Query) {
		d.readGenerally(offset)
	}
}

// readGenerally reads the pairs from offset on with no shortcuts.
func (d *decoder) readGenerally(offset int) {
	for offset < len(d.scanner.Query) && d.stop == nil {
		offset = d.readPair(offset)
	}
}

// readPair gives the general way any pair. Like the other read methods, it
// returns the offset of the next, or of the end if the input is refused.
func (d *decoder) readPair(offset int) (next int) {
	d.own()
	key, value, end, marks := d.scanner.Cut(offset)
	if end > offset && d.countPairs(1) {
		d.out.Expect = d.deferredText + len(d.scanner.Query) - offset
		d.add(key, pair{value, int32(offset), marks})
	}
	if d.stop != nil {
		return len(d.scanner.Query)
	}
	return end + 1
}
