// Command form serves an order form. After a bad submission it shows the form
// again, with the good values kept and each message beside its input.
//
//	go run ./examples/form
package main

import (
	_ "embed"
	"errors"
	"flag"
	"html/template"
	"log"
	"mime/multipart"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/qs/qs"
	"github.com/qs/qs/qshttp"
)

type order struct {
	Name    string                `qs:"name,required"`
	Deliver time.Time             `qs:"deliver,required"`
	Express bool                  `qs:"express"`
	Extras  []string              `qs:"extras,oneof=card|ribbon|insurance"`
	Items   [3]item               `qs:"items"` // an array keeps each row in its place
	Drawing *multipart.FileHeader `qs:"drawing"`
}

type item struct {
	SKU  string `qs:"sku"`
	Qty  *int   `qs:"qty,min=1,max=99"`
	Gift bool   `qs:"gift"`
}

func submit(w http.ResponseWriter, r *http.Request) {
	var o order
	err := qshttp.Form(r, &o)
	if errs, ok := errors.AsType[qs.Errors](err); ok {
		render(w, qshttp.Status(err), "form", page{o, errs.ByKey()})
	} else if err != nil {
		log.Print(err)
		qshttp.WriteError(w, err)
	} else {
		render(w, http.StatusOK, "thanks", page{Order: o})
	}
}

type page struct {
	Order  order
	Errors map[string]string
}

//go:embed pages.html
var pagesHTML string

var pages = template.Must(template.New("").Funcs(template.FuncMap{"has": slices.Contains[[]string]}).Parse(pagesHTML))

func render(w http.ResponseWriter, status int, name string, p page) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	if err := pages.ExecuteTemplate(w, name, p); err != nil {
		log.Print(err)
	}
}

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "where to listen")
	flag.Parse()
	http.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { render(w, http.StatusOK, "form", page{}) })
	http.HandleFunc("POST /{$}", submit)
	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("listening on http://%s", listener.Addr())
	log.Fatal((&http.Server{ReadHeaderTimeout: 10 * time.Second}).Serve(listener))
}
