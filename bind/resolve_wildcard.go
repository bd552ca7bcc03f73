package bind

import (
	"strings"

	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/names"
	"github.com/qs/qs/internal/scalar"
)

// followWildcards is follow for a struct with wildcards, which take the keys
// that would otherwise be unknown.
func (r *route) followWildcards(p *plan, path keypath.Path) verdict {
	steps, depth, folded := len(r.steps), r.depth, r.folded
	rest, v := r.field(p, path)
	// Trying a second way into rows at every level would take exponential time.
	descended := v == found && !r.steps[len(r.steps)-1].plan.isFlat()
	if v == found {
		v = r.follow(r.steps[len(r.steps)-1].plan, rest)
	}
	if v != unknown {
		return v
	}
	key, _ := path.Whole()
	for _, w := range p.wildcards {
		inner := w.plan.core.elem
		if descended && !inner.isFlat() && inner.shape != shapeAny {
			continue
		}
		star, rest, matches := w.match(key, r.fold)
		if !matches {
			continue
		}
		r.steps, r.depth, r.starred = r.steps[:steps], depth, true
		r.folded = folded || !strings.HasPrefix(key, w.prefix)
		r.name(&w.name, rest)
		if container := w.plan.core; container.shape == shapeList {
			r.index(container, star, rest)
		} else {
			r.enter(container, star, rest)
		}
		if v := r.follow(inner, rest); v != unknown {
			return v
		}
		descended = descended || !inner.isFlat()
	}
	return unknown
}

// match returns what the '*' stands for in key, and the path that follows.
func (w *wildcard) match(key string, fold bool) (star string, rest keypath.Path, ok bool) {
	same := func(a, b string) bool { return a == b || fold && names.EqualFold(a, b) }
	if len(key) < len(w.prefix)+len(w.suffix) || !same(key[:len(w.prefix)], w.prefix) {
		return "", rest, false
	}
	key = key[len(w.prefix):]
	container := w.plan.core
	switch inner := container.elem; {
	case container.shape == shapeList || container.hasIntegerKeys():
		if star, _ = scalar.CutDigits(key); star == "" {
			return "", rest, false
		}
	case inner.isFlat():
		star = key[:len(key)-len(w.suffix)]
	case w.suffix != "":
		star, _, _ = strings.Cut(key, w.suffix)
	case inner.shape == shapeAny:
		star, _, _ = keypath.Of(key).NextBracket()
	default:
		star, _, _ = keypath.Of(key).Next()
	}
	after := key[len(star):]
	if len(after) < len(w.suffix) || !same(after[:len(w.suffix)], w.suffix) {
		return "", rest, false
	}
	if rest, ok = keypath.After(after, len(w.suffix)); !ok {
		// In form-0-name, a name follows with no dot before it.
		rest = keypath.Of(after[len(w.suffix):])
	}
	startsWithBracket := star == "" && w.prefix == "" && rest.Opener == keypath.Bracket
	return star, rest, !startsWithBracket && (rest.Opener != keypath.Dot || container.elem.shape != shapeSingle)
}
