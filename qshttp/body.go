package qshttp

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/qs/qs"
	"github.com/qs/qs/bind"
	"github.com/qs/qs/internal/names"
)

var errSpent = errors.New("qshttp: the request's body was read before Form, and not parsed into PostForm or MultipartForm; " +
	"have the middleware put the body back")

func (b *Binder) bindURLEncoded(r *http.Request, charset encoding.Encoding, dst any) error {
	maxBytes, _ := b.codec.Limits()
	if r.ContentLength > int64(maxBytes) {
		return b.codec.TooLong()
	}
	body, err := bind.ReadString(r.Body, maxBytes+1)
	switch {
	case body == "" && (err == nil || errors.Is(err, http.ErrBodyReadAfterClose)):
		return b.bindParsed(r, charset, dst)
	case err != nil:
		return unreadable(err)
	case len(body) > maxBytes:
		return b.codec.TooLong()
	}
	if err := checkLength(r, int64(len(body))); err != nil {
		return err
	}
	again := &replay{Closer: r.Body}
	again.Reset(body)
	r.Body = again
	return b.bindEncoded(body, charset, dst)
}

// A replay is a body that has been read, ready to be read again.
type replay struct {
	strings.Reader
	io.Closer
}

func checkLength(r *http.Request, length int64) error {
	if r.ContentLength > 0 && length != r.ContentLength {
		return bind.Refusal(qs.CodeSyntax, "the body is not as long as its Content-Length: it was cut off, or partly read before", nil)
	}
	return nil
}

func unreadable(err error) error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return bind.Refusal(qs.CodeLimit, fmt.Sprintf("the body is longer than %d bytes (MaxBytesReader)", tooLarge.Limit), err)
	}
	return bind.Refusal(qs.CodeSyntax, "the body was cut off or is malformed", err)
}

// isSpent reports whether r's body has no more left than the line end that a
// multipart parser may leave. It puts back what it reads.
func isSpent(r *http.Request) bool {
	start, err := io.ReadAll(io.LimitReader(r.Body, int64(len("\r\n"))+1))
	r.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(start), r.Body), r.Body}
	return (err == nil || errors.Is(err, http.ErrBodyReadAfterClose)) && bytes.HasSuffix([]byte("\r\n"), start)
}

func (b *Binder) bindEncoded(query string, charset encoding.Encoding, dst any) error {
	if charset == nil {
		var field charsetField
		b.codec.Values(query, b.options.CharsetKey, func(label string) bool { return field.add(b, label) })
		if field.err != nil {
			return field.err
		}
		charset = field.charset
	}
	return b.codec.UnmarshalRequest(query, charset, dst)
}

// bindParsed binds what middleware made of a body that is now spent.
func (b *Binder) bindParsed(r *http.Request, charset encoding.Encoding, dst any) error {
	var parts []bind.Part
	values := r.PostForm
	if form := r.MultipartForm; form != nil {
		if len(form.Value) > 0 {
			values = form.Value
		}
		for key, files := range form.File {
			for _, file := range files {
				parts = append(parts, bind.Part{Key: key, File: file})
			}
		}
	}
	if len(parts) > maxFiles {
		return tooManyFiles()
	}
	for key, texts := range values {
		for _, value := range texts {
			parts = append(parts, bind.Part{Key: key, Value: value})
		}
	}
	if len(parts) == 0 && r.ContentLength != 0 {
		return errSpent
	}
	slices.SortStableFunc(parts, func(a, b bind.Part) int { return strings.Compare(a.Key, b.Key) })
	charset, err := b.charsetOfParts(parts, charset)
	if err != nil {
		return err
	}
	return b.codec.UnmarshalParts(parts, true, charset, dst)
}

// charsetOfParts returns declared, or else what the CharsetKey field names, or nil.
func (b *Binder) charsetOfParts(parts []bind.Part, declared encoding.Encoding) (encoding.Encoding, error) {
	field := charsetField{charset: declared}
	for i := 0; i < len(parts) && declared == nil && field.err == nil; i++ {
		if names.EqualFold(parts[i].Key, b.options.CharsetKey) {
			field.add(b, parts[i].Value)
		}
	}
	return field.charset, field.err
}
