package bind

import (
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

// A batch holds the strings whose text needs memory of its own. They wait on the
// stack, so that one allocation of just the right size serves them all: spare
// bytes cost more in collections than the waiting does. It is stored before
// anything else reads, moves or takes back their places.
type batch struct {
	places      [16]*string
	ends        [16]uint8 // of their texts
	texts       [255]byte
	count, used int
}

// wait adds the string at at, whose n bytes have been written to the batch. Its pair ends at end.
func (d *queryDecoder) wait(at reflectx.Addr, n, end int) {
	b := &d.batch
	b.used, d.deferredText = b.used+n, d.deferredText+n
	b.places[b.count], b.ends[b.count] = reflectx.As[string](at), uint8(b.used)
	if b.count++; b.count == len(b.places) {
		d.storeBatch(end)
	}
}

// hold sets the string at at to a copy of text, whose pair ends at end.
func (d *queryDecoder) hold(at reflectx.Addr, text string, end int) {
	b := &d.batch
	if len(text) <= len(b.texts)-b.used {
		d.wait(at, copy(b.texts[b.used:], text), end)
	} else {
		d.expect(end - len(text))
		*reflectx.As[string](at) = d.kept(text)
	}
}

// holdShort is hold for the first n bytes of value, which Plain has counted.
func (d *queryDecoder) holdShort(at reflectx.Addr, value *wire.Window, n, end int) {
	if b := &d.batch; b.used >= 0 && b.used <= len(b.texts)-wire.MaxPlain {
		*(*[wire.MaxPlain]byte)(b.texts[b.used:]) = [wire.MaxPlain]byte(value[:])
		d.wait(at, n, end)
	} else {
		d.hold(at, d.scanner.Text[end-n:end], end)
	}
}

// storeBatch stores and empties the batch. The query has been read up to offset.
func (d *queryDecoder) storeBatch(offset int) {
	b := &d.batch
	if b.count == 0 {
		return
	}
	d.expect(offset)
	texts, start := d.out.Keep(b.texts[:b.used]), uint8(0)
	for i, place := range b.places[:b.count] {
		*place, start = texts[start:b.ends[i]], b.ends[i]
	}
	d.deferredText -= b.used
	b.count, b.used = 0, 0
}

// expect sizes the next allocation for text: that which waits, and any from offset on.
func (d *decoder) expect(offset int) {
	d.out.Expect = d.deferredText + len(d.scanner.Text) - offset
}
