package bind

import (
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

// The methods here set the single value p at at from the query, where it begins at
// from. They return where it ends, and any reason why it was not set.

// setAny takes a value that is plain at least up to plainEnd.
func (d *queryDecoder) setAny(p *plan, at reflectx.Addr, from, plainEnd int) (end int, reason *problem) {
	if end = d.scanner.PlainEnd(plainEnd); !d.scanner.EndsPair(end) {
		return d.setEscaped(p, at, from)
	} else if end == from {
		return end, unjudged
	}
	return end, d.setPlain(p, at, from, end)
}

func (d *queryDecoder) setPlain(p *plan, at reflectx.Addr, from, end int) *problem {
	text := d.scanner.Text[from:end]
	switch {
	case p.isScalar():
		return p.parseScalar(text, at)
	case p.core.kind == kindText:
		// Each such value gets a copy of its text, and a few are likely.
		d.out.Expect = d.deferredText + min(len(d.scanner.Text)-from, 64)
	case !d.borrowed:
	case p.action == kindString:
		d.hold(at, text, end)
		return nil
	case p.core.keepsText():
		d.expect(from)
		text = d.kept(text)
	}
	return d.convert(p, text, at)
}

func (d *queryDecoder) setEscaped(p *plan, at reflectx.Addr, from int) (end int, reason *problem) {
	s := &d.scanner
	if room := d.batch.texts[d.batch.used:]; p.action == kindString || p.isScalar() {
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
			d.wait(at, n, end)
			return end, nil
		}
	}
	end = s.End(from)
	d.expect(from)
	return end, d.setPair(p, pair{value: s.Text[from:end], marks: wire.ValueCoded}, at)
}
