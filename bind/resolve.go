package bind

import (
	"strings"

	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/scalar"
)

// An op is one way to go from a container to what is in it.
type op uint8

const (
	opField op = iota
	opKey      // a map's key, or a row's label that is no number
	opIndex    // a label of digits
	opPiece    // an opIndex in a delimited list, where repeats add up

	// The rest have no label.
	opAppend // a new item
	opRow    // the current row, or else a new one
	opValue  // a plain value of an any
)

func (o op) labelled() bool { return o <= opPiece }

type step struct {
	field *field
	label string
	plan  *plan // of what the step reaches
	op    op

	// The route as it was after the step.
	folded bool
	depth  int32
	end    int32 // how many bytes of the key were read
}

type verdict uint8

const (
	found verdict = iota
	unknown
	misshapen
	tooDeep
)

// A route is the way that a key takes through a plan.
type route struct {
	key      string
	steps    []step
	firm     int // how many of the first steps any key that begins alike would take
	depth    int // how many segments were followed
	maxDepth int
	fold     bool // wildcards ignore letter case
	folded   bool // some name matched only by ignoring letter case
	starred  bool // a wildcard took part

	end     *plan        // where the key arrived, or the struct that does not know it
	unread  keypath.Path // what that struct does not know
	problem *problem     // why the key is misshapen
}

// resolve follows a whole key from the root.
func (r *route) resolve(p *plan, key string) verdict {
	r.key, r.steps, r.firm, r.depth, r.folded, r.starred = key, r.steps[:0], 0, 0, false, false
	switch {
	case p.wholeKeys && p.elem.isFlat():
		r.enter(p, key, keypath.Path{})
		return r.follow(p.elem, keypath.Path{})
	case p.shape != shapeStruct && strings.HasPrefix(key, "["):
		r.end = nil
		return unknown
	case p.shape == shapeAny:
		segment, rest, _ := keypath.Of(key).NextBracket()
		r.take(opKey, segment, rest, p)
		return r.follow(p, rest)
	}
	return r.follow(p, keypath.Of(key))
}

func (r *route) follow(p *plan, path keypath.Path) verdict {
	for r.depth <= r.maxDepth {
		if p = p.core; path.Opener == keypath.End {
			r.arrive(p)
			return found
		}
		var v verdict
		before := len(r.steps)
		switch p.shape {
		case shapeStruct:
			if p.wildcards != nil {
				return r.followWildcards(p, path)
			}
			path, v = r.field(p, path)
		case shapeList:
			path, v = r.item(p, path)
		case shapeMap:
			path, v = r.entry(p, path)
		case shapeAny:
			path, v = r.inAny(p, path)
		default:
			v = r.refuse(path, pastSingle)
		}
		if v != found {
			return v
		}
		last := &r.steps[len(r.steps)-1]
		if r.firm == before && last.isFirm(p) {
			r.firm = len(r.steps)
		}
		p = last.plan
	}
	return tooDeep
}

// isFirm reports whether s, a step out of p, was decided by its own segment and
// the opener after it, and always reaches the same node.
func (s *step) isFirm(p *plan) bool {
	switch p.shape {
	case shapeStruct:
		return p.literals == nil
	case shapeList:
		return s.op == opIndex
	}
	return s.op == opKey && !s.plan.isFlat()
}

// refuse ends a key that goes on where it cannot. A dot is ordinary in a name,
// so after one the key is just some other name.
func (r *route) refuse(path keypath.Path, problem *problem) verdict {
	if path.Opener == keypath.Dot {
		r.end = nil
		return unknown
	}
	if _, _, closed := path.Next(); !closed {
		problem = unclosed
	}
	r.problem = problem
	return misshapen
}

// take adds a step that uses up a segment.
func (r *route) take(o op, label string, rest keypath.Path, next *plan) {
	r.depth++
	r.imply(o, rest, next).label = label
}

// imply adds a step that the key does not spell out.
func (r *route) imply(o op, rest keypath.Path, next *plan) *step {
	r.steps = append(r.steps, step{op: o, plan: next, folded: r.folded, depth: int32(r.depth), end: int32(len(r.key) - rest.Len())})
	return &r.steps[len(r.steps)-1]
}

// arrive adds the steps that a key implies by ending at p.
func (r *route) arrive(p *plan) {
	for p.shape == shapeList && !p.elem.isRow() {
		r.imply(p.unlabelled(keypath.Path{}), keypath.Path{}, p.elem)
		p = p.elem.core
	}
	if p.shape == shapeAny && r.steps[len(r.steps)-1].op != opAppend {
		r.imply(opValue, keypath.Path{}, p)
	}
	r.end = p
}

