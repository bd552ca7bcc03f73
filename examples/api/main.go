// Command api serves a list endpoint that answers bad input with RFC 9457 problems.
//
//	go run ./examples/api
//	curl 'localhost:8080/books?genre=novel,poetry&sort=year&size=2'
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"log"
	"net/http"
	"slices"
	"time"

	"github.com/qs/qs"
	"github.com/qs/qs/qshttp"
)

type book struct {
	Title string `json:"title"`
	Genre string `json:"genre"`
	Year  int    `json:"year"`
}

var shelf = []book{
	{"Leaves of Grass", "poetry", 1855}, {"Middlemarch", "novel", 1871}, {"Persuasion", "novel", 1817}, {"Walden", "essay", 1854},
}

type listBooks struct {
	Genres []string `qs:"genre,comma,oneof=essay|novel|poetry"`
	Sort   string   `qs:"sort,default=title,oneof=title|year"`
	Page   int      `qs:"page,default=1,min=1,max=1000000"`
	Size   int      `qs:"size,default=20,min=1,max=100"`
}

func books(w http.ResponseWriter, r *http.Request) {
	var req listBooks
	if err := qshttp.Query(r, &req); err != nil {
		qshttp.WriteError(w, err)
		return
	}

	found := slices.DeleteFunc(slices.Clone(shelf), func(b book) bool { return len(req.Genres) > 0 && !slices.Contains(req.Genres, b.Genre) })
	if req.Sort == "year" {
		slices.SortFunc(found, func(a, b book) int { return cmp.Compare(a.Year, b.Year) })
	}
	found = found[min((req.Page-1)*req.Size, len(found)):]
	if len(found) > req.Size {
		found = found[:req.Size]
		req.Page++
		if next, err := qs.Marshal(req); err == nil {
			w.Header().Set("Link", "</books?"+next+`>; rel="next"`)
		}
	}
	w.Header().Set("Content-Type", "application/json")
	if err := json.NewEncoder(w).Encode(found); err != nil {
		log.Print(err)
	}
}

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "where to listen")
	flag.Parse()
	http.HandleFunc("GET /books", books)
	log.Printf("listening on http://%s/books", *addr)
	log.Fatal((&http.Server{Addr: *addr, ReadHeaderTimeout: 10 * time.Second}).ListenAndServe())
}
