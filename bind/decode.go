package bind

import (
	"net/url"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/wire"
)

// A source is the kind of input that a call reads.
type source uint8

const (
	fromQuery   source = iota
	fromRequest        // where the query's start is known
	fromURL            // whose errors must not quote it
)

// A decoder is the state of one call. It lives on the stack.
type decoder struct {
	scanner wire.Scanner // first, so that the hot loop needs no second address for it
	codec   *Codec
	syntax  *wire.Syntax
	root    *root
	plan    *plan // of the destination, past any pointers

	parts     []Part // the input, unless the scanner has it
	values    url.Values
	start     int // the position of the first pair
	source    source
	borrowed  bool // the query is in a buffer that will be used again
	copied    bool // the scanner now reads a copy of it
	unordered bool // the order of the pairs is lost
	rejects   bool // unknown keys are errors

	tree         *tree       // nil until a pair needs it
	out          wire.Buffer // the decoded text that the result keeps
	deferredText int         // how much of it the pairs that wait will need
	pairsLeft    int
	containers   int
	slab         reflectx.Slab
	stop         error // why the input is refused as a whole

	shortcuts
}

func (d *decoder) begin(c *Codec, syntax *wire.Syntax, size int, dst any) error {
	id, at := reflectx.Unbox(dst)
	r := c.recentRoot(id).Load()
	if r == nil || r.id != id || r.decodeErr != nil || at.IsNil() || r.plan.kind == kindAny {
		var err error
		if r, err = c.destination(dst); err != nil {
			return err
		}
	}
	if size > c.options.MaxBytes {
		return c.TooLong()
	}
	p := r.plan
	for p.kind == kindPointer {
		at.PointTo(p.ownCopy(at))
		p, at = p.elem, at.Deref()
	}
	d.codec, d.syntax, d.root, d.plan, d.dst, d.pairsLeft = c, syntax, r, p, at, c.options.MaxPairs
	d.rejects = c.options.Unknown == RejectUnknown || c.options.Unknown == 0 && d.source == fromURL
	d.drops, d.slab.Idle = !d.rejects && !p.hasWildcard, p.fewPointers
	return nil
}

func (d *decoder) needTree() *tree {
	if d.tree == nil {
		d.tree = trees.Get().(*tree)
		d.tree.route.maxDepth, d.tree.route.fold = d.codec.options.MaxDepth, !d.codec.options.ExactCase
	}
	return d.tree
}

func (d *decoder) countPairs(n int) (ok bool) {
	if d.pairsLeft -= n; d.pairsLeft < 0 {
		d.stop = d.codec.TooMany()
	}
	return d.pairsLeft >= 0
}

// add takes a pair the general way.
func (d *decoder) add(rawKey string, p pair) {
	t := d.needTree()
	key, fault := rawKey, (*wire.Fault)(nil)
	if p.marks&wire.KeyCoded != 0 {
		t.keys.Expect = d.out.Expect
		key, fault = d.syntax.Text(&t.keys, rawKey)
	}
	from, done, v := t.resolve(d.plan, key, d.codec.plain)
	steps := t.route.steps
	if (v == unknown || t.route.starred || len(steps) > 0 && steps[0].op == opKey) && d.isFirst(p.pos) {
		if d.stop = d.checkIsQuery(rawKey, p.pos); d.stop != nil {
			return
		}
	}
	if v == unknown {
		d.addUnknown(key, p.pos)
		return
	}
	if len(steps) > 0 && steps[0].field != nil {
		if f := steps[0].field; f.index >= maskBits && d.cedeFar(f) {
			d.add(rawKey, p)
			return
		}
		slots := steps[0].field.family()
		if d.claimed |= slots; (d.taken|d.sketched)&slots != 0 {
			if d.values != nil {
				d.clashed = true
			} else if d.takeBack(slots, int(p.pos)); d.stop == nil {
				d.add(rawKey, p)
			}
			return
		}
	}
	switch {
	case v == tooDeep:
		d.stop = d.codec.tooDeep(d.keyOf(p.pos, nil), d.offsetOf(p.pos))
	case fault != nil:
		d.reject(p.pos, badSyntax(fault, false))
	case v == misshapen:
		d.reject(p.pos, t.route.problem)
	default:
		if problem := misfit(t.route.end, p); problem != nil {
			d.reject(p.pos, problem)
		} else {
			d.place(from, done, p)
		}
	}
}

// text decodes a pair's value for the single value p.
func (d *decoder) text(p *plan, v pair) (string, *problem) {
	text := v.value
	if v.marks&wire.ValueCoded != 0 {
		var fault *wire.Fault
		if text, fault = d.decodeValue(p, v); fault != nil {
			return "", badSyntax(fault, true)
		}
	}
	if p.kind == kindBool && (v.marks&wire.Bare != 0 || p.blankIsTrue && p.isBlank(text)) {
		return "true", nil
	}
	return text, nil
}

func (d *decoder) decodeValue(p *plan, v pair) (string, *wire.Fault) {
	if p.takesBytes {
		return d.syntax.Bytes(&d.out, v.value)
	}
	if d.parts != nil {
		return d.syntax.WithCharset(d.parts[v.pos].Charset).Text(&d.out, v.value)
	}
	return d.syntax.Text(&d.out, v.value)
}

// finish stores the tree, applies required and default, and reports.
func (d *decoder) finish() error {
	// Most often the shortcuts have taken every pair.
	if p := d.plan; d.tree == nil && d.outline == nil && p.firstKey != nil && (p.unfinished == nil || d.stop != nil || d.tryComplete(p, d.dst, d.taken, d.blank)) {
		return d.stop
	}
	return d.settle()
}

func (d *decoder) settle() error {
	if d.stop == nil && d.values == nil && (d.outline != nil || d.plan.unfinished != nil) {
		if unsettled := d.settleShortcuts(); unsettled != 0 {
			d.takeBack(unsettled, len(d.scanner.Text))
		}
	}
	if d.outline != nil {
		d.dropOutline()
	}
	if d.stop == nil && (d.tree != nil || d.plan.checked != nil || d.plan.kind != kindStruct) {
		d.out.Expect = d.deferredText
		d.storeRoot()
	}
	if d.tree == nil {
		return d.stop
	}
	err := d.stop
	if err == nil && len(d.tree.faults) > 0 {
		err = d.report()
	}
	d.tree.release()
	return err
}
