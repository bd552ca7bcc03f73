package bind

// A far field is one of the root's that is too late in it to have a bit. If it is a
// single value, its first pair is still set at once. The tree notes where that pair
// was, so that the general way can take it over if another comes.

// What the tree notes of a far field, besides one more than its pair's position.
const (
	farUnnamed = 0
	farCeded   = -1 // the general way has it
)

func (d *decoder) farNote(f *field) *int32 {
	t := d.needTree()
	if len(t.far) == 0 {
		t.far = append(t.far, make([]int32, len(d.plan.fields)-maskBits)...)
	}
	return &t.far[f.index-maskBits]
}

// takeFar sets far field f from its first pair, unless that is blank or bad.
func (d *decoder) takeFar(f *field, p pair) bool {
	note := d.farNote(f)
	if *note != farUnnamed || d.setPair(f.plan, p, d.dst.Field(f.offset)) != nil {
		return false
	}
	*note = p.pos + 1
	return true
}

// cedeFar leaves far field f to the general way, and reports whether that had to take a pair over.
func (d *decoder) cedeFar(f *field) (recalled bool) {
	note := d.farNote(f)
	pos := *note - 1
	if *note = farCeded; pos < 0 {
		return false
	} else if d.values != nil {
		d.clashed = true
		return false
	}
	d.replay(pos)
	return true
}
