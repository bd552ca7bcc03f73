package main

import (
	"net/url"
	"reflect"

	"github.com/go-playground/form/v4"
	fiberschema "github.com/gofiber/schema"
	"github.com/google/go-querystring/query"

	"github.com/qs/qs"
)

func marshalTable() table {
	fiber := fiberschema.NewEncoder()
	fiber.SetAliasTag("url")
	playground := form.NewEncoder()
	playground.SetTagName("url")
	encoders := []struct {
		name   string
		values func(src any) (url.Values, error)
	}{
		{"gofiber", func(src any) (url.Values, error) {
			values := url.Values{}
			return values, fiber.Encode(src, values)
		}},
		{"playground", playground.Encode},
		{"go-querystring", query.Values},
	}
	return perWorkload("Marshal", 4, 2, func(w workload) (ours func() func(), rivals []contender) {
		src := w.fresh()
		if w.variant || qs.Unmarshal(w.query, src) != nil {
			return nil, nil
		}
		readsBack := func(text string) bool {
			back := w.fresh()
			return qs.Unmarshal(text, back) == nil && reflect.DeepEqual(src, back)
		}
		if text, err := qs.Marshal(src); err != nil || !readsBack(text) {
			panic(w.name + " does not round-trip")
		}
		for _, e := range encoders {
			if values, err := e.values(src); err == nil && readsBack(values.Encode()) {
				rivals = append(rivals, contender{e.name, always(func() {
					values, _ := e.values(src)
					sink.text = values.Encode()
				})})
			}
		}
		return always(func() { sink.text, _ = qs.Marshal(src) }), rivals
	})
}
