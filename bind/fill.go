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
	unjudged  = new(problem) // the value is blank, which only the general way can judge
)

// fill is the hot loop. From offset on, it sets the single values and list items of f
// whose keys are usual. It returns the offset of the first pair that it does not
// take, and why. In a row, the keys must begin with row, whose last byte is the
// first of their spelling. There is no reason at the end of a row or of the query.
func (d *decoder) fill(f *filling, b *batch, row *wire.Key, offset int) (halt int, reason *problem) {
	s, k := &d.scanner, f.expected
	for ; offset < len(s.Text); k = k.next {
		from, key := offset, s.Window(offset)
		if row != nil {
			if !key.Begins(row) || !row.IsShort() && !s.GoesOn(row, offset) {
				break
			}
			from += row.Len - 1
			key = s.Window(from)
		}
		// Most clients send the fields in their order, so the next one is worth a guess.
		if !key.Begins(&k.Key) || !k.IsShort() && !s.GoesOn(&k.Key, from) {
			f.expected = k
			if k = f.keys.Likeliest(key); k == nil {
				return offset, unspelled
			} else if !key.Begins(&k.Key) || !k.IsShort() && !s.GoesOn(&k.Key, from) {
				if k = f.keys.At(s, from); k == nil {
					return offset, unspelled
				}
			}
		}
		from += k.Len

		var at reflectx.Addr
		if k.isDirect && f.claimed&k.bit == 0 {
			f.take(&k.slot)
			at = f.dst.Field(k.offset)
		} else if k.shortcut == listShortcut && f.taken&k.bit != 0 {
			list := reflectx.As[reflectx.Slice](k.in(f.dst))
			if list.Len == list.Cap {
				d.growList(b, k, list, offset)
			}
			at = k.value.Item(list.Data, list.Len)
			list.Len++
		} else if at = d.open(f, k, offset, from); at.IsNil() {
			f.expected = k
			return offset, unopened
		}

		p, value := k.value, s.Window(from)
		if p.span != 0 {
			if n := scalar.CountDigits(value.Word(0)); n > 0 && value.At(n) == '&' {
				if number := scalar.Digits(value.Word(0), n); p.spans(number) {
					at.SetBits(p.Size, number)
					offset = from + n + 1
					d.pairsLeft--
					continue
				}
			}
		}
		n := value.Plain()
		end := from + n
		switch {
		case value.At(n) != '&' || n == 0:
			end, reason = d.setOdd(f, b, k, at, from, end)
		case p.action == kindString && !d.borrowed:
			*reflectx.As[string](at) = s.Text[from:end]
		case p.action == kindString:
			d.hold(b, at, s.Text[from:end], end)
		case p.isScalar():
			reason = p.parseScalar(s.Text[from:end], at)
		default:
			reason = d.setPlain(b, p, at, from, end)
		}
		if reason != nil {
			f.expected = k
			return offset, reason
		}
		offset = end + 1
		d.pairsLeft--
	}
	f.expected = k
	return offset, nil
}

// setOdd is the part of fill for a value that is blank, long or escaped. It
// begins at from and is plain up to plainEnd.
func (d *decoder) setOdd(f *filling, b *batch, k *spelling, at reflectx.Addr, from, plainEnd int) (end int, reason *problem) {
	s, p := &d.scanner, k.value
	if end = plainEnd; end-from == wire.MaxPlain {
		end = s.PlainEnd(end)
	}
	switch {
	case !s.EndsPair(end):
		return d.setEscaped(b, p, at, from)
	case end > from:
		return end, d.setPlain(b, p, at, from, end)
	case k.shortcut == listShortcut || !p.ignoresBlank(at):
		return end, unjudged
	}
	f.blank |= k.bit
	return end, nil
}

func (d *decoder) setPlain(b *batch, p *plan, at reflectx.Addr, from, end int) *problem {
	text := d.scanner.Text[from:end]
	switch {
	case !d.borrowed:
	case p.action == kindString:
		d.hold(b, at, text, end)
		return nil
	case p.core.keepsText():
		d.expect(from)
		text = d.kept(text)
	}
	return d.convert(p, text, at)
}

func (d *decoder) setEscaped(b *batch, p *plan, at reflectx.Addr, from int) (end int, reason *problem) {
	s := &d.scanner
	if room := b.texts[b.used:]; p.action == kindString || p.isScalar() {
		n, end := d.syntax.UsualText(room, s, from)
		switch text := wire.View(room[:n]); {
		case n == 0:
		case p.action != kindString:
			if p.parseScalar(text, at) == nil {
				return end, nil
			}
		case n == end-from && !d.borrowed && text == s.Text[from:end]:
			*reflectx.As[string](at) = s.Text[from:end]
			return end, nil
		default:
			d.wait(b, at, n, end)
			return end, nil
		}
	}
	end = s.End(from)
	d.expect(from)
	return end, d.setFresh(p, pair{value: s.Text[from:end], marks: wire.ValueCoded}, at)
}
