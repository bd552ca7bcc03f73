package main

import (
	"bytes"
	"io"
	"math/rand/v2"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"

	"github.com/gin-gonic/gin/binding"

	"github.com/qs/qs/parser"
	"github.com/qs/qs/qshttp"
)

type requestBinder func(r *http.Request, dst any) error

// A requestMaker returns a function that gives a request for query, unread each time.
type requestMaker func(query string) func() *http.Request

func get(query string) func() *http.Request {
	r := &http.Request{Method: http.MethodGet, URL: &url.URL{RawQuery: query}, Body: http.NoBody}
	return func() *http.Request {
		r.Form, r.PostForm = nil, nil
		return r
	}
}

func post(contentType, body string) func() *http.Request {
	r := &http.Request{Method: http.MethodPost, URL: new(url.URL), Header: http.Header{"Content-Type": {contentType}}, ContentLength: int64(len(body))}
	source := new(strings.Reader)
	closer := io.NopCloser(source)
	return func() *http.Request {
		source.Reset(body)
		r.Body, r.Form, r.PostForm, r.MultipartForm = closer, nil, nil, nil
		return r
	}
}

func postURLEncoded(query string) func() *http.Request {
	return post("application/x-www-form-urlencoded", query)
}

// postMultipart sends the pairs as parts, and then files of the given sizes.
func postMultipart(sizes ...int) requestMaker {
	return func(query string) func() *http.Request {
		var body bytes.Buffer
		w := multipart.NewWriter(&body)
		pairs, _ := parser.Parse(query, parser.Options{})
		for _, pair := range pairs {
			_ = w.WriteField(pair.Key, pair.Value)
		}
		for _, size := range sizes {
			file, _ := w.CreateFormFile("upload", "photo.jpg")
			_, _ = io.CopyN(file, rand.NewChaCha8([32]byte{}), int64(size))
		}
		_ = w.Close()
		return post(w.FormDataContentType(), body.String())
	}
}

// requestRace sets ours against parse and each peer, and against gin's own binding.
func requestRace(w workload, request requestMaker, ours requestBinder, parse func(*http.Request) error, gin requestBinder) (func() func(), []contender) {
	call := func(query string, bind requestBinder) func() func() {
		return func() func() {
			next := request(query)
			return func() { _ = bind(next(), w.fresh()) }
		}
	}
	var rivals []contender
	add := func(name string, bind requestBinder) bool {
		query, ok := w.spelledFor(func(query string, dst any) error { return bind(request(query)(), dst) })
		if ok {
			rivals = append(rivals, contender{name, call(query, bind)})
		}
		return ok
	}
	if !add("qs", ours) {
		panic(w.name + " does not bind through qshttp")
	}
	rivals = nil
	add("gin", gin)
	for _, p := range peers[:3] {
		add(p.name, func(r *http.Request, dst any) error {
			if err := parse(r); err != nil {
				return err
			}
			return p.bind(r.Form, dst)
		})
	}
	if rivals == nil {
		rivals = []contender{{"ParseForm" + alone, call(w.query, func(r *http.Request, _ any) error { return parse(r) })}}
	}
	return call(w.query, ours), rivals
}

func queryTable() table {
	return perWorkload("qshttp.Query", 3, 2, func(w workload) (func() func(), []contender) {
		return requestRace(w, get, qshttp.Query, (*http.Request).ParseForm, binding.Query.Bind)
	})
}

func formTable() table {
	return perWorkload("qshttp.Form", 3, 2, func(w workload) (func() func(), []contender) {
		return requestRace(w, postURLEncoded, qshttp.Form, (*http.Request).ParseForm, binding.FormPost.Bind)
	})
}

func multipartTable() table {
	t := table{name: "qshttp.Form, multipart", meanGoal: 1, worstGoal: 1}
	parse := func(r *http.Request) error { return r.ParseMultipartForm(32 << 20) }
	all := workloads()
	for _, c := range []struct {
		name  string
		w     workload
		files []int
	}{
		{"search", all[1], nil},
		{"40 fields", all[3], nil},
		{"12 rows", all[5], nil},
		{"search and a 20 kB file", all[1], []int{20 << 10}},
		{"12 rows and three 100 kB files", all[5], []int{100 << 10, 100 << 10, 100 << 10}},
		{"search and a 3 MB file", all[1], []int{3 << 20}},
	} {
		ours, rivals := requestRace(c.w, postMultipart(c.files...), qshttp.Form, parse, binding.FormMultipart.Bind)
		t.races = append(t.races, race{name: c.name, ours: ours, rivals: rivals})
	}
	return t
}
