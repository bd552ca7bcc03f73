package bind

// A shortcut writes the usual pair straight to a slot of the destination, with
// no tree. If an unusual pair names that field later, the earlier ones are
// recalled, and the general way judges them all.
type shortcut uint8

const (
	noShortcut shortcut = iota
	singleShortcut
	// It writes only over a zero, which a recall can restore. That is needed behind
	// a pointer, and where the policy for repeats lets a later pair undo an earlier.
	zeroShortcut
	listShortcut
	delimitedShortcut
)

func (c *Codec) shortcutFor(s *slot) shortcut {
	switch p := s.plan; {
	case c.plain || s.index >= maskBits || !p.isFlat() || p.leaf().kind == kindFile:
		return noShortcut
	case p.shape == shapeSingle && c.options.Repeats == RejectConflicts && s.behind == nil:
		return singleShortcut
	case p.shape == shapeSingle:
		return zeroShortcut
	case p.kind != kindSlice:
		return noShortcut
	case p.delimiter != 0:
		return delimitedShortcut
	}
	return listShortcut
}

// shortcuts is what a decoder knows of the slots of the root.
type shortcuts struct {
	filling
	tried  uint64 // their runs have been looked at
	agreed uint64 // they were sent again, with the same value

	drops    bool // a key that begins with no field's name need not be read
	guessed  bool // some list has been given room without counting its items
	grown    bool // some list has outgrown its count
	recalls  uint8
	allPairs int // what pairsLeft was before the first pair

	outline    *outline
	sketched   uint64 // the slots in the outline
	sketchless bool   // no outline is to be begun

	// For url.Values.
	lookedUp  uint64 // the fields whose own names have been dealt with
	clashed   bool   // the general way has met a slot that a shortcut holds
	least     string // the first in order of the keys that no shortcut took
	bytesLeft int
	uncounted int // the most delimited items that were taken without counting
}
