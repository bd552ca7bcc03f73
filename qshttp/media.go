package qshttp

import (
	"mime"
	"net/http"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/qs/qs"
	"github.com/qs/qs/bind"
)

const urlEncoded = "application/x-www-form-urlencoded"

// media is what a request's headers say of its body.
type media struct {
	boundary string            // empty for an urlencoded body
	charset  encoding.Encoding // nil if none is named
}

func (b *Binder) mediaOf(r *http.Request) (media, error) {
	for _, coding := range r.Header["Content-Encoding"] {
		if coding != "" && !strings.EqualFold(coding, "identity") {
			return media{}, unsupported("a body with a Content-Encoding is not read; send it uncompressed")
		}
	}
	var contentType string
	if values := r.Header["Content-Type"]; len(values) > 0 {
		contentType = values[0]
	}
	// Parsing a Content-Type costs more than binding a short form. These are
	// what browsers, fetch, jQuery and axios send.
	switch contentType {
	case urlEncoded:
		return media{}, nil
	case urlEncoded + ";charset=UTF-8", urlEncoded + "; charset=UTF-8", urlEncoded + ";charset=utf-8", urlEncoded + "; charset=utf-8":
		return media{charset: unicode.UTF8}, nil
	}
	return b.parseMedia(contentType)
}

func (b *Binder) parseMedia(contentType string) (m media, err error) {
	mediaType, params, err := mime.ParseMediaType(contentType)
	switch {
	case err != nil && mediaType != "":
		return m, bind.Refusal(qs.CodeSyntax, "the Content-Type has a malformed parameter", err)
	case mediaType == "multipart/form-data":
		if m.boundary = params["boundary"]; m.boundary == "" {
			return m, bind.Refusal(qs.CodeSyntax, "the Content-Type of a multipart body needs a boundary", nil)
		}
	case mediaType != urlEncoded:
		return m, unsupported("the Content-Type must be " + urlEncoded + " or multipart/form-data")
	}
	m.charset, err = b.charsetOf(params["charset"], "")
	return m, err
}

func unsupported(message string) error { return bind.Refusal(qs.CodeUnsupported, message, nil) }

// charsetOf looks up a label that a client sent, in the field key or else in a
// header. A blank label gives nil.
func (b *Binder) charsetOf(label, key string) (encoding.Encoding, error) {
	if strings.TrimSpace(label) == "" {
		return nil, nil
	}
	message := "names an unknown charset; send UTF-8"
	if charset, err := htmlindex.Get(label); err == nil {
		name, _ := htmlindex.Name(charset)
		altersASCII := strings.HasPrefix(name, "utf-16") || name == "replacement" ||
			name == "iso-2022-jp" && charset != b.options.Decode.Syntax.Charset
		if !altersASCII {
			return charset, nil
		}
		message = "names a charset that is not accepted; send UTF-8"
	}
	if key == "" {
		message = "the Content-Type " + message
	}
	return nil, qs.Errors{{Key: key, Code: qs.CodeUnsupported, Message: message, Offset: -1}}
}

// A charsetField gathers the values of the CharsetKey field.
type charsetField struct {
	charset encoding.Encoding
	err     error
}

func (f *charsetField) add(b *Binder, label string) (ok bool) {
	charset, err := b.charsetOf(label, b.options.CharsetKey)
	switch {
	case err != nil:
		f.err = err
	case f.charset == nil:
		f.charset = charset
	case charset != nil && charset != f.charset:
		f.err = qs.Errors{{Key: b.options.CharsetKey, Code: qs.CodeRepeated, Message: "names two different charsets", Offset: -1}}
	}
	return f.err == nil
}
