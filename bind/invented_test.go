package bind_test

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"reflect"
	"strings"
	"time"

	"github.com/qs/qs/bind"
)

// An invention is a random type, and a way to make pairs that mostly suit it.
// Fast paths depend on a type's layout, which one fixed Sink cannot vary.
type invention struct {
	typ     reflect.Type
	options []string // one of which its tag may have
	texts   []string // sound values, if it is flat
	labels  []string // if it is a list or a map
	elem    *invention
	names   []string // of its fields
	fields  []*invention
}

func single[T any](options, texts string) *invention {
	return &invention{typ: reflect.TypeFor[T](), options: strings.Fields(options), texts: strings.Fields(texts)}
}

const words = "a b ab a+b %C3%A9 é (x) a%2Cb,c 0123456789abcdefghijklmnopqrstuvwxyz a+text+that+is+longer+than+one+window%21"

var (
	singles = []*invention{
		single[string]("default=a oneof=a|b", words),
		single[string]("", words),
		single[*string]("", words),
		single[[]byte]("", words+" %FF"),
		single[int]("default=7 min=1", "0 1 7 12345678 123456789 -3 %31"),
		single[uint8]("max=100", "0 1 100 101"),
		single[*int]("default=7", "0 1 7"),
		single[bool]("flag default=true", "0 1 0 1 on false %31"),
		single[float32]("", "0 1.5 1e2"),
		single[float64]("max=2", "0 -0 1.5 1.50 7. .5 12345678 1234.567 0.30000000000000004 1e%2B2"),
		single[int64]("", "0 7 07 1700000000123"),
		single[*bool]("", "0 1 True"),
		single[*time.Time]("", "2024-03-09T14%3A30%3A00Z"),
		single[time.Duration]("", "1s 1%C2%B5s"),
		single[bind.Optional[string]]("", words),
		single[time.Time]("", "2024-03-09 2024-03-09T14%3A30"),
		single[netip.Addr]("", "10.0.0.1 %3A%3A1"),
		single[bind.Optional[int]]("", "0 1"),
	}
	fieldNames = strings.Fields("a b A a.b a[b] b[] c d e f g h o:t é k_* n* fifteen_letters sixteen__letters " +
		"a_name_of_more_than_thirty_two_bytes_1 a_name_of_more_than_thirty_two_bytes_2")
	indexes  = strings.Fields("0 0 0 1 1 1 2 2 3 02 9 700 123456789")
	mapKeys  = strings.Fields("0 1 01 a b c d e f g a.b a.1 é a/b a[b] a][b")
	oddTexts = []string{"", "", "", "x", "+", "%", "%FF", "300", "a=b", "?", "%00", strings.Repeat("%C3%A9+", 50), strings.Repeat("y", 250)}
)

func invent(r *rand.Rand, depth int) *invention {
	switch choice := r.IntN(12); {
	case depth == 0 || choice < 5:
		return pick(r, singles)
	case choice < 8:
		elem := invent(r, depth-1)
		list := &invention{typ: reflect.SliceOf(elem.typ), elem: elem, labels: indexes}
		if elem.texts != nil {
			list.options = []string{"comma", "compact", "default=1"}
		}
		return list
	case choice == 8:
		return inventMap(r, depth)
	case choice == 9:
		s := inventStruct(r, depth)
		s.typ = reflect.PointerTo(s.typ)
		return s
	}
	return inventStruct(r, depth)
}

func inventMap(r *rand.Rand, depth int) *invention {
	key, elem := reflect.TypeOf(pick(r, []any{"", "", "", 0})), invent(r, depth-1)
	if r.IntN(3) == 0 {
		elem = &invention{typ: reflect.TypeFor[[]string](), elem: singles[1], labels: indexes}
	}
	return &invention{typ: reflect.MapOf(key, elem.typ), elem: elem, labels: mapKeys, options: []string{"oneof=a|1"}}
}

