package parser

import (
	"slices"

	"github.com/qs/qs/internal/wire"
)

// Pair is a decoded key and its value.
type Pair struct {
	Key, Value string
	Bare       bool // sent without '='
	Offset     int  // of the key in the input; -1 for a pair that was added
}

// Pairs is a query in its order, duplicates included.
type Pairs []Pair

// Value returns the last value of key, and whether there is one.
func (p Pairs) Value(key string) (string, bool) {
	for _, pair := range slices.Backward(p) {
		if pair.Key == key {
			return pair.Value, true
		}
	}
	return "", false
}

// Values returns every value of key, in order.
func (p Pairs) Values(key string) []string {
	var values []string
	for _, pair := range p {
		if pair.Key == key {
			values = append(values, pair.Value)
		}
	}
	return values
}

// Keys returns each key once, in order of first appearance.
func (p Pairs) Keys() []string {
	var keys []string
	seen := make(map[string]bool)
	for _, pair := range p {
		if !seen[pair.Key] {
			seen[pair.Key] = true
			keys = append(keys, pair.Key)
		}
	}
	return keys
}

// Add appends a pair.
func (p *Pairs) Add(key, value string) {
	*p = append(*p, Pair{Key: key, Value: value, Offset: -1})
}

// Set leaves key with the one value, in the place of its first pair or else at the end.
func (p *Pairs) Set(key, value string) {
	i := slices.IndexFunc(*p, func(pair Pair) bool { return pair.Key == key })
	if i < 0 {
		i = len(*p)
	}
	p.Del(key)
	*p = slices.Insert(*p, i, Pair{Key: key, Value: value, Offset: -1})
}

// Del removes every pair of key.
func (p *Pairs) Del(key string) {
	*p = slices.DeleteFunc(*p, func(pair Pair) bool { return pair.Key == key })
}

// String returns the pairs as a query, escaped as by [Escape]. Bare keys stay bare.
func (p Pairs) String() string {
	var out []byte
	for i, pair := range p {
		if i > 0 {
			out = append(out, '&')
		}
		out, _ = wire.AppendEscaped(out, pair.Key, PlusSpace)
		// A bare empty key would be no pair at all.
		if !pair.Bare || pair.Value != "" || pair.Key == "" {
			out, _ = wire.AppendEscaped(append(out, '='), pair.Value, PlusSpace)
		}
	}
	return wire.View(out)
}
