package bind

import (
	"encoding"
	"encoding/json"
	"fmt"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
)

// convert sets the single value at at from a text that is not blank. If it
// returns a problem, the value is as it was.
func (d *decoder) convert(p *plan, text string, at reflectx.Addr) *problem {
	return d.parse(p, p.action, text, at)
}

// spans reports whether n, read from digits alone, is an integer of p that needs no other check.
func (p *plan) spans(n uint64) bool { return n-p.least < p.span }

// convertGuarded parses into a zero value, and keeps it only if all goes well.
func (d *decoder) convertGuarded(p *plan, text string, at reflectx.Addr) *problem {
	if p.span != 0 {
		if n := scalar.Short(text); p.spans(n) {
			at.SetBits(p.Size, n)
			return nil
		}
	}
	target := at
	if !p.IsZero(at) {
		target = p.New()
	}
	problem := d.parse(p, p.kind, text, target)
	if problem == nil && p.rules != nil {
		problem = p.check(target)
	}
	if problem != nil {
		p.Clear(target)
	} else if target != at {
		p.Copy(at, target)
	}
	return problem
}

func (d *decoder) parse(p *plan, action kind, text string, at reflectx.Addr) *problem {
	switch {
	case action == kindString:
		*reflectx.As[string](at) = text
	case action <= kindTime:
		return p.parseScalar(text, at)
	case action == kindGuarded:
		return d.convertGuarded(p, text, at)
	case action == kindPointer:
		target := d.slab.New(&p.elem.Type)
		if problem := d.convert(p.elem, text, target); problem != nil {
			return problem
		}
		at.PointTo(target)
	default:
		return d.parseOther(p, text, at)
	}
	return nil
}

// parseScalar reads a number, bool or time. It keeps nothing of text, which can thus stay on a stack.
func (p *plan) parseScalar(text string, at reflectx.Addr) *problem {
	switch p.kind {
	case kindBool:
		b, ok := scalar.Bool(text)
		if !ok {
			return notBool
		}
		*reflectx.As[bool](at) = b
	case kindFloat:
		f, err := scalar.Float(text, int(8*p.Size))
		if err != nil {
			return p.refusedNumber(err, notNumber)
		} else if p.Size == 4 {
			*reflectx.As[float32](at) = float32(f)
		} else {
			*reflectx.As[float64](at) = f
		}
	case kindTime:
		return p.parseTime(text, at)
	default:
		n := scalar.Short(text)
		if !p.spans(n) {
			return p.parseInteger(text, at)
		}
		at.SetBits(p.Size, n)
	}
	return nil
}

func (p *plan) parseInteger(text string, at reflectx.Addr) *problem {
	unused := 64 - 8*p.Size
	var bits uint64
	var fits bool
	var err error
	if p.kind == kindInt {
		var n int64
		n, err = scalar.Int(text)
		bits, fits = uint64(n), n<<unused>>unused == n
	} else {
		bits, err = scalar.Uint(text)
		fits = bits<<unused>>unused == bits
	}
	if err != nil {
		return p.refusedNumber(err, notWhole)
	} else if !fits {
		return p.overflow()
	}
	at.SetBits(p.Size, bits)
	return nil
}

func (p *plan) refusedNumber(err error, malformed *problem) *problem {
	if err == strconv.ErrRange {
		return p.overflow()
	}
	return malformed
}

// parseOther keeps the rarer kinds out of the stack frame of parse.
func (d *decoder) parseOther(p *plan, text string, at reflectx.Addr) *problem {
	switch p.kind {
	case kindOptional:
		if problem := d.convert(p.elem, text, at); problem != nil {
			return problem
		}
		*p.presence(at) = presence{present: true}
	case kindText, kindConverter, kindJSON:
		return d.parseCustom(p, text, at)
	case kindDuration:
		duration, err := scalar.Duration(text, p.unit)
		if err != nil {
			return p.refusedNumber(err, notDuration)
		}
		*reflectx.As[time.Duration](at) = duration
	case kindBytes:
		*reflectx.As[[]byte](at) = []byte(text)
	case kindByteArray:
		if len(text) != int(p.Size) {
			return &problem{code: CodeInvalid, message: fmt.Sprintf("must be exactly %d bytes long", p.Size)}
		}
		copy(at.Bytes(len(text)), text)
	case kindURL:
		u, err := url.Parse(text)
		if err != nil {
			return refusedBy(err, "must be a URL")
		}
		*reflectx.As[url.URL](at) = *u
	case kindFile:
		_, file := reflectx.Unbox(d.parts[scalar.Short(text)].File)
		at.PointTo(file)
	}
	return nil
}

func (p *plan) parseTime(text string, at reflectx.Addr) *problem {
	t, err := p.times.Parse(text)
	if err != nil {
		return p.refusedNumber(err, &problem{code: CodeInvalid, message: err.Error()})
	}
	*reflectx.As[time.Time](at) = t
	return nil
}

func (d *decoder) parseCustom(p *plan, text string, at reflectx.Addr) *problem {
	var err error
	message := "is not valid"
	switch p.kind {
	case kindText:
		// The method may keep or change its bytes, so it gets a copy.
		err = p.Pointer(at).(encoding.TextUnmarshaler).UnmarshalText(d.out.Copy(text))
	case kindJSON:
		err, message = json.Unmarshal([]byte(text), p.Pointer(at)), "must be a JSON document of the expected form"
	default:
		err = p.converter.parse(text, at)
	}
	if err != nil {
		return refusedBy(err, message)
	}
	return nil
}

// isBlank reports whether text holds nothing for the single value p.
func (p *plan) isBlank(text string) bool {
	return text == "" || p.trims && text[0]-'!' > '~'-'!' && strings.TrimSpace(text) == ""
}

// setBlank handles a blank for the single value at at.
func setBlank(p *plan, at reflectx.Addr) outcome {
	switch {
	case p.kind == kindOptional:
		p.Clear(at)
		*p.presence(at) = presence{present: true, empty: true}
		return setBlank(p.elem, at)
	case p.kind == kindPointer && p.core.keepsBlank:
		return setBlank(p.elem, p.newTarget(at))
	case p.Reflect.Kind() == reflect.Pointer:
		at.PointTo(reflectx.Addr{})
		return noValue
	case !p.keepsBlank:
		return noValue
	case p.kind == kindString:
		*reflectx.As[string](at) = ""
	default:
		*reflectx.As[[]byte](at) = []byte{}
	}
	return emptyValue
}
