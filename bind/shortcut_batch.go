package bind

import (
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

// A batch holds the values whose text needs memory of its own. They wait on the
// stack, so that one allocation of just the right size serves them all: spare
// bytes cost more in collections than the waiting does.
type batch struct {
	values      [12]waitingValue
	texts       [320]byte
	count, used int
}

type waitingValue struct {
	key  *spelling
	item int32 // its place, in a list
	size int32 // of its text
}

// place returns where v goes in the destination.
func (v *waitingValue) place(dst reflectx.Addr) reflectx.Addr {
	at := v.key.in(dst)
	if v.key.shortcut == listShortcut {
		return v.key.value.Item(at.Deref(), int(v.item))
	}
	return at
}

// readWithBatch goes on with the hot loop from the first pair that needs a batch,
// so that other calls do not pay to clear one.
func (d *decoder) readWithBatch(k *spelling, offset, plainEnd int) {
	var b batch
	d.readUsual(k.next, d.postpone(&b, k, offset, plainEnd), &b)
	if d.stop == nil && b.count > 0 {
		d.storeBatch(&b, len(d.scanner.Query), 0)
	}
}

// postpone puts the pair at offset, which is for k's slot, in b. Its value is plain up to plainEnd.
func (d *decoder) postpone(b *batch, k *spelling, offset, plainEnd int) (next int) {
	s, from, room := &d.scanner, offset+k.Len, b.texts[b.used:]
	n, end := plainEnd-from, plainEnd
	if !s.EndsPair(end) {
		n, end = d.syntax.UsualText(room, s, from)
	} else if copy(room, s.Query[from:end]) < n {
		n = 0
	}
	v := &b.values[b.count]
	if v.key, v.size = k, int32(n); k.shortcut == listShortcut {
		v.item = int32(reflectx.As[reflectx.Slice](k.in(d.dst)).Len - 1)
	}
	// A bool must be set before its next pair comes.
	if n == 0 || k.value.kind == kindBool {
		return d.readOddValue(k, offset)
	}
	// A time keeps none of its text, and most have a colon to escape.
	if k.value.action == kindTime && k.value.parseTime(wire.View(room[:n]), v.place(d.dst)) == nil {
		d.pairsLeft--
		return end + 1
	}
	if raw := s.Query[from:end]; n == len(raw) && !d.borrowed && string(room[:n]) == raw {
		d.pairsLeft--
		d.storeWaiting(v, raw, end)
		return end + 1
	}
	if d.deferredText += n; k.value.core.kind == kindText {
		d.deferredText += n // UnmarshalText gets a copy
	}
	b.count, b.used, d.pairsLeft = b.count+1, b.used+n, d.pairsLeft-1
	if b.count == len(b.values) {
		d.storeBatch(b, end, len(s.Query)-end)
	}
	return end + 1
}

// storeBatch stores and empties b. The query has been read up to offset end, and
// its rest may need so many more bytes of text.
func (d *decoder) storeBatch(b *batch, end, more int) {
	d.deferredText -= b.used
	if d.out.Expect = d.deferredText + more; d.out.Expect > 0 {
		d.out.Expect += b.used
	}
	texts := wire.View(d.out.Copy(wire.View(b.texts[:b.used])))
	for _, v := range b.values[:b.count] {
		if d.taken&v.key.bit != 0 {
			d.storeWaiting(&v, texts[:v.size], end)
		}
		texts = texts[v.size:]
	}
	b.count, b.used = 0, 0
}

func (d *decoder) storeWaiting(v *waitingValue, text string, end int) {
	k, at := v.key, v.place(d.dst)
	if k.value.action == kindString {
		*reflectx.As[string](at) = text
	} else if d.convert(k.value, text, at) != nil {
		d.takeBack(d.plan.families(k.bit), end)
	}
}
