package bind

import (
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// A filling is a struct that shortcuts write to: the destination, or a row.
type filling struct {
	dst      reflectx.Addr
	keys     *wire.Dictionary[spelling]
	expected *spelling // the next key; or, where fill has halted, the one there

	claimed uint64 // the slots that some pair has named
	taken   uint64 // a shortcut has dealt with them
	blank   uint64 // and found no value
}

// Besides a bad value, these halt fill.
var (
	unspelled = new(problem) // the key is no usual spelling
	unopened  = new(problem) // its slot cannot take the pair, and is as it was
	unjudged  = new(problem) // the value is blank or no text, which only the general way can judge
)

// fill is the hot loop. From offset on, it sets the single values and list items
// whose keys are usual. It returns the offset of the first pair that it does not
// take, and why. There is no reason at the end of the query, or of a row.
//
// It is one long function because each call in it would cost a tenth of a pair's time.
func (d *queryDecoder) fill(offset int) (halt int, why *problem) {
	s, k := &d.scanner, d.expected
	for ; offset < len(s.Text); k = k.next {
		from := offset
		if d.row.Len != 0 {
			if w := s.Window(offset); !w.Begins(&d.row) || !w.Ends(&d.row) {
				break
			}
			from += d.row.Len - 1
		}
		// Most clients send the fields in their order, so the next one is worth a guess.
		key := s.Window(from)
		if !key.Begins(&k.Key) {
			found := d.keys.Like(key)
			if found == nil {
				d.expected = k
				return offset, unspelled
			}
			k = found
		}
		if !k.IsShort() && (!key.Ends(&k.Key) || k.Len > len(key)) {
			if k = d.lookUp(k, from); k == nil {
				return offset, unspelled
			}
		}
		from += k.Len

		var at reflectx.Addr
		if k.direct&^d.claimed != 0 {
			d.take(&k.slot)
			at = d.dst.Field(k.offset)
		} else if k.listed&d.taken != 0 {
			list := reflectx.As[reflectx.Slice](k.in(d.dst))
			if k.value.span != 0 {
				if next := d.takeNumbers(k, list, offset); next > offset {
					offset = next
					continue
				}
			}
			if list.Len == list.Cap && !d.growList(k, list, offset) {
				d.expected = k
				return offset, unopened
			}
			at = k.value.Item(list.Data, list.Len)
			list.Len++
		} else if at = d.open(k, offset, from); at.IsNil() {
			d.expected = k
			return offset, unopened
		}

		p, value := k.value, s.Window(from)
		n := value.Plain()
		end := from + n
		var reason *problem
		switch {
		case value.At(n) != '&' && n < wire.MaxPlain:
			end, reason = d.setEscaped(p, at, from)
		case value.At(n) != '&':
			end, reason = d.setAny(p, at, from, end)
		case n == 0:
			reason = d.takeBlank(k, at)
		case p.action == kindString && !d.borrowed:
			*reflectx.As[string](at) = s.Text[from:end]
		case p.action == kindString:
			d.holdShort(at, value, n, end)
		case p.span != 0 && n <= 8:
			if number := scalar.Digits(value.Word(0), n); p.spans(number) {
				at.SetBits(p.Size, number)
			} else {
				reason = d.setPlain(p, at, from, end)
			}
		case p.action == kindFloat && p.Size == 8 && n <= 8:
			if f, ok := scalar.WordFloat(value.Word(0), n); ok {
				*reflectx.As[float64](at) = f
			} else {
				reason = d.setPlain(p, at, from, end)
			}
		case p.isScalar():
			reason = p.parseScalar(s.Text[from:end], at)
		default:
			reason = d.setPlain(p, at, from, end)
		}
		if reason != nil {
			d.expected = k
			return offset, reason
		}
		offset, d.pairsLeft = end+1, d.pairsLeft-1
	}
	d.expected = k
	return offset, nil
}

// lookUp returns the spelling at offset i, given one that begins like it.
func (d *queryDecoder) lookUp(like *spelling, i int) *spelling {
	if d.expected = like; d.scanner.Has(&like.Key, i) {
		return like
	}
	return d.keys.At(&d.scanner, i)
}
