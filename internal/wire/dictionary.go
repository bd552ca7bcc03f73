package wire

import (
	"math/bits"
	"strings"
)

// A Key is a raw key, prepared to be compared a word at a time.
type Key struct {
	Len     int
	mask    uint64 // the bytes of the first word that are the key's
	head    keyWord
	rest    []keyWord
	hash    uint64
	escaped bool
}

type keyWord struct {
	offset      int
	text, cases uint64 // cases has the bits that letter case may change; they are set in text
}

// NoKey stands nowhere.
var NoKey = Key{head: keyWord{text: 1}}

// NewKey prepares raw, which has no '=' and no NUL. With fold, it also matches in
// another letter case.
func NewKey(raw string, fold bool) Key {
	var s Scanner
	s.ScanKey(raw)
	wordAt := func(offset int) keyWord {
		w := keyWord{offset: offset, text: s.Word(offset)}
		for shift := 0; shift < 64 && fold; shift += 8 {
			if byte(w.text>>shift)|0x20-'a' < 26 {
				w.cases |= 0x20 << shift
			}
		}
		w.text |= w.cases
		return w
	}
	k := Key{Len: len(raw), mask: 1<<(8*len(raw)) - 1, head: wordAt(0), escaped: strings.ContainsAny(raw, "%+")}
	for offset := 8; offset < len(raw); offset += 8 {
		k.rest = append(k.rest, wordAt(min(offset, len(raw)-8)))
	}
	for offset := 0; offset <= len(raw); offset += 8 {
		k.hash = mix(k.hash, s.Word(offset))
	}
	return k
}

// mix adds a word to a hash that is the same for every letter case.
func mix(hash, w uint64) uint64 { return (hash>>32 + (w | ones*0x20)) * 0x9E3779B97F4A7C15 }

// Begins reports whether the first eight bytes of k stand at offset i. It is
// apart from GoesOn so that each can be inlined.
func (t *Words) Begins(k *Key, i int) bool { return (t.Word(i)|k.head.cases)&k.mask == k.head.text }

// GoesOn reports whether the other bytes of k stand where it begins, at offset i.
func (t *Words) GoesOn(k *Key, i int) bool {
	for _, w := range k.rest {
		if t.Word(i+w.offset)|w.cases != w.text {
			return false
		}
	}
	return true
}

// Dictionary finds keys where they stand in a query. It is read-only once built.
type Dictionary[V any] struct {
	slots   []dictionaryEntry[V] // open addressing
	shift   uint8
	longest int
}

type dictionaryEntry[V any] struct {
	key   *Key
	value *V
}

// NewDictionary builds a Dictionary of values, no two of whose keys match the same text.
func NewDictionary[V any](values []*V, keyOf func(*V) *Key) Dictionary[V] {
	// At most a quarter is full. The keys are the programmer's, so a client cannot lengthen a run.
	width := bits.Len(uint(len(values))) + 2
	d := Dictionary[V]{slots: make([]dictionaryEntry[V], 1<<width+len(values)), shift: uint8(64 - width)}
	for _, value := range values {
		key := keyOf(value)
		i := key.hash >> d.shift
		for d.slots[i].key != nil {
			i++
		}
		d.slots[i], d.longest = dictionaryEntry[V]{key, value}, max(d.longest, key.Len)
	}
	return d
}

// At returns the value of the key that runs from offset start to a key's end, or nil.
func (d *Dictionary[V]) At(s *Scanner, start int) *V {
	var hash uint64
	i := start
	for {
		w := s.Word(i)
		if hits := equal(w, s.keyEnd); hits != 0 {
			i, hash = i+first(hits), mix(hash, w&((hits^(hits-1))>>8))
			break
		}
		if i, hash = i+8, mix(hash, w); i-start > d.longest {
			return nil
		}
	}
	for slot := hash >> (d.shift & 63); slot < uint64(len(d.slots)) && d.slots[slot].key != nil; slot++ {
		k := d.slots[slot].key
		if k.Len == i-start && s.Begins(k, start) && s.GoesOn(k, start) && (s.keyEnd != 0 || !k.escaped && i == len(s.Query)) {
			return d.slots[slot].value
		}
	}
	return nil
}

// Initials tells, by their first two bytes, most keys that begin with none of
// some names. It has a bit for each first byte and low six bits of the second.
type Initials [256]uint64

// NewInitials returns the Initials of names, in any letter case and however escaped.
func NewInitials(names []string) *Initials {
	var t Initials
	for c := range t {
		if c == '%' || c == '+' || c == '&' || c >= 0x80 {
			t[c] = 1<<64 - 1
		}
	}
	for _, name := range names {
		seconds := uint64(1<<64 - 1)
		if len(name) > 1 && name[1] < 0x80 {
			seconds = 1<<(name[1]&63) | 1<<(name[1]&63^0x20) | 1<<'%' | 1<<'+'
		}
		t[name[0]] |= seconds
		t[name[0]^0x20] |= seconds
	}
	return &t
}

// Allow reports whether a key whose first word is w may begin with one of the names.
func (t *Initials) Allow(w uint64) bool { return t[byte(w)]>>(w>>8&63)&1 != 0 }
