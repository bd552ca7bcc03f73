package bind

import (
	"encoding"
	"encoding/json"
	"errors"
	"net/url"
	"strconv"
	"time"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
)

// appendText appends the text of a single value, not yet escaped.
func (p *plan) appendText(dst []byte, at reflectx.Addr) ([]byte, error) {
	if !p.hasOwnText {
		return p.appendPlain(dst, p.kind, at)
	}
	if p.converter.format != nil {
		return append(dst, p.converter.format(at)...), nil
	}
	from := len(dst)
	var text []byte
	var err error
	switch v := p.Pointer(at); {
	case p.kind == kindJSON:
		text, err = json.Marshal(v)
	case !p.marshals:
		k, _ := plainKind(p.Reflect)
		dst, err = p.appendPlain(dst, k, at)
	case p.appends:
		dst, err = v.(encoding.TextAppender).AppendText(dst)
	default:
		text, err = v.(encoding.TextMarshaler).MarshalText()
	}
	dst = append(dst, text...)
	if err == nil && (p.kind == kindConverter || p.kind == kindText && !p.marshals) {
		err = p.checkReadsBack(string(dst[from:]), at)
	}
	return dst, err
}

// checkReadsBack tests a text whose writer and reader were not made as a pair.
func (p *plan) checkReadsBack(text string, at reflectx.Addr) error {
	back := p.New()
	if text != "" && new(decoder).parse(p, p.kind, text, back) != nil || !p.marshals && !p.equal(back, at) {
		return errors.New("its text would not read back as the same value; give the type MarshalText, or pass a FormatFunc")
	}
	return nil
}

func (p *plan) appendPlain(dst []byte, k kind, at reflectx.Addr) ([]byte, error) {
	switch k {
	case kindInt:
		return strconv.AppendInt(dst, at.Int(p.Size), 10), nil
	case kindUint:
		return strconv.AppendUint(dst, at.Uint(p.Size), 10), nil
	case kindBool:
		if p.asNumber {
			return strconv.AppendUint(dst, at.Uint(1), 10), nil
		}
		return strconv.AppendBool(dst, *reflectx.As[bool](at)), nil
	case kindFloat:
		return scalar.AppendFloat(dst, p.float(at), int(8*p.Size))
	case kindTime:
		return p.times.Append(dst, *reflectx.As[time.Time](at))
	case kindDuration:
		return appendDuration(dst, *reflectx.As[time.Duration](at), p.unit), nil
	case kindBytes:
		return append(dst, *reflectx.As[[]byte](at)...), nil
	case kindByteArray:
		return append(dst, at.Bytes(int(p.Size))...), nil
	case kindURL:
		return appendURL(dst, reflectx.As[url.URL](at))
	}
	return append(dst, *reflectx.As[string](at)...), nil
}

// appendDuration writes a bare number if the tag has a unit that fits.
func appendDuration(dst []byte, d, unit time.Duration) []byte {
	if unit != 0 && d%unit == 0 {
		return strconv.AppendInt(dst, int64(d/unit), 10)
	}
	return append(dst, d.String()...)
}

func appendURL(dst []byte, u *url.URL) ([]byte, error) {
	text := u.String()
	if _, err := url.Parse(text); err != nil {
		return nil, errors.New("url.Parse would refuse its text")
	}
	return append(dst, text...), nil
}
