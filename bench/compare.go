package main

import (
	"cmp"
	"fmt"
	"net/url"
	"reflect"
	"strings"
	"time"

	"github.com/qs/qs"
)

// probe has a field of each kind on which libraries disagree.
type probe struct {
	S        string            `qs:"s" form:"s"`
	N        int               `qs:"n" form:"n"`
	P        *int              `qs:"p" form:"p"`
	F        float64           `qs:"f" form:"f"`
	B        bool              `qs:"b" form:"b"`
	Tags     []string          `qs:"tags" form:"tags"`
	IDs      []int             `qs:"ids" form:"ids"`
	T        time.Time         `qs:"t" form:"t"`
	D        time.Duration     `qs:"d" form:"d"`
	Home     place             `qs:"home" form:"home"`
	Rows     []item            `qs:"rows" form:"rows"`
	M        map[string]string `qs:"m" form:"m"`
	Untagged string
}

var probes = strings.Fields(`n=1&n=2 N=1 Untagged=x b b= b=on b=1&b=0 p= n=1e3 f=NaN s=%FF s=100% s=a;b n=x&s=a
	tags[]=a tags[0]=a tags=&tags=a ids=1,2 ids=1&ids=&ids=2 t=2024-03-09 d=1s d=5 home[city]=x home.city=x city=x
	rows[0][sku]=a rows[0].sku=a rows.0.sku=a rows[900].sku=a rows.900.sku=a rows.-1.sku=a m[k]=v m[k=v`)

// comparison returns a Markdown table of what each library makes of each probe.
// The peers get it through url.ParseQuery, as from Request.URL.Query.
func comparison() string {
	table := "| Query | qs | gofiber/schema | go-playground/form | gorilla/schema | gin |\n|---|---|---|---|---|---|\n"
	for _, query := range probes {
		table += "| `" + query + "` | " + outcome(func(dst any) error { return qs.Unmarshal(query, dst) })
		values, _ := url.ParseQuery(query)
		for _, p := range peers {
			table += " | " + outcome(func(dst any) error { return p.bind(values, dst) })
		}
		table += " |\n"
	}
	return table
}

func outcome(bind func(dst any) error) (text string) {
	defer func() {
		if recover() != nil {
			text = "**panic**"
		}
	}()
	var got probe
	var words []string
	if bind(&got) != nil {
		words = append(words, "error")
	}
	for _, value := range reflect.ValueOf(got).Fields() {
		if !value.IsZero() {
			words = append(words, describe(value.Interface()))
		}
	}
	return cmp.Or(strings.Join(words, ", "), "–")
}

func describe(value any) string {
	switch v := value.(type) {
	case []item:
		return fmt.Sprint("rows: ", len(v))
	case time.Time:
		return v.Format(time.DateOnly)
	case place:
		return fmt.Sprintf("`%q`", v.City)
	case *int:
		return fmt.Sprintf("`&%d`", *v)
	case string, []string:
		return fmt.Sprintf("`%q`", v)
	}
	return fmt.Sprintf("`%v`", value)
}
