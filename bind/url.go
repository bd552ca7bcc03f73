package bind

import (
	"slices"
	"strings"

	"github.com/qs/qs/internal/dsn"
	"github.com/qs/qs/internal/wire"
)

// UnmarshalURL binds the parts and the query of a configuration URL.
func (c *Codec) UnmarshalURL(rawURL string, dst any) error {
	var d queryDecoder
	d.source = fromURL
	if err := d.begin(c, &c.urlSyntax, len(rawURL), dst); err != nil {
		return err
	}
	if d.root.urlErr != nil {
		return d.root.urlErr
	}
	var u dsn.URL
	fault := u.Parse(rawURL)
	if fault == nil {
		d.syntax.Scan(&d.scanner, rawURL[:u.Query.End()])
		fault = d.checkUnambiguous(&u)
	}
	if fault != nil {
		d.stop = Errors{{Code: CodeSyntax, Message: "the URL " + fault.Reason, Offset: fault.Offset}}
		return d.finish()
	}
	d.out.Expect = len(rawURL)
	for i := range d.root.parts {
		d.addPart(&u, &d.root.parts[i])
	}
	d.readQuery(u.Query.Offset)
	return d.finish()
}

// checkUnambiguous refuses a URL that an unescaped password may have turned into another.
func (d *decoder) checkUnambiguous(u *dsn.URL) *wire.Fault {
	takes := func(is func(dsn.Part) bool) bool {
		return slices.ContainsFunc(d.root.parts, func(part urlPart) bool { return is(part.field.from) })
	}
	switch {
	case u.LacksSlashes() && takes(dsn.Part.InAuthority):
		return &wire.Fault{Offset: u.Scheme.Offset, Reason: "must begin with one scheme and ://"}
	case u.HasFragment && !takes(func(p dsn.Part) bool { return p == dsn.Fragment }):
		return &wire.Fault{Offset: u.Fragment.Offset - 1, Reason: "has a #, which would cut it short; " + dsn.Escapes}
	case !u.MayHoldPassword || !u.HasFragment && strings.IndexByte(d.scanner.Text[u.Path.Offset:], '@') < 0:
		return nil
	}
	for _, span := range [...]dsn.Span{u.Path, d.strayOption(u.Query), u.Fragment} {
		if i := strings.IndexByte(span.Text, '@'); i >= 0 {
			return &wire.Fault{Offset: span.Offset + i, Reason: "has an @ after its host, which may be the end of a password; " + dsn.Escapes}
		}
	}
	return nil
}

// strayOption returns the first pair with an '@' that is not in a known option's value.
func (d *decoder) strayOption(query dsn.Span) dsn.Span {
	r := &d.needTree().route
	for offset := query.Offset; offset < query.End(); {
		key, value, end, _ := d.scanner.Cut(offset)
		if strings.Contains(key, "@") || strings.Contains(value, "@") &&
			(r.resolve(d.plan, d.decodedKey(int32(offset))) != found || r.steps[0].field == nil || r.steps[0].field.key == "*") {
			return dsn.Span{Text: d.scanner.Text[offset:end], Offset: offset}
		}
		offset = end + 1
	}
	return dsn.Span{}
}

func (d *decoder) addPart(u *dsn.URL, part *urlPart) {
	from := part.field.from
	switch {
	case !from.OfHost() || u.OtherHosts.Text == "":
		d.addSpan(part, u.Get(from, &u.FirstHost))
	case part.field.plan.shape != shapeList:
		d.routeTo(part)
		d.reject(int32(u.OtherHosts.Offset), severalHosts)
	default:
		for host, rest := u.FirstHost, u.OtherHosts; d.stop == nil && d.countPairs(1); host, rest, _ = dsn.NextHost(rest) {
			if d.addSpan(part, u.Get(from, &host)); rest.Text == "" {
				return
			}
		}
	}
}

func (d *decoder) addSpan(part *urlPart, span dsn.Span) {
	if span.Text == "" {
		return
	}
	f, plain := part.field, wire.IsPlain(span.Text) && !d.syntax.Transcodes()
	if plain && part.shortcut == singleShortcut && d.convert(f.plan, span.Text, d.dst.Field(f.offset)) == nil {
		d.take(&f.slot)
		return
	}
	p := pair{pos: int32(span.Offset)}
	var fault *wire.Fault
	if f.plan.leaf().takesBytes {
		p.value, fault = d.codec.partSyntax.Bytes(&d.out, span.Text)
	} else {
		p.value, fault = d.codec.partSyntax.Text(&d.out, span.Text)
	}
	if fault == nil && part.shortcut == singleShortcut && d.takeSingle(&f.slot, f, p) {
		return
	}
	if d.routeTo(part); fault != nil {
		d.reject(p.pos, badSyntax(fault, false))
	} else {
		d.place(&d.tree.root, 0, p)
	}
}

func (d *decoder) routeTo(part *urlPart) {
	d.claimed |= part.steps[0].field.family()
	r := &d.needTree().route
	r.steps, r.firm, r.folded = append(r.steps[:0], part.steps...), 0, false
	r.arrive(part.field.plan.core)
}
