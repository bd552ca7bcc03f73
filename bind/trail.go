package bind

import (
	"strings"

	"github.com/qs/qs/internal/keypath"
)

// A trail remembers the nodes that the last key passed. Keys come in runs such
// as rows[7][sku], rows[7][qty], and the next one starts where they part.
type trail struct {
	nodes [8]*node // for the first steps of the route
	count int
}

func (t *trail) visit(step int, n *node) {
	if step < len(t.nodes) {
		t.nodes[step], t.count = n, step+1
	}
}

// resolve sets the route for key. Its first done steps are known to lead to from.
func (t *tree) resolve(root *plan, key string, plain bool) (from *node, done int, v verdict) {
	r := &t.route
	for done = min(t.trail.count, r.firm); done > 0 && !plain; done-- {
		s := &r.steps[done-1]
		// The opener after a segment is part of what was decided.
		opener := int(s.end)
		if opener == len(r.key) || !strings.HasPrefix(key, r.key[:opener+1]) {
			continue
		}
		t.trail.count = done
		r.key, r.steps, r.firm, r.depth, r.folded, r.starred = key, r.steps[:done], done, int(s.depth), s.folded, false
		rest, _ := keypath.After(key, opener)
		return t.trail.nodes[done-1], done, r.follow(s.plan, rest)
	}
	t.trail.count = 0
	return &t.root, 0, r.resolve(root, key)
}
