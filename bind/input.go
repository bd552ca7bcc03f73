package bind

import (
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/qs/qs/internal/wire"
)

// Unmarshal binds a query.
func (c *Codec) Unmarshal(query string, dst any) error {
	var d queryDecoder
	return d.unmarshal(c, query, wire.Start(query), len(query), dst)
}

// UnmarshalBytes binds query, and copies what it keeps of it.
func (c *Codec) UnmarshalBytes(query []byte, dst any) error {
	var d queryDecoder
	d.borrowed = true
	text := wire.View(query)
	return d.unmarshal(c, text, wire.Start(text), len(text), dst)
}

// unmarshal binds the pairs from start on. size is what counts towards MaxBytes.
func (d *queryDecoder) unmarshal(c *Codec, query string, start, size int, dst any) error {
	if err := d.begin(c, &c.syntax, size, dst); err != nil {
		return err
	}
	c.syntax.Scan(&d.scanner, query)
	d.readQuery(start)
	return d.finish()
}

const byteOrderMark = "\uFEFF"

// UnmarshalReader binds all that r holds, less what an editor adds to a file.
func (c *Codec) UnmarshalReader(r io.Reader, dst any) error {
	if err := c.Check(dst); err != nil {
		return err
	}
	pooled := readers.Get().(*reader)
	defer pooled.release()
	text, err := pooled.read(r, c.options.MaxBytes+len(byteOrderMark+"\r\n")+1)
	if err != nil {
		return fmt.Errorf("qs: reading the query: %w", err)
	}
	text = strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
	query := strings.TrimPrefix(text, byteOrderMark)
	var d queryDecoder
	d.borrowed = true
	return d.unmarshal(c, text, len(text)-len(query)+wire.Start(query), len(query), dst)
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
