package wire

// Initials tells, by their first two bytes, most keys that begin with none of
// some names. It has a bit for each first byte and low six bits of the second.
type Initials [256]uint64

// NewInitials returns the Initials of all names, in any letter case and however escaped.
func NewInitials(all []string) *Initials {
	var t Initials
	for c := range t {
		if c == '%' || c == '+' || c == '&' || c >= 0x80 {
			t[c] = 1<<64 - 1
		}
	}
	for _, name := range all {
		seconds := uint64(1<<64 - 1)
		if len(name) > 1 && name[1] < 0x80 {
			seconds = 1<<(name[1]&63) | 1<<(name[1]&63^0x20) | 1<<'%' | 1<<'+'
		}
		t[name[0]] |= seconds
		t[name[0]^0x20] |= seconds
	}
	return &t
}

// Allow reports whether a key that begins with two bytes may begin with one of the names.
func (t *Initials) Allow(first, second byte) bool { return t[first]>>(second&63)&1 != 0 }
