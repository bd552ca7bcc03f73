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
		direct := c.writesDirectly(f.plan) || f.plan.kind == kindPointer && !f.plan.hasOwnText && c.writesDirectly(f.plan.elem)
		f.encodedKey.direct = direct && f.key != "" && !f.required && !f.encodedKey.contested && (f.defaults == nil || !f.omitEmpty)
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
		staysOpen = w.suffix != "" && strings.Contains("-_.:", w.suffix[len(w.suffix)-1:]) && !w.plan.core.elem.isFlat()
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
