package bind

import (
	"strings"

	"github.com/qs/qs/internal/reflectx"
)

// A laterValue is one whose text needs memory of its own. Such values wait, so
// that one allocation of just the right size serves them all: spare bytes cost
// more in collections than the waiting does.
type laterValue struct {
	key          *spelling
	at           reflectx.Addr
	offset, size int32 // of its pair, and of its text
}

// postpone notes that raw, the value of the pair at offset, is to go to at.
func (d *decoder) postpone(k *spelling, at reflectx.Addr, offset int, raw string) (next int) {
	size, escaped := d.syntax.TextSize(raw)
	// A bool must be set before its next pair comes.
	if raw == "" || !escaped && !d.borrowed || k.value.kind == kindBool {
		return d.readOddValue(k, offset)
	}
	d.later[d.postponed] = laterValue{k, at, int32(offset), int32(size)}
	d.postponed, d.pairsLeft, d.deferredText = d.postponed+1, d.pairsLeft-1, d.deferredText+size
	if next = offset + k.Len + len(raw) + 1; d.postponed == len(d.later) {
		d.storePostponed(min(next, len(d.scanner.Query)))
	}
	return next
}

// storePostponed stores the values that wait. The query has been read up to offset end.
func (d *decoder) storePostponed(end int) {
	d.out.Expect = d.deferredText + len(d.scanner.Query) - end
	for i := range d.postponed {
		v := &d.later[i]
		k := v.key
		if d.deferredText -= int(v.size); d.taken&k.bit == 0 {
			continue
		}
		switch text := d.syntax.UsualText(&d.out, &d.scanner, int(v.offset)+k.Len, int(v.size)); {
		case text != "" && k.value.action == kindString:
			*reflectx.As[string](v.at) = text
		case text != "" && d.convert(k.value, text, v.at) == nil:
		default:
			if p, _ := d.pairAt(k, int(v.offset)); k.shortcut == listShortcut || !d.takeSingle(&k.slot, k.field, p) {
				d.takeBack(d.plan.families(k.bit), end)
			}
		}
	}
	d.postponed = 0
}

// own replaces a borrowed query with a copy. Only the hot loop and the postponed
// values know to keep no part of one, so every other way to read calls it first.
func (d *decoder) own() {
	if d.borrowed {
		d.borrowed = false
		d.syntax.Scan(&d.scanner, strings.Clone(d.scanner.Query))
	}
}
