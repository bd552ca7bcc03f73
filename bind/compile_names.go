package bind

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/qs/qs/internal/names"
)

// A nameIndex gathers the spellings by which keys reach the fields of a struct.
type nameIndex struct {
	plain, bracketed map[string]*name
	literals         []int
	wildcards        []*wildcard
	spellings        []string
}

func (x *nameIndex) add(keys []string, n name) error {
	if x.plain == nil {
		x.plain, x.bracketed = map[string]*name{}, map[string]*name{}
	}
	for i, key := range keys {
		prefix, suffix, wild := strings.Cut(key, "*")
		if !wild {
			x.addPlain(key, &n)
			continue
		}
		if strings.Contains(suffix, "*") {
			return errors.New("a name may hold only one *")
		}
		w := &wildcard{n, prefix, suffix}
		if x.wildcards = append(x.wildcards, w); i == 0 {
			n.wildcard = w
		}
	}
	return nil
}

func (x *nameIndex) addPlain(key string, n *name) {
	x.plain[key], x.spellings = n, append(x.spellings, key)
	if !strings.ContainsAny(key, ".[]") {
		return
	}
	x.literals = append(x.literals, len(key))
	// Within a struct a, clients write page[size] as a[page][size] or as a[page[size]].
	for _, spelling := range []string{key + "]", nestedSpelling(key)} {
		x.bracketed[spelling], x.literals = n, append(x.literals, len(spelling))
	}
}

// nestedSpelling returns what follows the '[' when key is written in brackets.
func nestedSpelling(key string) string {
	if i := strings.IndexByte(key, '['); i > 0 && strings.HasSuffix(key, "]") {
		return key[:i] + "]" + key[i:]
	}
	return key + "]"
}

func (x *nameIndex) install(p *plan, fold bool) {
	p.names, p.bracketed = names.NewTable(x.plain, fold), names.NewTable(x.bracketed, fold)
	slices.SortFunc(x.literals, func(a, b int) int { return b - a })
	slices.SortStableFunc(x.wildcards, func(a, b *wildcard) int {
		// Of two as long, the one that takes only numbers is the more specific.
		return cmp.Or(len(b.prefix)+len(b.suffix)-len(a.prefix)-len(a.suffix), cmp.Compare(a.plan.shape, b.plan.shape))
	})
	p.literals, p.wildcards, p.spellings = slices.Compact(x.literals), x.wildcards, x.spellings
}
