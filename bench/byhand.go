package main

import (
	"errors"
	"net/url"
	"strconv"
	"strings"

	"github.com/qs/qs"
)

// byHandTable shows the distance to a loop that knows its one struct, and
// checks neither repeats, letter case, UTF-8 nor limits.
func byHandTable() table {
	t := table{name: "a loop written for one struct"}
	for i, bind := range []binder{smallByHand, searchByHand} {
		w := workloads()[i]
		if _, ok := w.spelledFor(bind); !ok {
			panic("the loop for " + w.name + " is wrong")
		}
		t.races = append(t.races, race{
			name: w.name, ours: always(direct(w, w.query, qs.Unmarshal)),
			rivals: []contender{{"the loop", always(direct(w, w.query, bind))}},
		})
	}
	return t
}

func smallByHand(query string, dst any) (err error) {
	s := dst.(*small)
	for query != "" && err == nil {
		var pair string
		pair, query, _ = strings.Cut(query, "&")
		switch key, value, _ := strings.Cut(pair, "="); key {
		case "q":
			s.Q, err = url.QueryUnescape(value)
		case "page":
			s.Page, err = strconv.Atoi(value)
		case "active":
			s.Active, err = strconv.ParseBool(value)
		}
	}
	return err
}

func searchByHand(query string, dst any) (err error) {
	s := dst.(*search)
	for query != "" && err == nil {
		var pair string
		pair, query, _ = strings.Cut(query, "&")
		key, raw, _ := strings.Cut(pair, "=")
		value, escapeErr := url.QueryUnescape(raw)
		switch key {
		case "q":
			s.Q = value
		case "page":
			s.Page, err = strconv.Atoi(value)
		case "per_page":
			s.PerPage, err = strconv.Atoi(value)
		case "sort":
			s.Sort = value
		case "in_stock":
			s.InStock, err = strconv.ParseBool(value)
		case "min_price":
			s.MinPrice, err = strconv.ParseFloat(value, 64)
		case "max_price":
			s.MaxPrice, err = strconv.ParseFloat(value, 64)
		case "lang":
			s.Lang = value
		case "tags":
			s.Tags = append(s.Tags, value)
		}
		if escapeErr != nil {
			err = errors.Join(err, escapeErr)
		}
	}
	return err
}
