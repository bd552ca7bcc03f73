package bind

import (
	"slices"
	"strings"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/scalar"
)

// takeRepeat deals with a further pair for a single value, if it has no need of judging.
func (d *queryDecoder) takeRepeat(k *spelling, p pair) bool {
	if d.taken&^d.blank&k.bit == 0 || d.tree != nil && len(d.tree.faults) > 0 || k.points {
		return false
	}
	held := d.dst.Field(k.offset)
	if k.plan.action == kindString {
		d.storeBatch(int(p.pos))
		text, problem := d.text(k.plan, p)
		return problem == nil && text == *reflectx.As[string](held)
	}
	var room uint64
	sent := reflectx.AddrOf(&room)
	switch {
	case !k.plan.isScalar() || !k.plan.isPlainNumber() || p.marks != 0 || k.plan.parseScalar(p.value, sent) != nil:
		return false
	// A checkbox follows its hidden input. Only an exact name beats a folded one.
	case k.plan.kind == kindBool && d.agreed&k.bit == 0 && d.repeatsLastKey(k, int(p.pos)):
		*reflectx.As[bool](held) = *reflectx.As[bool](held) || *reflectx.As[bool](sent)
		return true
	}
	d.agreed |= k.bit
	return held.Uint(k.plan.Size) == sent.Uint(k.plan.Size)
}

// repeatsLastKey reports whether the key at offset is, to the byte, that of the pair before it.
func (d *decoder) repeatsLastKey(k *spelling, offset int) bool {
	query := d.scanner.Text
	last := max(strings.LastIndexByte(query[:offset-1], '&')+1, d.start)
	return strings.HasPrefix(query[last:], query[offset:offset+k.Len])
}

// agreedText returns the text that stands for all the repeats of a single value, or "".
func (k *spelling) agreedText(texts []string) string {
	switch first := texts[0]; {
	case k.shortcut != singleShortcut:
	case !slices.ContainsFunc(texts, func(text string) bool { return text != first }):
		return first
	case k.plan.action == kindBool && len(texts) == 2:
		// A checkbox follows its hidden input.
		_, isBool := scalar.Bool(first)
		if ticked, _ := scalar.Bool(texts[1]); isBool && ticked {
			return texts[1]
		}
	}
	return ""
}
