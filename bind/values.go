package bind

import (
	"slices"
	"strings"
)

// readValues reads d.values as if they were sent in the order of their keys.
func (d *decoder) readValues() {
	d.bytesLeft = d.codec.options.MaxBytes
	quick := d.plan.firstKey != nil && !d.syntax.Transcodes()
	if quick {
		d.takeValues()
	} else {
		for key, texts := range d.values {
			if d.countValues(key, texts); d.isPastLimit() {
				break
			}
		}
	}
	switch {
	case d.bytesLeft < 0:
		d.stop = d.codec.TooLong()
	case d.pairsLeft < 0:
		d.stop = d.codec.TooMany()
	case !quick || !d.settleValues():
		d.readValuesAfresh()
	}
}

// countValues counts the pairs of a key against the limits.
func (d *decoder) countValues(key string, texts []string) {
	left := d.bytesLeft
	for i := 0; i < len(texts) && left >= 0; i++ {
		left -= len(key) + len(texts[i])
	}
	d.bytesLeft, d.pairsLeft = left, d.pairsLeft-len(texts)
}

func (d *decoder) isPastLimit() bool { return d.bytesLeft|d.pairsLeft < 0 }

// passOver notes a key that no shortcut took. The least may show that the input is no query.
func (d *decoder) passOver(key string) {
	if d.least == "" || key != "" && key[0] <= d.least[0] && key < d.least {
		d.least = key
	}
}

// leave notes a key for the general way.
func (d *decoder) leave(key string) {
	d.passOver(key)
	t := d.needTree()
	t.left = append(t.left, key)
}

// settleValues gives the general way the keys that the shortcuts left, and
// reports whether the work of those can stand.
func (d *decoder) settleValues() bool {
	// Items that were not counted may be too many, alone or with those of a list that is left.
	if d.uncounted > 0 && (d.uncounted > d.pairsLeft || d.tree != nil) {
		return false
	}
	if d.least != "" {
		if message, _ := d.notQuery(d.least); message != "" {
			return false
		}
	}
	if d.outline != nil && !d.storeOutline() {
		return false
	}
	if d.start = -1; d.tree != nil {
		d.readLeft()
	}
	// Defaults come last, since nothing can take them back.
	return d.stop != nil || !d.clashed && (d.plan.unfinished == nil || d.settleShortcuts() == 0)
}

// readLeft gives the general way the keys that were left for it, which have been
// counted. The faults of other keys take their turns among them.
func (d *decoder) readLeft() {
	t := d.tree
	slices.Sort(t.left)
	slices.SortFunc(t.refused, func(a, b fieldFault) int { return strings.Compare(a.key, b.key) })
	for left, refused := t.left, t.refused; len(left)+len(refused) > 0 && d.stop == nil; {
		first := len(t.parts)
		if len(left) == 0 || len(refused) > 0 && refused[0].key < left[0] {
			refused[0].pos, t.parts = int32(first), append(t.parts, Part{Key: refused[0].key})
			d.failField(refused[0])
			d.parts, refused = t.parts, refused[1:]
			continue
		}
		for _, value := range d.values[left[0]] {
			t.parts = append(t.parts, Part{Key: left[0], Value: value})
		}
		d.pairsLeft, left = d.pairsLeft+len(t.parts)-first, left[1:]
		d.readParts(t.parts, first)
	}
}

// readValuesAfresh undoes everything, and gives the general way every key.
func (d *decoder) readValuesAfresh() {
	if d.outline != nil {
		d.dropOutline()
	}
	if d.tree != nil {
		d.tree.release()
	}
	d.release(^uint64(0))
	d.tree, d.start, d.containers = nil, 0, 0
	t := d.needTree()
	for key := range d.values {
		t.left = append(t.left, key)
	}
	d.readLeft()
}
