package bind_test

import (
	"math/rand/v2"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/qs/qs/bind"
	"github.com/qs/qs/parser"
)

type Extra struct {
	E int `qs:"e,default=2"`
	G int `qs:"g"`
}

type Literal struct {
	Dotted string         `qs:"s.n"`
	Listed []int          `qs:"l[]"`
	S      map[string]int `qs:"s"`
	Star   map[string]any `qs:"*"`
	Media  []string       `qs:"w*"`
	Forms  []Extra        `qs:"f-*-"`
	Need   int            `qs:"n,required,from=port"`
}

// Sink is a recursive type with every feature. Its names are short, so that
// random keys often hit them.
type Sink struct {
	*Extra
	S     string                  `qs:"s,alias=str"`
	N     int16                   `qs:"n,min=-5,max=1000"`
	U     *uint8                  `qs:"u"`
	F     float64                 `qs:"f"`
	B     bool                    `qs:"b"`
	Flag  bool                    `qs:"flag,flag"`
	Sort  string                  `qs:"sort,oneof=a|b,default=a"`
	T     time.Time               `qs:"t"`
	Unix  *time.Time              `qs:"unix,unix"`
	D     time.Duration           `qs:"d,unit=ms"`
	Raw   []byte                  `qs:"raw"`
	IP    netip.Addr              `qs:"ip"`
	JSON  []int                   `qs:"j,json"`
	O     bind.Optional[int]      `qs:"o"`
	OL    bind.Optional[[]string] `qs:"ol"`
	L     []string                `qs:"l"`
	I     []int                   `qs:"i"`
	P     []*int                  `qs:"p"`
	C     []string                `qs:"c,comma"`
	CI    []int                   `qs:"ci,comma,default=1"`
	Pipes [][]int                 `qs:"pp,pipe"`
	Arr   [2]int                  `qs:"arr"`
	Grid  [][]int                 `qs:"grid"`
	M     map[string]string       `qs:"m"`
	ML    map[string][]string     `qs:"ml"`
	MI    map[int]*Sink           `qs:"mi"`
	MN    map[string]int          `qs:"mn"`
	MA    map[string]any          `qs:"ma"`
	A     any                     `qs:"a"`
	Rows  []Sink                  `qs:"r"`
	Pairs []Extra                 `qs:"rr"`
	Next  *Sink                   `qs:"x"`
	In    Extra                   `qs:"in"`
	Lit   *Literal                `qs:"lit"`
}

// filledSink returns a destination that already holds pointers, slices and maps.
func filledSink() Sink {
	return Sink{
		Extra: &Extra{G: 1}, S: "old", U: new(uint8(1)), Raw: []byte("old"), JSON: []int{1}, L: []string{"old", "older"},
		P: []*int{new(1)}, Grid: [][]int{{1}}, M: map[string]string{"s": "old"}, ML: map[string][]string{"s": {"old"}},
		MI: map[int]*Sink{0: {S: "old", I: []int{1}}}, MA: map[string]any{"s": map[string]any{"n": "old"}},
		A: map[string]any{"s": []any{"old"}}, Rows: []Sink{{S: "old"}}, Next: &Sink{M: map[string]string{"s": "old"}},
	}
}

// secret is a value that no message may hold.
const secret = "hunter2"

var (
	sinkNames = strings.Fields("s str n u f b flag sort t unix d raw ip j o ol l i p c ci pp arr grid m ml mi mn ma a r r r rr rr x in lit e g S N I R nope w1 f-0-e")
	labels    = strings.Fields("0 0 1 1 2 01 10 99999999999999999999 new s n e g l a.b é %FF")
	texts     = append(strings.Fields("0 1 1 2 7 7 -3 1.5 1e2 300 a b on 1,2 a%2Cb,c 1|2 +1+ %41 %FF % 2024-03-09 1s ::1 [1] "+secret), "", "")
)

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func randomKey(r *rand.Rand, start string) string {
	key := start
	for range max(r.IntN(6)-2, 0) {
		segment := pick(r, pick(r, [][]string{sinkNames, labels, labels, {""}}))
		key += pick(r, []string{"[" + segment + "]", "[" + segment + "]", "%5B" + segment + "%5D", "." + segment, "[" + segment})
	}
	return key
}

// randomQuery favours keys that repeat the one before or share its start, since
// that is where shortcuts apply.
func randomQuery(r *rand.Rand) string {
	var pairs []string
	key := "s"
	for range r.IntN(12) {
		switch cut := strings.LastIndexAny(key, "[."); r.IntN(8) {
		case 0, 1:
		case 2:
			key = randomKey(r, key[:max(cut, 1)])
		case 3:
			key = pick(r, []string{"r", "rr", "mi", "x[r]"}) + pick(r, []string{"[0]", "[1]", "[]", ".2", "%5B0%5D"}) +
				pick(r, []string{"[s]", "[n]", "[e]", "[g]", ".b", "[l][]", "%5Bs%5D", "%5Bg%5D"})
		default:
			key = randomKey(r, pick(r, sinkNames))
		}
		pairs = append(pairs, key+pick(r, []string{"=", "=", "=", "=", "=", "=", "&", "&&"})+pick(r, texts))
	}
	return strings.Join(pairs, "&")
}

// valuesOf keeps the bad bytes that url.ParseQuery would drop with their pairs.
func valuesOf(query string) url.Values {
	values := url.Values{}
	for token := range parser.Tokens(query, parser.Options{}) {
		key, keyErr := url.QueryUnescape(token.RawKey)
		value, valueErr := url.QueryUnescape(token.RawValue)
		if keyErr == nil && valueErr == nil {
			values.Add(key, value)
		}
	}
	return values
}
