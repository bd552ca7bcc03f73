package bind

import (
	"slices"
	"strings"
)

// A target is a flat slot, and the names that lead to it.
type target struct {
	slot
	path   []string
	fields []*field
	alike  bool // some struct on the way has names that differ only in case
}

func (p *plan) targets() (all []target) {
	alike := p.hasNamesAlike()
	for _, key := range p.spellings {
		n, _ := p.names.Find(key)
		own, hasSlot := n.ownSlot()
		if !hasSlot {
			continue
		}
		fields := append(slices.Clip(n.via), n.field)
		all = append(all, target{own, []string{key}, fields, alike})
		// With aliases at every level, the spellings would grow exponentially.
		if n.inner == 0 || key != n.key {
			continue
		}
		for _, t := range n.plan.core.targets() {
			for _, f := range slices.Backward(fields) {
				t.slot = t.within(f)
			}
			all = append(all, target{t.slot, append([]string{key}, t.path...), slices.Concat(fields, t.fields), alike || t.alike})
		}
	}
	return all
}

func (p *plan) hasNamesAlike() bool {
	seen := map[string]bool{}
	for _, key := range p.spellings {
		seen[strings.ToLower(key)] = true
	}
	return len(seen) < len(p.spellings)
}

// farTargets returns the far fields of root p that have a shortcut. Their slots have no bit.
func (c *Codec) farTargets(p *plan) (all []target) {
	alike := p.hasNamesAlike()
	for _, key := range p.spellings {
		n, _ := p.names.Find(key)
		if n.index >= maskBits && n.via == nil && n.from == 0 && c.shortcutFor(&slot{plan: n.plan}) == singleShortcut {
			all = append(all, target{slot{plan: n.plan, index: n.index}, []string{key}, []*field{n.field}, alike})
		}
	}
	return all
}
