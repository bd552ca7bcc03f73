package bind

import (
	"strings"

	"github.com/qs/qs/internal/wire"
)

// A queryDecoder is a decoder with what the fast paths for a raw query need besides.
// Since all is in one place, the hot loop has few values to keep in registers.
type queryDecoder struct {
	decoder
	row   wire.Key // if a row is being filled, its key and one byte more: "items[7]["
	batch batch
}

// readQuery reads the pairs from start on. It runs the hot loop, and finds a taker for each pair
// at which that halts. A taker returns the offset of the next, or 0 to leave it to the general way.
func (d *queryDecoder) readQuery(start int) {
	query := d.scanner.Text
	// Some fast paths look ahead, so a flood of pairs, even of empty ones, is not for them.
	quick := d.scanner.IsUsual() && (len(query)/2 < d.pairsLeft || strings.Count(query, "&")/2 < d.pairsLeft)
	if d.start = start; !quick || d.plan.firstKey == nil {
		if !quick || !d.plan.isRun || !d.takeRootMap(start) {
			d.readGenerally(start)
		}
		return
	}
	d.allPairs, d.keys, d.expected = d.pairsLeft, &d.plan.keys, d.plan.firstKey
	for offset := start; offset < len(d.scanner.Text); {
		halt, reason := d.fill(offset)
		if reason == nil {
			break
		}
		switch k := d.expected; reason {
		case unspelled:
			offset = d.takeUnspelled(halt)
		case unopened:
			d.expected, offset = k.next, d.takeUnopened(k, halt)
		default:
			d.expected, offset = k.next, d.takeOddValue(k, halt, reason)
		}
		if offset == 0 {
			d.storeBatch(halt)
			offset = d.readPair(halt)
		}
	}
	if d.countPairs(0) && d.batch.count > 0 {
		d.storeBatch(len(d.scanner.Text))
	}
}

// readGenerally reads the pairs from offset on with no shortcuts.
func (d *decoder) readGenerally(offset int) {
	for offset < len(d.scanner.Text) && d.stop == nil {
		offset = d.readPair(offset)
	}
}

// readPair gives the general way any pair. It returns the offset of the next, or
// of the end if the input is refused.
func (d *decoder) readPair(offset int) (next int) {
	d.own()
	key, value, end, marks := d.scanner.Cut(offset)
	if end > offset && d.countPairs(1) {
		d.expect(offset)
		d.add(key, pair{value, int32(offset), marks})
	}
	if d.stop != nil {
		return len(d.scanner.Text)
	}
	return end + 1
}
