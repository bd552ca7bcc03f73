package qs_test

import (
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/qs/qs"
)

func Example() {
	type Search struct {
		Query   string   `qs:"q,required"`
		Page    int      `qs:"page,default=1,min=1"`
		Tags    []string `qs:"tags"`
		InStock bool     `qs:"in_stock"`
	}
	var s Search
	err := qs.Unmarshal("q=red+shoes&tags[]=new&tags[]=sale&in_stock", &s)
	fmt.Printf("%+v %v\n", s, err)
	// Output: {Query:red shoes Page:1 Tags:[new sale] InStock:true} <nil>
}

func ExampleDecode() {
	type Line struct {
		SKU string `qs:"sku"`
		Qty int    `qs:"qty,default=1"`
	}
	type Order struct {
		Lines []Line            `qs:"lines"`
		UTM   map[string]string `qs:"utm_*"`
	}
	order, err := qs.Decode[Order]("lines[7][sku]=B&lines.2.sku=A&lines[2].qty=3&utm_source=mail")
	fmt.Println(order, err)
	// Output: {[{A 3} {B 1}] map[source:mail]} <nil>
}

func ExampleErrors() {
	var req struct {
		Name string `qs:"name,required"`
		Size int    `qs:"size,min=1,max=100"`
		Sort string `qs:"sort,oneof=asc|desc"`
	}
	err := qs.Unmarshal("size=500&sort=asc", &req)
	if errs, ok := errors.AsType[qs.Errors](err); ok {
		for _, e := range errs {
			fmt.Printf("%s: %s (%s)\n", e.Key, e.Message, e.Code)
		}
	}
	fmt.Println("still set:", req.Sort)
	// Output:
	// size: must be between 1 and 100 (range)
	// name: is required (required)
	// still set: asc
}

func ExampleOptional() {
	var patch struct {
		Age   qs.Optional[int] `qs:"age"`
		Score qs.Optional[int] `qs:"score"`
		Rank  qs.Optional[int] `qs:"rank"`
	}
	err := qs.Unmarshal("age=&score=0", &patch)
	fmt.Printf("%+v\n%+v\n%+v\n%v\n", patch.Age, patch.Score, patch.Rank, err)
	// Output:
	// {Value:0 Present:true Empty:true}
	// {Value:0 Present:true Empty:false}
	// {Value:0 Present:false Empty:false}
	// <nil>
}

func ExampleNew() {
	type Filter struct {
		Page int `form:"page,default=1"`
		Note string
	}
	codec := qs.New(qs.Options{Tag: "form", BindUntagged: true, Repeats: qs.KeepLast})
	var f Filter
	err := codec.Unmarshal("Note=a&Note=b", &f)
	fmt.Println(f, err)
	// Output: {1 b} <nil>
}

func ExampleParseFunc() {
	codec := qs.New(qs.Options{Converters: []qs.Converter{
		qs.ParseFunc(func(s string) (netip.Prefix, error) {
			prefix, err := netip.ParsePrefix(s)
			if err != nil {
				return prefix, &qs.Error{Message: "must be a network such as 10.0.0.0/8", Err: err}
			}
			return prefix.Masked(), nil
		}),
	}})
	var rule struct {
		Allow []netip.Prefix `qs:"allow,comma"`
		Deny  netip.Prefix   `qs:"deny"`
	}
	err := codec.Unmarshal("allow=10.1.2.3/8,::1/128&deny=all", &rule)
	fmt.Println(rule.Allow, err)
	// Output: [10.0.0.0/8 ::1/128] qs: "deny" must be a network such as 10.0.0.0/8
}

func ExampleUnmarshalURL() {
	var db struct {
		User     string        `qs:",from=user"`
		Password string        `qs:",from=password"`
		Hosts    []string      `qs:",from=addr"`
		SSLMode  string        `qs:"sslmode,default=prefer,oneof=disable|prefer|require"`
		Timeout  time.Duration `qs:"connect_timeout,unit=s"`
	}
	err := qs.UnmarshalURL("postgres://app:s3cr3t@h1:5432,h2/?connect_timeout=10&sslmod=require", &db)
	fmt.Println(db.Hosts, db.Timeout, err)
	// Output: [h1:5432 h2] 10s qs: "sslmod" is not a known option; did you mean "sslmode"?
}

func ExampleMarshal() {
	query, err := qs.Marshal(struct {
		Query string    `qs:"q"`
		IDs   []int     `qs:"ids,comma"`
		Since time.Time `qs:"since,layout=2006-01-02"`
		Page  int       `qs:"page,omitempty"`
	}{"fish & chips", []int{1, 2}, time.Date(2024, 3, 9, 0, 0, 0, 0, time.UTC), 0})
	fmt.Println(query, err)
	// Output: q=fish+%26+chips&ids=1,2&since=2024-03-09 <nil>
}
