// Command search binds the query in its argument, and prints the result or what is wrong.
//
//	go run ./examples/search 'q=red+shoes&tags[]=new&price[max]=80&in_stock'
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/qs/qs"
)

type search struct {
	Query   string    `qs:"q"`
	Page    int       `qs:"page,default=1,min=1"`
	Size    int       `qs:"size,default=20,min=1,max=100"`
	Sort    string    `qs:"sort,default=relevance,oneof=relevance|price|date"`
	Tags    []string  `qs:"tags" json:",omitempty"`
	InStock bool      `qs:"in_stock"`
	Since   time.Time `qs:"since" json:",omitzero"`
	Price   struct {
		Min *float64 `qs:"min,min=0" json:",omitempty"`
		Max *float64 `qs:"max,min=0" json:",omitempty"`
	} `qs:"price" json:",omitzero"`
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: search 'q=red+shoes&page=2'")
		os.Exit(2)
	}
	if err := run(os.Args[1], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(query string, out io.Writer) error {
	s, err := qs.Decode[search](query)
	if errs, ok := errors.AsType[qs.Errors](err); ok {
		return errors.Join(errs.Unwrap()...) // one to a line
	} else if err != nil {
		return err
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(s)
}
