package bind

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/names"
	"github.com/qs/qs/internal/wire"
)

const (
	openBracket  = "%5B"
	closeBracket = "%5D"
)

// A key is the escaped key of the value being written. Longer keys are appended
// to its text, so one is good only until its next sibling is made.
type key struct {
	text  []byte
	depth int
	hops  int  // how many anys lie on the way
	bare  bool // the next segment needs no opener
	inAny bool // only brackets nest
}

// An encodedKey is a field's name as it is written, worked out once.
type encodedKey struct {
	plain     string
	bracketed string
	direct    bool // directField can write it
	contested bool // a key under it may read as another field's longer name
}

// encodeKeys prepares the fields of holder, which is struct p or flattened into it.
func (c *Codec) encodeKeys(p, holder *plan) {
	for _, f := range holder.fields {
		if f.flattened {
			c.encodeKeys(p, f.plan.core)
		}
		f.encodedKey = encodedKey{
			plain:     wire.Escape(f.key, c.options.Syntax.Plus),
			bracketed: openBracket + wire.Escape(nestedSpelling(f.key), c.options.Syntax.Plus),
			contested: c.syntax.Transcodes() || f.plan.shape != shapeSingle && slices.ContainsFunc(p.spellings, func(other string) bool {
				rest, ends := keypath.After(other, len(f.key))
				return (ends && rest.Opener != keypath.End || rest.Opener == ']') && names.EqualFold(other[:len(f.key)], f.key)
			}),
		}
		f.encodedKey.direct = f.key != "" && !f.required && !f.encodedKey.contested && c.writesDirectly(f.plan) && (f.defaults == nil || !f.omitEmpty)
	}
}

func (e *encoder) usesDots(k *key) bool { return e.codec.options.MarshalDots && !k.inAny }

// appendName appends what field f adds to k.
func (e *encoder) appendName(dst []byte, k *key, f *field) []byte {
	switch {
	case k.bare:
		return append(dst, f.encodedKey.plain...)
	case e.usesDots(k):
		return append(append(dst, '.'), f.encodedKey.plain...)
	}
	return append(dst, f.encodedKey.bracketed...)
}

func (e *encoder) fieldKey(k key, f *field) key {
	k.text, k.depth, k.bare = e.appendName(k.text, &k, f), k.depth+1, false
	return k
}

// labelKey adds a map's key or a list's number, which stands for the '*' of w if there is one.
func (e *encoder) labelKey(k key, label string, w *wildcard) key {
	dotted := e.usesDots(&k) && !strings.ContainsAny(label, ".[]")
	staysOpen := false
	if w != nil {
		label = w.prefix + label + w.suffix
		// In form-0-name, the row's names follow the wildcard directly.
		staysOpen = w.suffix != "" && strings.Contains("-_.:", w.suffix[len(w.suffix)-1:]) && !w.field.plan.core.elem.isFlat()
		dotted = e.usesDots(&k) || staysOpen || strings.ContainsAny(label, "[]")
	}
	if dotted && !k.bare {
		k.text = append(k.text, '.')
	} else if !k.bare {
		k.text = append(k.text, openBracket...)
	}
	if k.text, _ = e.appendEscaped(k.text, label); !dotted && !k.bare {
		k.text = append(k.text, closeBracket...)
	}
	k.depth, k.bare = k.depth+1, staysOpen
	return k
}

func (e *encoder) indexKey(k key, i int, w *wildcard) key {
	switch {
	case w != nil || k.bare:
		return e.labelKey(k, strconv.Itoa(i), w)
	case e.usesDots(&k):
		k.text = strconv.AppendInt(append(k.text, '.'), int64(i), 10)
	default:
		k.text = append(strconv.AppendInt(append(k.text, openBracket...), int64(i), 10), closeBracket...)
	}
	k.depth++
	return k
}

func (e *encoder) appendEscaped(dst []byte, s string) (out []byte, safe bool) {
	return wire.AppendEscaped(dst, s, e.codec.options.Syntax.Plus)
}

func (e *encoder) unescaped(raw string) string {
	text, _ := e.codec.syntax.Text(new(wire.Buffer), raw)
	return text
}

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
