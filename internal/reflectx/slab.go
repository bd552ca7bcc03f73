package reflectx

// Slab hands out small values from shared allocations. The zero Slab is ready.
type Slab struct {
	Idle bool // so few values are expected that each is better off alone

	block            *slabBlock
	numbers, strings uint8 // how many are in use
}

type slabBlock struct {
	strings [2]string
	numbers [4]uint64
}

// New is t.New.
func (s *Slab) New(t *Type) Addr {
	if s.Idle || t.layout != numberLayout && t.layout != stringLayout {
		return t.New()
	}
	if s.block == nil || int(s.numbers) == len(s.block.numbers) && t.layout == numberLayout ||
		int(s.strings) == len(s.block.strings) && t.layout == stringLayout {
		*s = Slab{block: new(slabBlock)}
	}
	if t.layout == stringLayout {
		s.strings++
		return AddrOf(&s.block.strings[s.strings-1])
	}
	s.numbers++
	return AddrOf(&s.block.numbers[s.numbers-1])
}
