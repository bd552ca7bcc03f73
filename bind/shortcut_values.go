package bind

// takeValues takes shortcuts through d.values in any order, and leaves the other keys in the tree.
func (d *decoder) takeValues() {
	if d.lookUpValues() == len(d.values) || d.isPastLimit() {
		return
	}
	for key, texts := range d.values {
		switch {
		case len(texts) == 0:
		case d.drops && len(key) > 1 && !d.plan.initials.Allow(key[0], key[1]):
			d.countValues(key, texts)
			d.passOver(key)
		default:
			d.takeKey(key, texts)
		}
		if d.isPastLimit() {
			return
		}
	}
}

// takeKey deals with a key of d.values that may name a field.
func (d *decoder) takeKey(key string, texts []string) {
	k, folded := d.plan.plainKeys.Find(key)
	if k != nil && (k.Folds || !folded) {
		if d.lookedUp&k.bit == 0 || key != k.field.key {
			d.takeValue(k, key, texts)
		}
		return
	}
	switch d.countValues(key, texts); {
	case d.isPastLimit():
	case k == nil && d.outline == nil && d.plan.listsAll && !d.rejects && d.plan.isOneName(key):
		d.passOver(key)
	case k != nil || !d.plan.hasOutlines || !d.sketchValues(key, texts):
		d.leave(key)
	}
}

// lookUpValues asks for each field by its name, which costs less than a walk
// through the map. It returns how many keys it has dealt with.
func (d *decoder) lookUpValues() (found int) {
	if len(d.values) > len(d.plan.declared) {
		return 0
	}
	// After more misses than hits, the keys are probably spelled in another way.
	for i := 0; i < len(d.plan.declared) && i <= 2*found+1 && found < len(d.values) && !d.isPastLimit(); i++ {
		k := d.plan.declared[i]
		if texts := d.values[k.field.key]; len(texts) > 0 {
			found, d.lookedUp = found+1, d.lookedUp|k.bit
			d.takeValue(k, k.field.key, texts)
		}
	}
	return found
}
