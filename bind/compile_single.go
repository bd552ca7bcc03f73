package bind

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"time"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/timetext"
)

// single compiles t if one text stands for it. For a container it returns nil.
func (s *site) single(t reflect.Type) (*plan, error) {
	converter := s.options.converter(t)
	k, found := s.singleKind(t, converter)
	if err := s.checkForeignMethods(t, found && k >= kindText, converter); err != nil {
		return nil, err
	}
	if !found {
		return nil, checkContainer(t)
	}
	p := s.add(k, shapeSingle, t)
	if k == kindJSON {
		p.converter = Converter{}
	}
	p.marshals = k != kindJSON && k != kindTime && hasMarshalText(t)
	p.appends = reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextAppender]())
	p.hasOwnText = p.marshals || converter.format != nil || k >= kindText
	p.isTime = t == reflect.TypeFor[time.Time]()
	s.callsMethods = s.callsMethods || p.marshals || k == kindJSON
	if k >= kindText && k != kindFile {
		p.action = kindGuarded
	}
	if (k == kindInt || k == kindUint) && !s.plain {
		p.span = 1 << (8*p.Size - 1)
	}
	p.takesBytes = k == kindBytes || k == kindByteArray
	p.trims = kindInt <= k && k <= kindDuration
	p.blankIsTrue, p.asNumber, p.unit = s.tag.Has("flag"), s.tag.Has("int"), s.tag.Unit
	// A list's default says nothing about its items.
	p.hasDefault = s.tag.Has("default") && !s.inContainer()
	p.keepsBlank = (k == kindString || k == kindBytes) && !s.tag.Has("oneof") && !p.hasDefault
	p.outOfRange = rangeOfType(p)

	var err error
	switch {
	case k == kindTime:
		p.times, err = s.timeFormat()
	case k == kindWriteOnly:
		s.refuseDecoding(fmt.Errorf("%v cannot be read; give it UnmarshalText, or pass a ParseFunc", t))
	case k == kindFile:
		s.refuseEncoding(errors.New("a file cannot be written to a query"))
	case (k == kindText || k == kindConverter) && converter.format == nil && !p.marshals:
		if _, found := plainKind(t); !found {
			s.refuseEncoding(fmt.Errorf("%v cannot be written; give it MarshalText, or pass a FormatFunc", t))
		}
	}
	return p, err
}

func (s *site) refuseDecoding(err error) { s.decodeErr = cmp.Or(s.decodeErr, s.mistake(err)) }
func (s *site) refuseEncoding(err error) { s.encodeErr = cmp.Or(s.encodeErr, s.mistake(err)) }

// inContainer reports whether the site has come through a list or a map.
func (s *site) inContainer() bool {
	return slices.ContainsFunc(s.chain, func(p *plan) bool { return p.shape != shapeSingle })
}

// singleKind holds the order in which the ways to read a type are tried.
func (s *site) singleKind(t reflect.Type, converter Converter) (k kind, found bool) {
	switch {
	case s.wild && !s.inContainer() && checkContainer(t) == nil:
		// A wildcard needs the list or map itself, and json is then for its items.
		return 0, false
	case s.tag.Has("json"):
		return kindJSON, true
	case t == s.fileType:
		return kindFile, true
	case converter.parse != nil:
		return kindConverter, true
	case t != reflect.TypeFor[time.Time]() && reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return kindText, true
	}
	if k, found = plainKind(t); found {
		return k, true
	}
	if converter.format == nil && !hasMarshalText(t) {
		return 0, false
	}
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		if k, found = s.singleKind(t.Elem(), s.options.converter(t.Elem())); found && k != kindWriteOnly {
			return 0, false
		}
		t = t.Elem()
	}
	return kindWriteOnly, checkContainer(t) != nil || t.Kind() == reflect.Struct && !s.offersFields(t)
}

// plainKind returns the kind of a single value that has no converter or method.
func plainKind(t reflect.Type) (k kind, found bool) {
	switch t {
	case reflect.TypeFor[time.Time]():
		return kindTime, true
	case reflect.TypeFor[time.Duration]():
		return kindDuration, true
	case reflect.TypeFor[url.URL]():
		return kindURL, true
	}
	switch k := t.Kind(); {
	case k == reflect.String:
		return kindString, true
	case k == reflect.Bool:
		return kindBool, true
	case reflect.Int <= k && k <= reflect.Int64:
		return kindInt, true
	case reflect.Uint <= k && k <= reflect.Uint64:
		return kindUint, true
	case k == reflect.Float32 || k == reflect.Float64:
		return kindFloat, true
	case k == reflect.Slice && t.Elem() == reflect.TypeFor[byte]():
		return kindBytes, true
	case k == reflect.Array && t.Elem() == reflect.TypeFor[byte]():
		return kindByteArray, true
	}
	return 0, false
}

func hasMarshalText(t reflect.Type) bool {
	methods := reflect.PointerTo(t)
	return methods.Implements(reflect.TypeFor[encoding.TextAppender]()) || methods.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}

func checkContainer(t reflect.Type) error {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map, reflect.Struct:
		if t.PkgPath() == "mime/multipart" && t.Name() == "FileHeader" {
			return errors.New("a file binds only to a *multipart.FileHeader, and only through package qshttp")
		}
		return nil
	}
	if isAny(t) {
		return nil
	}
	return fmt.Errorf(`type %v is not supported; pass a ParseFunc for it, or skip the field with "-"`, t)
}

func (s *site) offersFields(t reflect.Type) (found bool) {
	reflectx.Walk(t, func(f *reflectx.Field) bool {
		_, tagged := f.Tag.Lookup(s.options.Tag)
		found = found || f.IsExported() && (tagged || s.options.BindUntagged)
		return f.Anonymous && pointee(f.Type).Kind() == reflect.Struct
	})
	return found
}

// checkForeignMethods refuses a type that only another library's method converts.
func (s *site) checkForeignMethods(t reflect.Type, custom bool, converter Converter) error {
	// With a name that is no constant, the linker would keep every exported method of the program.
	methods := reflect.PointerTo(t)
	_, encodesValues := methods.MethodByName("EncodeValues")
	_, readsParam := methods.MethodByName("UnmarshalParam")
	_, readsParams := methods.MethodByName("UnmarshalParams")
	if encodesValues && converter.format == nil && !hasMarshalText(t) && !s.tag.Has("json") {
		s.refuseEncoding(fmt.Errorf("%v is written by go-querystring's EncodeValues; give it MarshalText, or pass a FormatFunc", t))
	}
	if !custom && (readsParam || readsParams) {
		return fmt.Errorf("%v is read by UnmarshalParam, which is not called; give it UnmarshalText, or pass a ParseFunc", t)
	}
	return nil
}

func (s *site) timeFormat() (*timetext.Format, error) {
	switch {
	case s.tag.Tick != 0:
		return timetext.Unix(s.tag.Tick, s.options.Location), nil
	case s.tag.Layout == "":
		return timetext.Standard(s.options.Location), nil
	}
	format, err := timetext.Layout(s.tag.Layout, s.options.Location)
	if err != nil {
		return nil, fmt.Errorf("option layout is no layout: %w", err)
	}
	return format, nil
}
