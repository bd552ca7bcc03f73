package main

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"

	"github.com/qs/qs/internal/testkit"
)

// requests returns what the clients of some more services send.
func requests() []workload {
	r := rand.New(rand.NewPCG(11, 11))
	const line = "@[code]=P%d&@[description]=Oak+shelf%%2C+%d+cm&@[quantity]=%d&@[unit_price]=%d.90&@[tax_rate]=0.25&@[gift]=false"
	lines := repeat(6, func(i int) string {
		return strings.ReplaceAll(fmt.Sprintf(line, r.IntN(9000), r.IntN(200), i+1, r.IntN(400)), "@", fmt.Sprint("lines[", i, "]"))
	})
	return []workload{
		load[flight]("flight search", "origin=OSL&destination=LIS&depart=2024-06-14&return=2024-06-21&adults=2&children=1&cabin=economy"+
			"&nonstop=true&airline=SK&airline=TP&max_fare=349.5"),
		load[pixel]("tracking pixel", "v=1&_v=j101&a=1840221&t=pageview&_s=1&dl=https%3A%2F%2Fshop.example%2Fsale%3Fpage%3D2&ul=en-gb&de=UTF-8"+
			"&dt=Spring%20sale&sd=24-bit&sr=2560x1440&cid=555.1700000000&tid=UA-1234-1&z=918273"),
		load[catalogue]("ranges", "text=road+bike&price%5Bmin%5D=200&price%5Bmax%5D=1500&year%5Bmin%5D=2019&brand=4&brand=17&brand=23&available=1&order_by=price"),
		load[invoice]("invoice", "number=INV-2024-0117&due=2024-04-08T00:00:00Z&"+join(lines...)+"&note=Thank+you%21"),
		load[track]("two lists in turns", join(repeat(100, func(int) string { return fmt.Sprintf("lat=%.5f&lon=%.5f", 59+r.Float64(), 10+r.Float64()) })...)),
		load[weights]("map of floats", join(repeat(6, func(i int) string { return fmt.Sprintf("w[term%d]=%.2f", i, r.Float64()) })...)),
		load[small]("a pair sent twice", "q=shoes&page=2&active=true&page=2").with(variant),
		hundredFields(),
	}
}

// clientQueries returns every tenth query that real clients wrote, from the one with number first on.
func clientQueries(first int) (all []workload) {
	for i, line := range testkit.Load[struct{ Client, Value, Query, Error string }]("clients.jsonl") {
		if client, _, _ := strings.Cut(line.Client, " "); i%10 == first && line.Error == "" {
			all = append(all, load[clientDoc](line.Value+" from "+client, line.Query).with(variant))
		}
	}
	return all
}

func hundredFields() workload {
	fields := make([]reflect.StructField, 100)
	query := join(repeat(len(fields), func(i int) string {
		tag := fmt.Sprintf(`qs:"answer%d" form:"answer%[1]d"`, i)
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeOf([]any{0, ""}[i%2]), Tag: reflect.StructTag(tag)}
		return fmt.Sprint("answer", i, "=", 7*i)
	})...)
	t := reflect.StructOf(fields)
	return workload{name: "100 fields", query: query, fresh: func() any { return reflect.New(t).Interface() }}
}
