package main

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/qs/qs/internal/testkit"
)

// A workload is a query and the type that it binds to.
type workload struct {
	name, query string
	fresh       func() any

	fails    bool // the query has errors
	longText bool // mostly one value, which a peer stores unread once it is parsed
	parallel bool // on every core at once
	variant  bool // another spelling of a value that some other workload has
}

func load[T any](name, query string) workload {
	return workload{name: name, query: query, fresh: func() any { return new(T) }}
}

func (w workload) with(change func(*workload)) workload {
	change(&w)
	return w
}

func variant(w *workload) { w.variant = true }

func failing(w *workload) { w.fails, w.variant = true, true }

const (
	smallQuery  = "q=shoes&page=2&active=true"
	searchQuery = "q=red+running+shoes%2C+size+42&page=3&per_page=50&sort=-price&in_stock=true&min_price=19.99&max_price=120" +
		"&lang=en-GB&tags=new&tags=sale&tags=caf%C3%A9"
)

func workloads() []workload {
	services := testkit.Services()
	r := rand.New(rand.NewPCG(7, 7))
	rows := func(n int) []string {
		return repeat(n, func(i int) string {
			return fmt.Sprintf("items[%d][sku]=SKU-%d&items[%[1]d][qty]=%[3]d&items[%[1]d][price]=%[4]d.%02[5]d", i, r.IntN(1e5), 1+r.IntN(20), r.IntN(200), r.IntN(100))
		})
	}
	ids := func(n int, prefix string) []string {
		return repeat(n, func(int) string { return fmt.Sprint(prefix, r.IntN(1e7)) })
	}
	unknown := func(n int) []string {
		return repeat(n, func(i int) string {
			return fmt.Sprintf("%s_%d=%x", []string{"utm", "gclid", "ref", "session"}[i%4], i, r.Uint32())
		})
	}
	entries := repeat(12, func(i int) string { return fmt.Sprintf("meta[key_%x]=value%d", r.IntN(4096), i) })
	browser := strings.NewReplacer("[", "%5B", "]", "%5D").Replace
	shuffled := func(pairs ...string) string {
		pairs = strings.Split(join(pairs...), "&")
		r.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		return join(pairs...)
	}

	return slices.Concat([]workload{
		load[small]("3 fields", smallQuery),
		load[search]("search", searchQuery),
		load[oauth]("OAuth request", services["oauth2-authorize"]),
		load[wide]("40 fields among unknown keys", shuffled(append(widePairs(r), unknown(10)...)...)),
		load[labelled]("map", "name=web&"+join(entries...)),
		load[order]("12 rows", "customer=ada&"+join(rows(12)...)),
		load[order]("900 rows", "customer=ada&"+join(rows(900)...)),
		load[batch]("2,000 ids", join(ids(2000, "ids=")...)),
		load[article]("64 kB of text", "title=Notes&body="+mixedText(r, 64<<10)).with(func(w *workload) { w.longText = true }),

		load[listing]("defaults and bounds", "q=lamp&size=50&offset=100"),
		load[selection]("comma list", "page=2&ids="+strings.Join(ids(20, ""), ",")),
		load[period]("times", "from=2024-02-29T23%3A59%3A58Z&until=2024-03-09T14%3A30%3A00.250Z&step=60"),
		load[peering]("TextUnmarshaler", "client=192.0.2.17&server=198.51.100.4&port=8443"),
		load[campaign]("wildcard", "q=shoes&utm_source=newsletter&utm_medium=email&utm_campaign=spring_sale&utm_term=running"),
		load[map[string]any]("map[string]any", services["strapi-filters"]),

		load[dataTable]("DataTables", services["datatables"]),
		load[podList]("Kubernetes", services["kubernetes-list"]),
		load[articleList]("JSON:API", services["jsonapi-list"]),
		load[checkout]("Stripe", services["stripe-checkout"]),
		load[profile]("HTML form", services["html-form"]),
		load[message]("Twilio", services["twilio-mms"]),
		load[mail]("Mailgun", services["mailgun-send"]),
		load[webhook]("Mailchimp", services["mailchimp-webhook"]),
		load[assertion]("OpenID", services["openid2"]),
		load[rangeQuery]("Prometheus", services["prometheus-query-range"]),
		load[interaction]("Slack", services["slack-interactive"]),
		load[labelled]("map with escaped keys", browser("meta[app.example%2Fname]=web&meta[app.example%2Ftier]=edge&meta[caf%C3%A9]=1&meta[a+b]=c")).with(variant),
		load[stock]("map of numbers", "shop=oslo&counts[bolt]=120&counts[nut]=75&counts[washer]=3000&counts[screw]=8"),
		load[map[string]string]("map as the destination", services["oauth2-authorize"]),
		load[nearby]("nested struct from axios", "q=near&address%5Bcity%5D=S%C3%A3o+Tom%C3%A9+%26+Co.&address%5Bzip%5D=00420"),
		load[patch]("pointers", "name=Ada&age=36&score=9.5&active=false&email=ada%40example.test"),
		load[delivery]("pointer to a struct", "q=near&address[city]=Oslo&address[zip]=0150"),
		load[ledger]("long and negative numbers", "account=4200001337&since=1700000000123&change=-1500&cursor=9007199254740993123"),
		load[order]("2 rows", join(rows(2)...)).with(variant),
		load[search]("search, shuffled", shuffled(searchQuery)).with(variant),
		load[order]("30 rows, shuffled", shuffled(rows(30)...)).with(variant),
		load[order]("12 rows with %5B", browser(join(rows(12)...))).with(variant),
		load[batch]("20 ids with %5B%5D", browser(join(ids(20, "ids[]=")...))).with(variant),
		load[small]("mostly unknown keys", shuffled(append(unknown(20), smallQuery)...)).with(variant),
		load[search]("another letter case", "Q=shoes&Page=3&PER_PAGE=50&Sort=price&In_Stock=true&Lang=en").with(variant),
		load[search]("three errors", "q=shoes&page=two&per_page=50&in_stock=maybe&min_price=cheap&lang=en").with(failing),
		load[order]("12 rows with an error", strings.Replace(join(rows(12)...), "[7][qty]=", "[7][qty]=x", 1)).with(failing),
		load[batch]("10,000 pairs", join(ids(10_000, "ids=")...)).with(variant),
		load[search]("search on every core", searchQuery).with(func(w *workload) { w.parallel, w.variant = true, true }),
	}, requests(), clientQueries(7))
}

func repeat(n int, item func(i int) string) []string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

func join(pairs ...string) string { return strings.Join(pairs, "&") }

func widePairs(r *rand.Rand) (pairs []string) {
	for field := range reflect.TypeFor[wide]().Fields() {
		value := fmt.Sprint(r.IntN(250))
		switch field.Type.Kind() {
		case reflect.String:
			value = []string{"Oslo", "ada%40example.test", "Lovelace", "en-GB", "pro", "High+Street+12"}[r.IntN(6)]
		case reflect.Bool:
			value = fmt.Sprint(r.IntN(2) == 0)
		case reflect.Float32, reflect.Float64:
			value += ".25"
		}
		pairs = append(pairs, field.Tag.Get("qs")+"="+value)
	}
	return pairs
}

// mixedText returns about size bytes of escaped words in several scripts.
func mixedText(r *rand.Rand, size int) string {
	words := strings.Fields("the quick brown fox jumps over a lazy dog, and then some. café naïve Привет мир 日本語 東京 مرحبا 😀")
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(url.QueryEscape(words[r.IntN(len(words))] + " "))
	}
	return text.String()
}
