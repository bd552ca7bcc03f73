package qs

import (
	"io"
	"net/url"

	"github.com/qs/qs/bind"
)

var standard = New(Options{})

// Unmarshal binds query to dst, a pointer to a struct, a map or an any. One
// leading '?' is dropped. Bad input gives [Errors], and every good value is still
// set. A mistake in dst's type or tags gives a [*DefinitionError].
//
// Strings in dst may share memory with query.
func Unmarshal(query string, dst any) error { return standard.Unmarshal(query, dst) }

// UnmarshalBytes is [Unmarshal] for bytes. It keeps no reference to query, so
// the caller may reuse its buffer.
func UnmarshalBytes(query []byte, dst any) error { return standard.UnmarshalBytes(query, dst) }

// UnmarshalReader is [Unmarshal] for all that r holds, less the byte order mark
// and final line end that editors add. It stops reading just past MaxBytes. If
// r fails, nothing is bound, and the error wraps r's.
func UnmarshalReader(r io.Reader, dst any) error { return standard.UnmarshalReader(r, dst) }

// UnmarshalValues binds values that are already parsed, in the order of their
// keys. Prefer [Unmarshal] where the query is at hand: url.Values has lost the
// order of its pairs, which rows without labels need, and cannot tell "flag"
// from "flag=" (see the flag option).
func UnmarshalValues(values url.Values, dst any) error { return standard.UnmarshalValues(values, dst) }

// UnmarshalURL binds a configuration URL: its query as [Unmarshal] does, and its
// other parts to the fields that have the option from=. A '+' is a plus, a stray
// '%' is an error, and so is an unknown key. No error holds any part of the URL.
// See "Configuration URLs" in the package comment.
func UnmarshalURL(rawURL string, dst any) error { return standard.UnmarshalURL(rawURL, dst) }

// Decode returns query as a new T. With an error, T holds the good values.
func Decode[T any](query string) (T, error) {
	var v T
	err := standard.Unmarshal(query, &v)
	return v, err
}

// Marshal returns src, a struct, a map or a pointer to one, as a query that
// [Unmarshal] reads back. See "Marshal" in the package comment.
func Marshal(src any) (string, error) { return standard.Marshal(src) }

// Append appends to buf what [Marshal] returns, with no separator before it.
// With an error, it returns buf as it was.
func Append(buf []byte, src any) ([]byte, error) { return standard.Append(buf, src) }

// Codec is a set of [Options]. It is immutable and safe for concurrent use. It
// compiles each type once, so make one with [New] and keep it.
type Codec struct{ binder *bind.Codec }

// New returns a Codec for o. If o has a mistake, every call returns a [*DefinitionError].
func New(o Options) *Codec { return &Codec{bind.New(bind.Options(o), nil)} }

// Unmarshal is [Unmarshal] with c's options.
func (c *Codec) Unmarshal(query string, dst any) error { return c.binder.Unmarshal(query, dst) }

// UnmarshalBytes is [UnmarshalBytes] with c's options.
func (c *Codec) UnmarshalBytes(query []byte, dst any) error {
	return c.binder.UnmarshalBytes(query, dst)
}

// UnmarshalReader is [UnmarshalReader] with c's options.
func (c *Codec) UnmarshalReader(r io.Reader, dst any) error { return c.binder.UnmarshalReader(r, dst) }

// UnmarshalValues is [UnmarshalValues] with c's options.
func (c *Codec) UnmarshalValues(values url.Values, dst any) error {
	return c.binder.UnmarshalValues(values, dst)
}

// UnmarshalURL is [UnmarshalURL] with c's options.
func (c *Codec) UnmarshalURL(rawURL string, dst any) error { return c.binder.UnmarshalURL(rawURL, dst) }

// Marshal is [Marshal] with c's options.
func (c *Codec) Marshal(src any) (string, error) { return c.binder.Marshal(src) }

// Append is [Append] with c's options.
func (c *Codec) Append(buf []byte, src any) ([]byte, error) { return c.binder.Append(buf, src) }
