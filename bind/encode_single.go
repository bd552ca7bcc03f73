package bind

import (
	"errors"
	"reflect"
	"time"
	"unicode/utf8"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

// single writes the pair of a single value, unless it is a zero that is left out.
func (e *encoder) single(p *plan, at reflectx.Addr, k key, needed bool) *writeError {
	// JSON has a text for a nil list or map, which keeps a default from replacing it.
	spellsNil := needed && p.kind == kindJSON && p.Reflect.Kind() != reflect.Pointer
	if p.kind >= kindText && p.isNil(at) && !spellsNil || !needed && p.isLeftOut(at) {
		return nil
	}
	if failure := e.begin(k); failure != nil {
		return failure
	}
	if p.blankIsTrue && p.converter.format == nil && *reflectx.As[bool](at) {
		e.out, e.values = e.out[:len(e.out)-len("=")], e.values+1
		return nil
	}
	from := len(e.out)
	failure := e.text(p, at, k)
	if len(e.out) > from {
		e.values++
	}
	return failure
}

// isNil reports whether a value that is written as one text is absent.
func (p *plan) isNil(at reflectx.Addr) bool {
	switch p.Reflect.Kind() {
	case reflect.Pointer, reflect.Interface:
		return at.Deref().IsNil()
	case reflect.Map, reflect.Slice:
		return p.kind != kindBytes && at.Deref().IsNil()
	}
	return false
}

// isLeftOut reports whether a field comes back best by not being written.
func (p *plan) isLeftOut(at reflectx.Addr) bool {
	switch {
	case p.isTime:
		return reflectx.As[time.Time](at).IsZero()
	case p.blankIsTrue:
		return !*reflectx.As[bool](at)
	case p.rules != nil:
		return p.IsZero(at) && p.check(at) != nil
	case p.action == kindGuarded && p.IsZero(at):
		// The zero of an enumeration or the like often has no text that reads back.
		text, err := p.appendText(nil, at)
		return err != nil || len(text) > 0 && p.kind != kindWriteOnly && new(decoder).convert(p, string(text), p.New()) != nil
	}
	return false
}

// text appends the escaped text of a single value.
func (e *encoder) text(p *plan, at reflectx.Addr, k key) *writeError {
	// The default is to fill an empty string, whatever the choices are.
	if p.rules != nil && (p.kind != kindString || !p.hasDefault || !p.IsZero(at)) {
		if problem := p.check(at); problem != nil {
			return e.fail(k, "it "+problem.message)
		}
	}
	var text string
	from := len(e.out)
	if p.kind == kindString && !p.hasOwnText {
		text = *reflectx.As[string](at)
	} else {
		out, err := p.appendText(e.out, at)
		if err != nil {
			return e.failWith(k, err)
		}
		if e.out = out; p.kind <= kindBool && !p.hasOwnText {
			return nil
		}
		text = wire.View(out[from:])
	}

	// Where text is the end of out, it is escaped behind itself and then moved down.
	end := len(e.out)
	out, safe := e.appendEscaped(e.out, text)
	if !safe && !p.takesBytes {
		if err := e.checkText(text); err != nil {
			return e.failWith(k, err)
		}
	}
	if e.out = out; end > from {
		e.out = append(out[:from], out[end:]...)
		clear(out[len(e.out):])
	}
	return nil
}

func (e *encoder) checkText(text string) error {
	if !utf8.ValidString(text) {
		return errors.New("it is not valid UTF-8; use a []byte for raw bytes")
	}
	if e.codec.syntax.Transcodes() && utf8.RuneCountInString(text) < len(text) {
		return errors.New("it is not ASCII; it would be written in UTF-8, but read in Syntax.Charset")
	}
	return nil
}
