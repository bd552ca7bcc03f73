package qshttp

import (
	"cmp"
	"math"
	"mime/multipart"
	"net/http"
	"reflect"
	"slices"

	"github.com/qs/qs"
	"github.com/qs/qs/bind"
)

// Options configures a [Binder]. The zero value is the default throughout.
type Options struct {
	// Decode holds the options of package qs.
	Decode qs.Options
	// CharsetKey names the field that holds the form's charset, "_charset_" by
	// default; PayPal's is "charset". It is never an unknown key.
	CharsetKey string
	// MaxUpload bounds a whole multipart body, 32 MiB by default.
	MaxUpload int64
	// MaxMemory, if set, is how many bytes of files stay in memory. The rest spill
	// to disk, and the handler defers r.MultipartForm.RemoveAll().
	MaxMemory int64
}

// Binder is a set of [Options]. It is immutable and safe for concurrent use.
type Binder struct {
	codec   *bind.Codec
	options Options
	mistake error
}

// New returns a Binder for o. If o has a mistake, every call returns a [*qs.DefinitionError].
func New(o Options) *Binder {
	o.CharsetKey = cmp.Or(o.CharsetKey, "_charset_")
	// Half the range leaves room for the margins that package multipart adds.
	o.MaxUpload = min(cmp.Or(o.MaxUpload, 32<<20), math.MaxInt64/2)
	o.Decode.AllowUnknown = append(slices.Clip(o.Decode.AllowUnknown), o.CharsetKey)
	b := &Binder{codec: bind.New(bind.Options(o.Decode), reflect.TypeFor[*multipart.FileHeader]()), options: o}
	if o.MaxUpload < 0 || o.MaxMemory < 0 {
		b.mistake = &qs.DefinitionError{Reason: "Options.MaxUpload or MaxMemory is negative; use a positive limit, or zero for the default"}
	}
	return b
}

var standard = New(Options{})

// Query binds the query of r's URL, and nothing else, to dst.
func Query(r *http.Request, dst any) error { return standard.Query(r, dst) }

// Form binds the body of r, and nothing else, to dst.
func Form(r *http.Request, dst any) error { return standard.Form(r, dst) }

// Query is [Query] with b's options.
func (b *Binder) Query(r *http.Request, dst any) error {
	if err := b.check(dst); err != nil {
		return err
	}
	return b.bindEncoded(r.URL.RawQuery, nil, dst)
}

// Form is [Form] with b's options.
func (b *Binder) Form(r *http.Request, dst any) error {
	if b.options.MaxMemory != 0 {
		// The handler's RemoveAll must work whatever the client sent.
		defer func() { r.MultipartForm = cmp.Or(r.MultipartForm, new(multipart.Form)) }()
	}
	if err := b.check(dst); err != nil {
		return err
	}
	if r.Body == nil || r.Body == http.NoBody {
		return b.bindParsed(r, nil, dst)
	}
	media, err := b.mediaOf(r)
	switch {
	case err != nil && r.ContentLength <= 0 && isSpent(r):
		return b.bindEncoded("", nil, dst)
	case err != nil:
		return err
	case media.boundary != "":
		return b.bindMultipart(r, media, dst)
	}
	return b.bindURLEncoded(r, media.charset, dst)
}

// check puts the programmer's mistakes ahead of the client's.
func (b *Binder) check(dst any) error {
	if b.mistake != nil {
		return b.mistake
	}
	return b.codec.Check(dst)
}
