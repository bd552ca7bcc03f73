package bind

import (
	"strings"

	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/wire"
)

// sketchValues files the values of a key of url.Values.
func (d *decoder) sketchValues(key string, texts []string) bool {
	o := d.needOutline()
	for i, text := range texts {
		if o.isTooDeep() || !wire.IsText(text) {
			return false
		}
		l := d.sketchShallowKey(o, key)
		if l == nil {
			var from int
			d.scanner.ScanKey(key)
			if l, from = d.sketch(o, o.resume(key), 0); l == nil {
				d.passOver(key)
				return from == unknownKey && strings.IndexByte(key, '=') < 0
			}
			o.spoiled = o.spoiled || from <= len(key)
		}
		// Two spellings that append to one list would do so in the map's order.
		if f := &o.frames[l.frame]; f.container.kind == kindStruct {
			l.label = key
		} else if f.appended && int(l.slot) != i || f.container.entries == stringsValues {
			o.spoiled = true
		}
		l.value = text
	}
	return true
}

// sketchShallowKey is sketch for an unescaped key with one label, in a list or map of the root.
func (d *decoder) sketchShallowKey(o *outline, key string) *leaf {
	if o.lead == "" || !strings.HasPrefix(key, o.lead) {
		name, rest, _ := keypath.Of(key).Next()
		n := d.containerNamed(name)
		if n == nil || rest.Opener == keypath.End || d.codec.options.MaxDepth < 2 || !d.maySketch(&n.slot) {
			return nil
		}
		o.lead, o.leadFrame = key[:len(name)+1], o.frameIn(0, &n.slot)
		o.frames[o.leadFrame].depth = 1
	}
	p, path := o.frames[o.leadFrame].container, keypath.Path{Text: key[len(o.lead):], Opener: keypath.Opener(o.lead[len(o.lead)-1])}
	if p.kind == kindMap {
		if label := p.entryLabel(path); label != "" && wire.IsText(label) {
			return o.addEntry(o.leadFrame, label)
		}
		return nil
	}
	label, ending, ok := path.Index()
	switch row := p.elem.core; {
	case !ok:
	case row.shape == shapeSingle && ending == "":
		return o.addItem(o.leadFrame, label)
	case row.shape == shapeStruct:
		if k, folded := row.plainEndings.Find(ending); k != nil && (k.Folds || !folded) {
			if at := o.rowAt(o.leadFrame, label); at != 0 {
				return d.sketchEnding(o, at, k)
			}
		}
	}
	return nil
}
