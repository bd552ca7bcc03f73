package bind

import (
	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

// takeEntries sets the empty map p at at.
func (d *decoder) takeEntries(r *run, p *plan, at reflectx.Addr, offset int) (next int) {
	s, old := &d.scanner, at.Deref()
	p.makeMap(at, r.pairs)
	for offset <= r.last && s.Window(offset).Begins(&r.lead) && (r.lead.IsShort() || s.Has(&r.lead, offset)) {
		labelEnd := s.NameEnd(offset + r.lead.Len)
		label, keyEnd := s.Text[offset+r.lead.Len:labelEnd], r.pastLabel(s, labelEnd)
		if keyEnd == 0 || s.At(keyEnd) != '=' {
			label, keyEnd = d.oddLabel(r, p, offset)
		}
		if label == "" {
			break
		}
		end, marks := s.ValueAt(keyEnd + 1)
		if !d.putEntry(p, at, label, pair{value: s.Text[keyEnd+1 : end], marks: marks}) {
			break
		}
		offset = end + 1
	}
	if offset <= r.last {
		at.PointTo(old)
		return 0
	}
	return offset
}

// oddLabel returns the key in map p of the pair at offset, where that is no plain
// name, and the offset of its '='. It returns "" if the pair needs judging.
func (d *decoder) oddLabel(r *run, p *plan, offset int) (label string, keyEnd int) {
	keyEnd, _, marks := d.scanner.Next(offset)
	raw := d.scanner.Text[offset+r.lead.Len : keyEnd]
	text, fault := d.syntax.Text(&d.out, raw)
	if fault != nil || marks&wire.Bare != 0 {
		return "", 0
	}
	if p.wholeKeys {
		if message, _ := d.notQuery(raw); message != "" {
			return "", 0
		}
		return text, keyEnd
	}
	path := keypath.Of(text)
	if r.brackets {
		path.Opener = keypath.Bracket
	}
	return p.entryLabel(path), keyEnd
}

// entryLabel returns the key in map p that is all of path, or "".
func (p *plan) entryLabel(path keypath.Path) string {
	if label, rest, ok := path.MapKey(p.elem.shape == shapeList); ok && rest.Opener == keypath.End {
		return label
	}
	return ""
}
