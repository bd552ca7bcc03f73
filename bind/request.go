package bind

import (
	"strconv"

	"golang.org/x/text/encoding"

	"github.com/qs/qs/internal/names"
	"github.com/qs/qs/internal/wire"
)

// UnmarshalRequest binds the query or body of a request, where '?' is data.
// A charset that is not nil replaces that of the options.
func (c *Codec) UnmarshalRequest(query string, charset encoding.Encoding, dst any) error {
	syntax := c.syntax.WithCharset(charset)
	var d queryDecoder
	d.source = fromRequest
	if err := d.begin(c, syntax, len(query), dst); err != nil {
		return err
	}
	syntax.Scan(&d.scanner, query)
	d.readQuery(0)
	return d.finish()
}

// Part is a pair that needs no unescaping.
type Part struct {
	Key, Value string
	Charset    encoding.Encoding // of the value, if it has one of its own
	File       any               // a pointer of the Codec's file type, in place of a value
}

// UnmarshalParts binds the parts of a request's form, in a charset as for
// UnmarshalRequest. If the order in which they were sent is lost, those of one
// key must be neighbours. Files count towards no limit.
func (c *Codec) UnmarshalParts(parts []Part, orderLost bool, charset encoding.Encoding, dst any) error {
	size := 0
	for i := 0; i < len(parts) && size <= c.options.MaxBytes; i++ {
		if parts[i].File == nil {
			size += len(parts[i].Key) + len(parts[i].Value)
		}
	}
	d := decoder{source: fromRequest, unordered: orderLost}
	if err := d.begin(c, c.verbatim.WithCharset(charset), size, dst); err != nil {
		return err
	}
	d.readParts(parts, 0)
	return d.finish()
}

func (d *decoder) readParts(parts []Part, first int) {
	d.parts = parts
	for i := first; i < len(parts) && d.stop == nil; i++ {
		part := &parts[i]
		p := pair{value: part.Value, pos: int32(i)}
		if part.File != nil {
			p.value, p.marks = strconv.Itoa(i), fileMark
		} else if !d.countPairs(1) {
			return
		} else if part.Charset != nil || d.syntax.Coded(part.Value) {
			p.marks = wire.ValueCoded
		}
		if d.syntax.Coded(part.Key) {
			p.marks |= wire.KeyCoded
		}
		d.add(part.Key, p)
	}
}

// Values yields the values of key, in any letter case, in a request's query.
// They are unescaped, but not transcoded.
func (c *Codec) Values(query, key string, yield func(value string) bool) {
	if len(query) > c.options.MaxBytes {
		return
	}
	syntax := &c.syntax
	var scanner wire.Scanner
	syntax.Scan(&scanner, query)
	for offset := scanner.Seek(0, key[0]); offset < len(query); {
		var buf wire.Buffer
		name, value, end, marks := scanner.Cut(offset)
		if marks&wire.KeyCoded != 0 && len(name) <= len("%00")*len(key) {
			name, _ = syntax.Bytes(&buf, name)
		}
		if names.EqualFold(name, key) {
			if value, _ = syntax.Bytes(&buf, value); !yield(value) {
				return
			}
		}
		offset = scanner.Seek(end+1, key[0])
	}
}