func inventStruct(r *rand.Rand, depth int) *invention {
	// Names that can be mistaken for each other, names that cannot, or all.
	s, pool := new(invention), pick(r, [][]string{fieldNames[:6], fieldNames[6:12], fieldNames[6:12], fieldNames})
	var fields []reflect.StructField
	for i, n := range r.Perm(len(pool))[:1+r.IntN(6)] {
		name, field := pool[n], invent(r, depth-1)
		for strings.Contains(name, "*") && field.elem == nil {
			field = invent(r, max(depth-1, 1))
		}
		tag := name
		if r.IntN(4) == 0 {
			tag += "," + pick(r, append([]string{"required", "alias=z" + fmt.Sprint(i)}, field.options...))
		}
		if field.fields != nil && r.IntN(5) == 0 {
			name, tag = "", ",inline"
		}
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: field.typ, Tag: reflect.StructTag(`qs:"` + tag + `"`)})
		s.names, s.fields = append(s.names, name), append(s.fields, field)
	}
	s.typ = reflect.StructOf(fields)
	return s
}

// A client writes keys in one style, and now and then something odd.
type client struct {
	*rand.Rand
	dots, escapes bool
	calm          int // an oddity comes once in so many chances
	pairs         []string
}

func (v *invention) query(r *rand.Rand) string {
	c := client{Rand: r, dots: r.IntN(3) == 0, escapes: r.IntN(2) == 0, calm: pick(r, []int{10, 60, 1000})}
	c.send(v, "")
	// Redirects and merged links repeat pairs.
	for len(c.pairs) > 0 && r.IntN(4) == 0 {
		key, value, _ := strings.Cut(pick(r, c.pairs), "=")
		c.pairs = append(c.pairs, pick(r, []string{key, key, strings.ToUpper(key)})+"="+value)
	}
	if r.IntN(3) == 0 {
		r.Shuffle(len(c.pairs), func(i, j int) { c.pairs[i], c.pairs[j] = c.pairs[j], c.pairs[i] })
	}
	return strings.Join(c.pairs, "&")
}

func (c *client) odd() bool { return c.IntN(c.calm) == 0 }

func (c *client) extend(key, segment string) string {
	if c.odd() {
		segment = pick(c.Rand, []string{strings.ToUpper(segment), "z0", "z1", "", "nope", segment + "x", segment + "]", "{", "h?q", "%61"})
	}
	switch {
	case key == "":
		return segment
	case c.dots != c.odd():
		return key + "." + segment
	}
	return key + "[" + segment + "]"
}

func (c *client) send(v *invention, key string) {
	switch {
	case c.odd():
		c.sendText(c.extend(key, pick(c.Rand, fieldNames)), "1")
	case v.texts != nil:
		for c.sendText(key, pick(c.Rand, v.texts)); c.odd() || v.typ.Kind() == reflect.Bool && c.IntN(3) == 0; {
			c.sendText(key, pick(c.Rand, v.texts))
		}
	case v.elem != nil:
		c.sendItems(v, key)
	}
	for i, field := range v.fields {
		switch prefix, _, wild := strings.Cut(v.names[i], "*"); {
		case c.IntN(4) == 0:
		case v.names[i] == "":
			c.send(field, key)
		case wild:
			c.send(field.elem, c.extend(key, prefix+pick(c.Rand, field.labels)))
		default:
			c.send(field, c.extend(key, v.names[i]))
		}
	}
}

func (c *client) sendItems(v *invention, key string) {
	ending, labelled := pick(c.Rand, []string{"", "[]"}), v.typ.Kind() == reflect.Map || c.IntN(2) == 0 || v.elem.texts == nil
	counts := c.IntN(2) == 0
	for i := range pick(c.Rand, []int{1, 2, 3, 3, 12, 21}) {
		switch {
		case len(c.pairs) > 60:
		case !labelled && !c.odd():
			c.send(v.elem, key+ending)
		case !counts && c.IntN(4) == 0:
			c.send(v.elem, c.extend(key, pick(c.Rand, v.labels)))
		default:
			c.send(v.elem, c.extend(key, fmt.Sprint(i)))
		}
	}
}

func (c *client) sendText(key, text string) {
	if c.escapes != c.odd() {
		key = url.QueryEscape(key)
	}
	if c.odd() {
		text = pick(c.Rand, oddTexts)
	}
	if !c.odd() {
		key += "=" + text
	}
	c.pairs = append(c.pairs, key)
}
