package bind

import (
	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/wire"
)

// A claim is where the keys that were just written must lead, from their container.
type claim struct {
	container *plan
	field     *field // if the container is a struct
	label     string // if it is a map, or the field is a wildcard
	labelled  bool
}

// verify resolves the keys written since out[from], as decoding will. k is the
// key of the container. It serves the few keys that could be read another way.
func (e *encoder) verify(c claim, k key, from int) *writeError {
	t := trees.Get().(*tree)
	defer t.release()
	r := &t.route
	r.maxDepth, r.fold = maxLimit, !e.codec.options.ExactCase
	var written wire.Scanner
	e.codec.syntax.Scan(&written, wire.View(e.out))
	for offset := from; offset < len(e.out); {
		raw, _, end, _ := written.Cut(offset)
		if end > offset {
			text, _ := e.codec.syntax.Text(&t.keys, raw[len(k.text):])
			if !c.isMetBy(r, text, k.bare) {
				return e.fail(key{text: []byte(raw)}, "its key would be read as another")
			}
		}
		offset = end + 1
	}
	return nil
}

func (c claim) isMetBy(r *route, text string, bare bool) bool {
	var v verdict
	if path, _ := keypath.After(text, 0); bare {
		v = r.resolve(c.container, text)
	} else {
		r.steps = r.steps[:0]
		v = r.follow(c.container, path)
	}
	steps := r.steps
	for c.field != nil && len(steps) > 0 && steps[0].field != nil && steps[0].field.flattened {
		steps = steps[1:]
	}
	if c.field != nil {
		if len(steps) == 0 || steps[0].field != c.field {
			return false
		}
		steps = steps[1:]
	}
	return v == found && (!c.labelled || len(steps) > 0 && steps[0].op.labelled() && steps[0].label == c.label)
}
