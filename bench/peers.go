package main

import (
	"net/url"
	"reflect"
	"regexp"
	"strings"
	"unsafe"

	"github.com/gin-gonic/gin/binding"
	"github.com/go-playground/form/v4"
	fiberschema "github.com/gofiber/schema"
	gorillaschema "github.com/gorilla/schema"
	"github.com/valyala/fasthttp"

	"github.com/qs/qs"
)

// A peer binds parsed values.
type peer struct {
	name string
	bind func(values url.Values, dst any) error
}

var fiberDecoder = func() *fiberschema.Decoder {
	d := fiberschema.NewDecoder()
	d.SetAliasTag("form")
	d.IgnoreUnknownKeys(true)
	return d
}()

var peers = func() []peer {
	binding.Validator = nil // gin is timed without its validator
	gorilla, playground := gorillaschema.NewDecoder(), form.NewDecoder()
	gorilla.SetAliasTag("form")
	gorilla.IgnoreUnknownKeys(true)
	return []peer{
		{"gofiber", func(values url.Values, dst any) error { return fiberDecoder.Decode(dst, values) }},
		{"playground", func(values url.Values, dst any) error { return playground.Decode(dst, values) }},
		{"gorilla", func(values url.Values, dst any) error { return gorilla.Decode(dst, values) }},
		{"gin", func(values url.Values, dst any) error { return binding.MapFormWithTag(dst, values, "form") }},
	}
}()

// A binder binds a raw query.
type binder func(query string, dst any) error

func (p peer) afterParseQuery(query string, dst any) error {
	values, err := url.ParseQuery(query)
	if err != nil {
		return err
	}
	return p.bind(values, dst)
}

// newFiberArgs is gofiber/schema at its fastest: nothing is copied, so its
// strings are good only until the next call.
func newFiberArgs() binder {
	var args fasthttp.Args
	var keys, values []string
	return func(query string, dst any) error {
		args.ParseBytes(unsafe.Slice(unsafe.StringData(query), len(query)))
		keys, values = keys[:0], values[:0]
		for key, value := range args.All() {
			keys, values = append(keys, view(key)), append(values, view(value))
		}
		return fiberDecoder.DecodeValues(dst, keys, values)
	}
}

func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

var (
	anySegment   = regexp.MustCompile(`(?:\[|%5B)([^\]%]+)(?:\]|%5D)`)
	namedSegment = regexp.MustCompile(`(?:\[|%5B)([^\]%0-9][^\]%]*)(?:\]|%5D)`)
)

// spelledFor returns w's query in a notation that gives bind the result that qs has.
func (w workload) spelledFor(bind binder) (query string, ok bool) {
	want := w.fresh()
	if err := qs.Unmarshal(w.query, want); (err != nil) != w.fails {
		panic(w.name + " does not bind as it should")
	}
	plain := strings.ReplaceAll(w.query, "%5B%5D", "")
	for _, query := range []string{w.query, plain, anySegment.ReplaceAllString(plain, ".$1"), namedSegment.ReplaceAllString(plain, ".$1")} {
		if w.gives(want, bind, query) {
			return query, true
		}
	}
	return "", false
}

func (w workload) gives(want any, bind binder, query string) (same bool) {
	defer func() { same = recover() == nil && same }() // a peer may panic on another's notation
	got := w.fresh()
	return (bind(query, got) != nil) == w.fails && reflect.DeepEqual(want, got)
}
