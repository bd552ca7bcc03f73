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

// UnmarshalValues binds values as if they were sent in the order of their keys.
func (c *Codec) UnmarshalValues(values url.Values, dst any) error {
	d := decoder{values: values, unordered: true}
	if err := d.begin(c, &c.verbatim, 0, dst); err != nil {
		return err
	}
	d.readValues()
	return d.finish()
}
