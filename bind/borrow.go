package bind

import (
	"strings"

	"github.com/qs/qs/internal/wire"
)

// A borrowed query lies in a buffer that will be used again, so the result must
// keep no part of it. The fast paths copy just the texts that they store. The
// general way knows nothing of this, and works on a copy of the whole.

// own replaces a borrowed query with a copy, ahead of the general way.
func (d *decoder) own() {
	if d.borrowed && !d.copied {
		d.copied = true
		d.syntax.Scan(&d.scanner, strings.Clone(d.scanner.Text))
	}
}

// keptText is text for a fast path.
func (d *decoder) keptText(p *plan, v pair) (string, *problem) {
	text, problem := d.text(p, v)
	if d.borrowed && text == v.value && p.keepsText() {
		text = d.kept(text)
	}
	return text, problem
}

// kept returns a part of the query in memory that the result may keep.
func (d *decoder) kept(part string) string {
	switch {
	case part == "":
		return "" // even an empty string can keep a buffer alive
	case !d.borrowed:
		return part
	}
	return wire.View(d.out.Copy(part))
}
