package bind

import (
	"bytes"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/encoding"

	"github.com/qs/qs/internal/names"
	"github.com/qs/qs/internal/wire"
)

// Unmarshal binds a query.
func (c *Codec) Unmarshal(query string, dst any) error {
	return c.unmarshalFrom(query, wire.Start(query), len(query), dst)
}

// unmarshalFrom binds the pairs from start on. size is what counts towards MaxBytes.
func (c *Codec) unmarshalFrom(query string, start, size int, dst any) error {
	var d decoder
	if err := d.begin(c, &c.syntax, size, dst); err != nil {
		return err
	}
	c.syntax.Scan(&d.scanner, query)
	d.readQuery(start)
	return d.finish()
}

// UnmarshalBytes binds a copy of query.
func (c *Codec) UnmarshalBytes(query []byte, dst any) error {
	if len(query) > c.options.MaxBytes {
		return c.unmarshalFrom("", 0, len(query), dst)
	}
	return c.Unmarshal(string(query), dst)
}

const byteOrderMark = "\uFEFF"

// UnmarshalReader binds all that r holds, less what an editor adds to a file.
func (c *Codec) UnmarshalReader(r io.Reader, dst any) error {
	if err := c.Check(dst); err != nil {
		return err
	}
	text, err := ReadString(r, c.options.MaxBytes+len(byteOrderMark+"\r\n")+1)
	if err != nil {
		return fmt.Errorf("qs: reading the query: %w", err)
	}
	text = strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
	query := strings.TrimPrefix(text, byteOrderMark)
	return c.unmarshalFrom(text, len(text)-len(query)+wire.Start(query), len(query), dst)
}

// A reader is pooled so that a short input costs one allocation, of its own size.
type reader struct {
	source io.LimitedReader
	buffer bytes.Buffer
}

var readers = sync.Pool{New: func() any { return new(reader) }}

// keptBufferBytes is the largest buffer that a pool keeps.
const keptBufferBytes = 256 << 10

// ReadString reads r to its end, or until it has limit bytes.
func ReadString(r io.Reader, limit int) (string, error) {
	pooled := readers.Get().(*reader)
	pooled.source = io.LimitedReader{R: r, N: int64(limit)}
	_, err := pooled.buffer.ReadFrom(&pooled.source)
	text := pooled.buffer.String()
	if pooled.buffer.Cap() <= keptBufferBytes {
		clear(pooled.buffer.Bytes())
		pooled.buffer.Reset()
		pooled.source.R = nil
		readers.Put(pooled)
	}
	return text, err
}

// UnmarshalRequest binds the query or body of a request, where '?' is data.
// A charset that is not nil replaces that of the options.
func (c *Codec) UnmarshalRequest(query string, charset encoding.Encoding, dst any) error {
	syntax := c.syntax.WithCharset(charset)
	d := decoder{source: fromRequest}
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
	d.readParts(parts)
	return d.finish()
}

func (d *decoder) readParts(parts []Part) {
	d.parts = parts
	for i := 0; i < len(parts) && d.stop == nil; i++ {
		part := &parts[i]
		p := d.verbatimPair(part.Value, i)
		if part.File != nil {
			p.value, p.marks = strconv.Itoa(i), fileMark
		} else if !d.countPairs(1) {
			return
		} else if part.Charset != nil {
			p.marks = wire.ValueCoded
		}
		if d.syntax.Coded(part.Key) {
			p.marks |= wire.KeyCoded
		}
		d.add(part.Key, p)
	}
}

func (d *decoder) verbatimPair(value string, pos int) pair {
	if d.syntax.Coded(value) {
		return pair{value, int32(pos), wire.ValueCoded}
	}
	return pair{value: value, pos: int32(pos)}
}

// UnmarshalValues binds values as if they were sent in the order of their keys.
func (c *Codec) UnmarshalValues(values url.Values, dst any) error {
	d := decoder{values: values, unordered: true}
	if err := d.begin(c, &c.verbatim, 0, dst); err != nil {
		return err
	}
	d.readValues()
	return d.finish()
}

// Values yields the values of key in a request's query, in any letter case.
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
