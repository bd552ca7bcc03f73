package bind

import (
	"strings"

	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/wire"
)

// dropPair passes over a pair whose key is unknown. The first may show that the input is no query.
func (d *decoder) dropPair(offset int) (next int) {
	s := &d.scanner
	if d.pairsLeft == d.allPairs {
		keyEnd, _, _ := s.Next(offset)
		if d.stop = d.checkIsQuery(s.Text[offset:keyEnd], int32(offset)); d.stop != nil {
			return len(s.Text)
		}
	}
	d.pairsLeft--
	return s.End(offset) + 1
}

// namesNothing reports whether the key at offset surely begins with no field's name.
func (d *queryDecoder) namesNothing(offset int) bool {
	key, _, _, marks := d.scanner.Cut(offset)
	if marks&wire.KeyCoded != 0 {
		var raw wire.Scanner
		d.syntax.Scan(&raw, key)
		room := d.batch.texts[d.batch.used:]
		n, _ := d.syntax.UsualText(room, &raw, 0)
		return n > 0 && !d.plan.hasField(wire.View(room[:n]))
	}
	return key != "" && !d.plan.hasField(key)
}

func (p *plan) hasField(key string) bool {
	n, _, _, _ := p.lookup(keypath.Of(key))
	return n != nil
}

// dropPairs is dropPair, and goes on while the first bytes of the next key show it to be unknown too.
func (d *decoder) dropPairs(offset int) (next int) {
	s := &d.scanner
	for offset = d.dropPair(offset); offset < len(s.Text) && d.drops; offset = s.End(offset) + 1 {
		if w := s.Window(offset); d.plan.initials.Allow(w[0], w[1]) {
			break
		}
		d.pairsLeft--
	}
	return offset
}

// isOneName reports whether key cannot go on past a name of struct p.
func (p *plan) isOneName(key string) bool {
	return strings.IndexByte(key, '[') < 0 && (!p.hasOutlines || strings.IndexByte(key, '.') < 0)
}
