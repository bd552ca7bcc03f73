package bind

import "strings"

// readQuery reads the pairs from start on.
func (d *decoder) readQuery(start int) {
	query := d.scanner.Text
	// Some fast paths look ahead, so a flood of pairs, even of empty ones, is not for them.
	quick := d.scanner.IsUsual() && (len(query)/2 < d.pairsLeft || strings.Count(query, "&")/2 < d.pairsLeft)
	switch d.start = start; {
	case quick && d.plan.firstKey != nil:
		d.allPairs = d.pairsLeft
		d.readUsual(start)
	case !quick || !d.plan.isRun || !d.takeRootMap(start):
		d.readGenerally(start)
	}
}

// readUsual runs the hot loop, and finds a taker for each pair at which that halts.
func (d *decoder) readUsual(offset int) {
	var b batch
	d.keys, d.expected = &d.plan.keys, d.plan.firstKey
	for offset < len(d.scanner.Text) {
		halt, reason := d.fill(&d.filling, &b, nil, offset)
		switch k := d.expected; reason {
		case nil:
			offset = halt
		case unspelled:
			offset = d.takeUnspelled(&b, halt)
		case unopened:
			d.expected, offset = k.next, d.takeUnopened(&b, k, halt)
		default:
			d.expected, offset = k.next, d.takeOddValue(k, halt, reason)
		}
		if offset == 0 {
			d.storeBatch(&b, halt)
			offset = d.readPair(halt)
		}
	}
	if d.countPairs(0) {
		d.storeBatch(&b, len(d.scanner.Text))
	}
}

// readGenerally reads the pairs from offset on with no shortcuts.
func (d *decoder) readGenerally(offset int) {
	for offset < len(d.scanner.Text) && d.stop == nil {
		offset = d.readPair(offset)
	}
}

// readPair gives the general way any pair. It returns the offset of the next, or
// of the end if the input is refused. So do the fast paths, or else 0 if they leave the pair.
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