// unlabelled returns how a key without a label, with rest to come, enters list p.
func (p *plan) unlabelled(rest keypath.Path) op {
	item := p.elem.core
	if item.shape == shapeSingle || rest.Opener == keypath.End && (item.shape == shapeAny || item.delimiter != 0) {
		return opAppend
	}
	return opRow
}

func (r *route) field(p *plan, path keypath.Path) (keypath.Path, verdict) {
	n, rest, folded, closed := p.lookup(path)
	if n == nil {
		if !closed {
			return rest, r.refuse(path, unclosed)
		}
		r.end, r.unread = p, path
		return rest, unknown
	}
	r.folded = r.folded || folded
	r.depth++
	r.name(n, rest)
	return rest, found
}

func (r *route) name(n *name, rest keypath.Path) {
	for _, pointer := range n.via {
		r.imply(opField, rest, pointer.plan).field = pointer
	}
	r.imply(opField, rest, n.plan).field = n.field
}

// lookup finds the field of struct p that path begins with.
func (p *plan) lookup(path keypath.Path) (n *name, rest keypath.Path, folded, closed bool) {
	table := &p.names
	if path.Opener == keypath.Bracket {
		table = &p.bracketed
	}
	for _, length := range p.literals {
		rest, ends := keypath.After(path.Text, length)
		if !ends {
			continue
		}
		// "a.b.c" is not the single value "a.b", but it may well be within "a".
		if n, folded := table.Find(path.Text[:length]); n != nil && (rest.Opener != keypath.Dot || n.plan.shape != shapeSingle) {
			return n, rest, folded, true
		}
	}
	segment, rest, closed := path.Next()
	if closed {
		n, folded = p.names.Find(segment)
	}
	// Empty brackets are a list's, and never an unknown name.
	return n, rest, folded, closed && (segment != "" || path.Opener == keypath.Dot)
}

func (r *route) item(p *plan, path keypath.Path) (keypath.Path, verdict) {
	segment, rest, closed := path.Next()
	item := p.elem.core
	switch {
	case !closed:
		return rest, r.refuse(path, unclosed)
	case scalar.IsDigits(segment):
		r.index(p, segment, rest)
	case segment == "" && path.Opener == keypath.Bracket:
		r.take(p.unlabelled(rest), "", rest, p.elem)
	case item.shape == shapeStruct && item.beginsWithField(path, rest):
		r.imply(opRow, path, p.elem)
		return path, found
	case p.kind == kindSlice && (item.isRow() || item.shape == shapeAny && rest.Opener == keypath.Bracket):
		r.take(opKey, segment, rest, p.elem)
	default:
		return rest, r.refuse(path, notIndex)
	}
	return rest, found
}

func (r *route) index(list *plan, digits string, rest keypath.Path) {
	o := opIndex
	if list.delimiter != 0 {
		o = opPiece
	}
	r.take(o, keypath.Number(digits), rest, list.elem)
}

// beginsWithField tells rows[sku], a field of a row without a label, from
// rows[new][sku]. second is the path after its first segment.
func (p *plan) beginsWithField(path, second keypath.Path) bool {
	if second.Opener == keypath.End {
		return true
	}
	n, rest, _, _ := p.lookup(path)
	if n == nil || rest.Opener == keypath.End || !n.plan.isFlat() {
		return n != nil
	}
	// A flat field has no fields, so if one follows, its name was a label.
	next, _, _, _ := p.lookup(second)
	return next == nil
}

func (r *route) entry(p *plan, path keypath.Path) (keypath.Path, verdict) {
	var key string
	var rest keypath.Path
	var ok bool
	switch {
	case p.elem.isFlat():
		key, rest, ok = path.MapKey(p.elem.shape == shapeList)
	case p.elem.shape == shapeAny:
		key, rest, ok = path.NextBracket()
	default:
		key, rest, ok = path.Next()
	}
	if !ok {
		r.problem = unclosed
		return rest, misshapen
	}
	r.enter(p, key, rest)
	return rest, found
}

func (r *route) enter(p *plan, key string, rest keypath.Path) {
	if p.hasIntegerKeys() && scalar.IsDigits(key) {
		key = keypath.Number(key)
	}
	r.take(opKey, key, rest, p.elem)
}

func (p *plan) hasIntegerKeys() bool { return p.key.kind == kindInt || p.key.kind == kindUint }

func (r *route) inAny(p *plan, path keypath.Path) (keypath.Path, verdict) {
	segment, rest, ok := path.NextBracket()
	switch {
	case !ok || path.Opener == keypath.Dot:
		return rest, r.refuse(path, dotInAny)
	case segment != "":
		r.take(opKey, segment, rest, p)
	case rest.Opener == keypath.End:
		r.take(opAppend, "", rest, p)
	default:
		r.take(opRow, "", rest, p)
	}
	return rest, found
}
