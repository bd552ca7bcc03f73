package qs_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/qs/qs"
)

type Wide struct {
	*Address
	S      string                    `qs:"s"`
	I      int64                     `qs:"i,omitempty"`
	U      uint32                    `qs:"u,default=7"`
	F      float64                   `qs:"f"`
	Small  float32                   `qs:"small"`
	B      bool                      `qs:"b,int"`
	Flag   bool                      `qs:"flag,flag"`
	T      time.Time                 `qs:"t"`
	Unix   *time.Time                `qs:"unix,unix"`
	D      time.Duration             `qs:"d,unit=ms"`
	Raw    []byte                    `qs:"raw"`
	Hash   [3]byte                   `qs:"hash"`
	IP     netip.Addr                `qs:"ip"`
	Text   *string                   `qs:"a.b"`
	Maybe  qs.Optional[int]          `qs:"maybe"`
	Tags   []string                  `qs:"tags,brackets"`
	IDs    []int                     `qs:"ids,comma"`
	Holes  []*int16                  `qs:"holes,indexed"`
	Pair   [2]float64                `qs:"pair"`
	Grid   [][]int                   `qs:"grid"`
	Items  []*Item                   `qs:"items"`
	Meta   map[string]string         `qs:"meta"`
	Lists  map[string][]int          `qs:"lists"`
	ByID   map[int8]Address          `qs:"by"`
	Nested map[string]map[uint8]bool `qs:"nested"`
	UTM    map[string]int            `qs:"utm_*"`
	Media  []string                  `qs:"Media*"`
	JSON   []int                     `qs:"json,json"`
	Next   *Wide                     `qs:"next"`
}

func randomText(r *rand.Rand) string {
	pieces := []string{"a", "B", "7", " ", "&", "=", "+", "%", "%41", ",", ".", "[", "]", "?", "#", ";", "é", "😀", "\n", "\x00"}
	var text strings.Builder
	for range r.IntN(5) {
		text.WriteString(pieces[r.IntN(len(pieces))])
	}
	return text.String()
}

// fill sets v at random. Its lists and maps are nil or not empty, since Marshal
// does not tell empty from nil.
func fill(r *rand.Rand, v reflect.Value) {
	switch target := v.Addr().Interface().(type) {
	case *time.Time:
		*target = time.Unix(r.Int64N(1e10)-5e9, r.Int64N(2)*r.Int64N(1e9)).UTC()
		return
	case *netip.Addr:
		*target = netip.AddrFrom4([4]byte{10, 0, 0, byte(r.Uint32())})
		return
	case *qs.Optional[int]:
		*target = []qs.Optional[int]{{}, {Present: true, Empty: true}, {Value: r.IntN(3), Present: true}}[r.IntN(3)]
		return
	case *[]byte:
		*target = []byte("\xFF" + randomText(r))
		return
	}
	number := r.Uint64() >> r.IntN(65)
	switch kind := v.Kind(); {
	case kind == reflect.String:
		v.SetString(randomText(r))
	case kind == reflect.Bool:
		v.SetBool(r.IntN(2) == 0)
	case v.CanInt():
		v.SetInt(int64(number))
	case v.CanUint():
		v.SetUint(number)
	case v.CanFloat():
		v.SetFloat(r.NormFloat64() * math.Pow10(r.IntN(60)-30))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			fill(r, v.Field(i))
		}
	case kind == reflect.Array || kind == reflect.Slice:
		if kind == reflect.Slice {
			count := 1 + r.IntN(3)
			v.Set(reflect.MakeSlice(v.Type(), count, count))
		}
		for i := range v.Len() {
			fill(r, v.Index(i))
		}
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range 1 + r.IntN(2) {
			key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			fill(r, key)
			fill(r, value)
			v.SetMapIndex(key, value)
		}
	case r.IntN(3) == 0:
		v.Set(reflect.New(v.Type().Elem()))
		fill(r, v.Elem())
	}
}

