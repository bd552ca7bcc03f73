package bind

// NewPlain returns a Codec that takes no shortcuts, as the twin of one that does.
func NewPlain(o Options) *Codec {
	c := New(o, nil)
	c.plain = true
	return c
}
