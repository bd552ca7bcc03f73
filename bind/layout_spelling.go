package bind

import (
	"maps"
	"slices"
	"strings"

	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/names"
	"github.com/qs/qs/internal/wire"
)

// A spelling is a raw key that clients usually send for a slot. The general way
// has resolved it to that slot ahead of time, so the fast paths need no rules of notation.
type spelling struct {
	wire.Key
	slot
	shortcut shortcut
	direct   uint64    // its bit, if its value can be written with no closer look
	listed   uint64    // its bit, if it is a list's
	value    *plan     // of the single value, of what it points to, or of a list's items
	next     *spelling // the one to expect after it
	owner    *plan     // the struct whose slot it is
	field    *field    // nil for a slot of a nested struct
	depth    int32
	points   bool // its slot is a pointer to its value
}

// noSpelling is what to expect when there is nothing to expect.
var noSpelling = &spelling{Key: wire.NoKey}

// A style is one way in which clients write every key.
type style struct{ dots, escaped bool }

// The likeliest style is first.
var styles = [...]style{{escaped: true}, {}, {dots: true, escaped: true}, {dots: true}}

// join writes a path as a key, or as the end of one.
func (s style) join(path []string, whole bool) (key string) {
	for i, name := range path {
		switch {
		case i == 0 && whole:
			key = name
		case s.dots:
			key += "." + name
		default:
			key += "[" + nestedSpelling(name)
		}
	}
	return key
}

// A speller gathers the spellings of one struct.
type speller struct {
	*compiler
	owner *plan
	whole bool // they are whole keys, not the ends of keys
	byKey map[string]*spelling
	all   []*spelling
}

// spellEndings fills in how keys end within p.
func (c *compiler) spellEndings(p *plan) {
	s := speller{compiler: c, owner: p}
	s.spell()
	p.endings, p.plainEndings = s.dictionary(), s.plainTable()
}

// spellKeys fills in the keys of root p.
func (c *compiler) spellKeys(p *plan) {
	s := speller{compiler: c, owner: p, whole: true}
	p.firstKey = s.spell()
	// With the other names too, a plain key that is not found is known to be unknown.
	fold := !c.options.ExactCase && !p.hasNamesAlike()
	for _, key := range p.spellings {
		if s.byKey[key] == nil && isPlainName(key) {
			s.add(key, fold).next = noSpelling
		}
	}
	p.keys, p.plainKeys = s.dictionary(), s.plainTable()
	for _, f := range p.fields {
		if k := s.byKey[f.key]; k != nil && k.field == f && k.bit != 0 {
			p.declared = append(p.declared, k)
		}
	}
}

func isPlainName(name string) bool { return wire.IsPlain(name) && !strings.Contains(name, "=") }

func (s *speller) dictionary() wire.Dictionary[spelling] {
	return wire.NewDictionary(s.all, func(k *spelling) *wire.Key { return &k.Key })
}

// plainTable keeps only the spellings that need no unescaping.
func (s *speller) plainTable() names.Table[spelling] {
	maps.DeleteFunc(s.byKey, func(key string, _ *spelling) bool { return strings.ContainsAny(key, "%+") })
	return names.NewTable(s.byKey, !s.options.ExactCase)
}

// spell adds each target in each style. It links them in the order of their
// declaration, which most clients keep, and returns the first.
func (s *speller) spell() (first *spelling) {
	s.byKey, first = map[string]*spelling{}, noSpelling
	targets := slices.DeleteFunc(s.owner.targets(), func(t target) bool { return s.shortcutFor(&t.slot) == noShortcut })
	if s.whole {
		targets = append(targets, s.farTargets(s.owner)...)
	}
	for _, style := range styles {
		var chain, aliases []*spelling
		for _, t := range targets {
			key := style.join(t.path, s.whole)
			isAlias := t.path[len(t.path)-1] != t.fields[len(t.fields)-1].key
			if t.plan.shape == shapeList {
				aliases = append(aliases, s.spelling(t, key+"[]", style))
			}
			if k := s.spelling(t, key, style); isAlias {
				aliases = append(aliases, k)
			} else if k != nil {
				chain = append(chain, k)
			}
		}
		for i, k := range chain {
			// After the last field of a row comes the first of the next.
			k.expect(chain[(i+1)%len(chain)])
		}
		for _, k := range aliases {
			k.expect(noSpelling)
		}
		if first == noSpelling && chain != nil {
			first = chain[0]
		}
	}
	return first
}

// expect says what comes after k, unless that is settled. After an item comes another.
func (k *spelling) expect(next *spelling) {
	if k == nil || k.next != nil {
		return
	}
	if k.next = next; k.shortcut == listShortcut {
		k.next = k
	}
}

// spelling returns key as a spelling of t, or nil if it would read as anything else.
func (s *speller) spelling(t target, key string, style style) *spelling {
	r := route{key: key, maxDepth: s.options.MaxDepth, fold: !s.options.ExactCase}
	path := keypath.Of(key)
	if !s.whole {
		path, _ = keypath.After(key, 0)
	}
	steps := len(t.fields)
	if t.plan.shape == shapeList {
		steps++
	}
	isField := func(s step, f *field) bool { return s.field == f }
	if r.follow(s.owner, path) != found || r.starred || len(r.steps) != steps || !slices.EqualFunc(r.steps[:len(t.fields)], t.fields, isField) {
		return nil
	}
	if style.escaped {
		key = wire.Escape(key, s.options.Syntax.Plus)
	} else if strings.ContainsAny(key, "%&+=\x00") {
		return nil
	}
	k := s.byKey[key]
	if k == nil {
		k = s.add(key, !s.options.ExactCase && !t.alike)
		k.aim(t, s.shortcutFor(&t.slot))
		k.depth, s.owner.deepest = int32(r.depth), max(s.owner.deepest, r.depth)
	}
	return k
}

func (k *spelling) aim(t target, how shortcut) {
	k.slot, k.shortcut, k.value = t.slot, how, t.plan
	k.points = t.plan.kind == kindPointer && t.plan.elem == t.plan.core
	if k.points || t.plan.shape == shapeList {
		k.value = t.plan.elem
	}
	if how == singleShortcut && !k.points {
		k.direct = k.bit
	} else if how == listShortcut {
		k.listed = k.bit
	}
	if len(t.fields) == 1 {
		k.field = t.fields[0]
	}
}

func (s *speller) add(key string, fold bool) *spelling {
	k := &spelling{Key: wire.NewKey(key, fold), owner: s.owner}
	s.byKey[key], s.all = k, append(s.all, k)
	return k
}