func TestRandomValuesRoundTrip(t *testing.T) {
	r, written := rand.New(rand.NewPCG(1, 2)), 0
	const count = 4000
	for i := range count {
		var v, back Wide
		fill(r, reflect.ValueOf(&v).Elem())
		codec := []*qs.Codec{brackets, dots}[i%2]
		text, err := codec.Marshal(v)
		if err != nil {
			// Only a map key with brackets may have no spelling.
			require.ErrorContains(t, err, "read as another")
			continue
		}
		written++
		require.Empty(t, strings.Trim(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789*-._%+,&="))
		require.NoError(t, codec.Unmarshal(text, &back), text)
		require.Equal(t, v, back, text)
	}
	require.Greater(t, written, count*9/10)
}

// spell writes a path in a random mix of notations.
func spell(r *rand.Rand, path ...any) string {
	key := fmt.Sprint(path[0])
	if r.IntN(4) == 0 {
		key = strings.ToUpper(key)
	}
	for _, segment := range path[1:] {
		key += fmt.Sprintf([]string{"[%v]", "%%5B%v%%5D", "%%5b%v%%5d", ".%v"}[r.IntN(4)], segment)
	}
	return key
}

// inAnyNotation returns the pairs of doc in groups. The order within a group matters.
func inAnyNotation(r *rand.Rand, doc Doc) (groups [][]string) {
	pair := func(value any, path ...any) string {
		return spell(r, path...) + "=" + url.QueryEscape(fmt.Sprint(value))
	}
	add := func(pairs ...string) { groups = append(groups, pairs) }
	step, base := 1+r.IntN(2)*r.IntN(1000), r.IntN(2)
	label := func(i int) int { return base + i*step }
	list := func(items any, path ...any) {
		var inOrder []string
		labelled, suffix := r.IntN(2) == 0, []string{"=", "[]=", "%5B%5D="}[r.IntN(3)]
		for i, item := range reflect.ValueOf(items).Seq2() {
			if labelled {
				add(pair(item, append(path, label(int(i.Int())))...))
			} else {
				inOrder = append(inOrder, strings.Replace(pair(item, path...), "=", suffix, 1))
			}
		}
		add(inOrder...)
	}
	add(pair(doc.Q, "q"))
	add(pair(doc.Page, "page"))
	add(pair(doc.Ratio, "ratio"))
	add(pair(doc.Active, "active"))
	add(pair(doc.Since.Format(time.RFC3339Nano), "since"))
	add(pair(doc.Address.City, "address", "city"))
	add(pair(doc.Address.Zip, "address", "zip"))
	list(doc.Tags, "tags")
	list(doc.IDs, "ids")
	for i, item := range doc.Items {
		add(pair(item.SKU, "items", label(i), "sku"))
		add(pair(item.Qty, "items", label(i), "qty"))
		add(pair(item.Price, "items", label(i), "price"))
		add(pair(item.Gift, "items", label(i), "gift"))
		list(item.Opts, "items", label(i), "opts")
	}
	for i, inner := range doc.Grid {
		list(inner, "grid", label(i))
	}
	for key, value := range doc.Meta {
		add(pair(value, "meta", key))
	}
	return groups
}

func TestEveryNotationAndOrderGivesOneValue(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		var want Doc
		fill(r, reflect.ValueOf(&want).Elem())
		want.Limit, want.Meta = nil, map[string]string{[]string{"k", "app.io/name"}[r.IntN(2)]: randomText(r)}
		var pairs []string
		for groups := inAnyNotation(r, want); len(groups) > 0; {
			if i := r.IntN(len(groups)); len(groups[i]) == 0 {
				groups = append(groups[:i], groups[i+1:]...)
			} else {
				pairs, groups[i] = append(pairs, groups[i][0]), groups[i][1:]
			}
		}
		query := strings.Join(pairs, "&")
		got, err := qs.Decode[Doc](query)
		require.NoError(t, err, query)
		require.Equal(t, want, got, query)
	}
}
