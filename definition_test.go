package qs_test

import (
	"errors"
	"mime/multipart"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qs/qs"
)

type echoParam string

func (*echoParam) UnmarshalParam(string) error { return nil }

type (
	endlessList    []endlessList
	endlessPointer *endlessPointer
)

func definitionError(t *testing.T, err error) string {
	t.Helper()
	_, ok := errors.AsType[*qs.DefinitionError](err)
	require.True(t, ok, "no DefinitionError: %v", err)
	return err.Error()
}

func TestBadFields(t *testing.T) {
	for _, c := range []struct {
		field       any
		tag, repair string
	}{
		{0, `qs:"v,requird"`, "did you mean required"},
		{0, `qs:"v,banana"`, "the options are"},
		{0, `qs:"v,min"`, "needs a value"},
		{0, `qs:"v,required=true"`, "write just required"},
		{0, `qs:"v,min=1,min=2"`, "twice"},
		{0, `qs:"default=1"`, "put a name"},
		{0, `qs:v`, "malformed"},
		{"", `qs:"v,default='a"`, "not closed"},
		{"", `qs:"v,default=a,b"`, "single quotes"},
		{0, `qs:"v,default=x"`, "whole number"},
		{0, `qs:"v,default=0,min=1"`, "at least 1"},
		{"", `qs:"v,default=c,oneof=a|b"`, "one of"},
		{0, `qs:"v,default=1,required"`, "contradict"},
		{[1]int{}, `qs:"v,default='1,2'"`, "no more than fit"},
		{0, `qs:"v,min=2,max=1"`, "above max"},
		{int8(0), `qs:"v,max=300"`, "between -128 and 127"},
		{0, `qs:"v,oneof=1|x"`, "whole number"},
		{"", `qs:"v,max=3"`, "numbers and durations"},
		{"", `qs:"v,comma"`, "a list"},
		{[]Address{}, `qs:"v,comma"`, "a list of single values"},
		{[]int{}, `qs:"v,comma,pipe"`, "contradict"},
		{0, `qs:"v,compact"`, "a list"},
		{0, `qs:"v,flag"`, "bools"},
		{0, `qs:"v,unix"`, "time.Time"},
		{0, `qs:"v,unit=s"`, "time.Duration"},
		{0, `qs:"v,inline"`, "a struct"},
		{Address{}, `qs:"v,default=x"`, "single value"},
		{time.Second, `qs:"v,unit=d"`, "ns, us, ms"},
		{time.Time{}, `qs:"v,layout=YYYY-MM-DD"`, "reference time"},
		{"", `qs:",from=hostname"`, "scheme, user"},
		{[]int{}, `qs:",from=port"`, "addr and host"},
		{"", `qs:"v*"`, "a list or a map"},
		{[]int{}, `qs:"*v*"`, "only one *"},
		{0, `qs:"v,alias=v"`, "used twice"},
		{make(chan int), `qs:"v"`, "not supported"},
		{[]complex64{}, `qs:"v"`, "not supported"},
		{map[float64]int{}, `qs:"v"`, "keys cannot be"},
		{endlessList{}, `qs:"v"`, "nothing but itself"},
		{endlessPointer(nil), `qs:"v"`, "nothing but itself"},
		{&multipart.FileHeader{}, `qs:"v"`, "qshttp"},
		{0, `qs:"v,omitzero"`, "unknown option"},
		{0, `qs:"v" default:"1"`, "default=1"},

		{[]int{}, `form:"v,default:1|2"`, "default='1,2'"},
		{[]int{}, `form:"v,default=1;2"`, "default='1,2'"},
		{[]int{}, `form:"v,numbered"`, "*"},
		{[]int{}, `form:"v" collection_format:"csv"`, "comma"},
		{[]int{}, `form:"v" del:"|"`, "pipe"},
		{time.Time{}, `form:"v" time_format:"2006-01-02"`, "layout=2006-01-02"},
		{time.Time{}, `form:"v" time_format:"unixNano"`, "unixnano"},
		{time.Time{}, `form:"v" layout:"Jan 2, 2006"`, "layout='Jan 2, 2006'"},
		{time.Time{}, `form:"v" time_utc:"1"`, "Options.Location"},
		{0, `form:"v" binding:"required"`, "the options required"},
		{echoParam(""), `form:"v"`, "UnmarshalText"},
	} {
		typ := reflect.StructOf([]reflect.StructField{{Name: "Field", Type: reflect.TypeOf(c.field), Tag: reflect.StructTag(c.tag)}})
		options := qs.Options{}
		if c.tag[0] == 'f' {
			options.Tag = "form"
		}
		err := qs.New(options).Unmarshal("", reflect.New(typ).Interface())
		require.Error(t, err, c.tag)
		mistake, _ := errors.AsType[*qs.DefinitionError](err)
		assert.Equal(t, typ, mistake.Type, c.tag)
		assert.Equal(t, "Field", mistake.Field, c.tag)
		assert.Contains(t, mistake.Reason, c.repair, c.tag)
	}
}

func TestBadDestinations(t *testing.T) {
	type hidden struct {
		A int `qs:"a"`
	}
	type Other struct {
		A int `qs:"a"`
	}
	type Deep struct {
		N int `qs:"n,defalt=1"`
	}
	for _, c := range []struct {
		dst    any
		repair string
	}{
		{nil, "is nil"},
		{Doc{}, "pass &v"},
		{(*Doc)(nil), "nil pointer"},
		{new(int), "a struct, a map or an any"},
		{new([]Item), "a struct, a map or an any"},
		{new(any(new(Doc))), "already holds a pointer"},
		{new(struct{ Name string }), "BindUntagged"},
		{new(One[struct{ Name string }]), "BindUntagged"},
		{new(struct{ *hidden }), "cannot be set"},
		{new(One[[]map[string]*Deep]), "Deep.N"},
		{new(struct {
			Other `qs:",required"`
		}), "flattened"},
		{new(struct {
			At time.Time `qs:",inline"`
		}), "no field to bind"},
		{new(struct {
			hidden
			Other
		}), "used twice"},
	} {
		assert.Contains(t, definitionError(t, qs.Unmarshal("", c.dst)), c.repair)
	}
}

func TestBadOptions(t *testing.T) {
	for repair, options := range map[string]qs.Options{
		"MaxBytes":   {MaxBytes: -1},
		"MaxPairs":   {MaxPairs: -1},
		"MaxDepth":   {MaxDepth: -1},
		"constants":  {Repeats: 9},
		"Tag":        {Tag: `form:"x"`},
		"Converters": {Converters: []qs.Converter{{}}},
	} {
		codec := qs.New(options)
		assert.Contains(t, definitionError(t, codec.Unmarshal("", new(Doc))), repair)
		_, err := codec.Marshal(Doc{})
		assert.Contains(t, definitionError(t, err), repair)
	}
}
