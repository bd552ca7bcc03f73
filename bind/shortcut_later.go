package bind

import (
	"strings"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

// A laterValue is one whose text needs memory of its own. Such values wait, so
// that one allocation of just the right size serves them all: spare bytes cost
// more in collections than the waiting does.
type laterValue struct {
	key    *spelling
	offset int32 // of its pair
	item   int32 // its place, in a list
}

// postpone notes that the pair at offset, whose value is raw, is for k's slot.
func (d *decoder) postpone(k *spelling, offset int, raw string, marks wire.Marks) (next int) {
	size, escaped := len(raw), false
	if marks != 0 {
		size, escaped = d.syntax.TextSize(raw)
	}
	// A bool must be set before its next pair comes.
	if raw == "" || marks != 0 && !escaped && !d.borrowed || k.value.kind == kindBool {
		return d.readOddValue(k, offset)
	}
	v := &d.later[d.postponed]
	if v.key, v.offset = k, int32(offset); k.shortcut == listShortcut {
		v.item = int32(reflectx.As[reflectx.Slice](d.dst.Field(k.offset)).Len - 1)
	}
	if k.value.core.kind == kindText {
		size *= 2 // UnmarshalText gets a copy
	}
	d.postponed, d.pairsLeft, d.laterBytes = d.postponed+1, d.pairsLeft-1, d.laterBytes+size
	if next = offset + k.Len + len(raw) + 1; d.postponed == len(d.later) {
		d.storePostponed(min(next, len(d.scanner.Query)))
	}
	return next
}

// storePostponed stores the values that wait. The query has been read up to offset end.
func (d *decoder) storePostponed(end int) {
	d.out.Expect = d.laterBytes + d.deferredText + len(d.scanner.Query) - end
	d.out.Reserve(d.laterBytes)
	for _, v := range d.later[:d.postponed] {
		k := v.key
		if d.taken&k.bit == 0 {
			continue
		}
		at := d.dst.Field(k.offset)
		if k.shortcut == listShortcut {
			at = k.value.Item(at.Deref(), int(v.item))
		}
		switch text := d.syntax.UsualText(&d.out, &d.scanner, int(v.offset)+k.Len); {
		case text != "" && k.value.action == kindString:
			*reflectx.As[string](at) = text
		case text != "" && d.convert(k.value, text, at) == nil:
		default:
			if p, _ := d.pairAt(k, int(v.offset)); k.shortcut == listShortcut || !d.takeSingle(&k.slot, k.field, p) {
				d.takeBack(d.plan.families(k.bit), end)
			}
		}
	}
	d.postponed, d.laterBytes = 0, 0
}

// own replaces a borrowed query with a copy. Only the hot loop and the outline
// know to keep no part of one, so every other way to read calls it first.
func (d *decoder) own() {
	if d.borrowed {
		d.borrowed = false
		d.syntax.Scan(&d.scanner, strings.Clone(d.scanner.Query))
	}
}
