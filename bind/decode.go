package bind

import (
	"strings"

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
	codec  *Codec
	syntax *wire.Syntax
	root   *root
	plan   *plan // of dst, past any pointers
	dst    reflectx.Addr

	query     string // the input, or else
	parts     []Part
	source    source
	unordered bool // the order of the pairs is lost
	rejects   bool // unknown keys are errors

	tree         *tree       // nil until a pair needs it
	out          wire.Buffer // the decoded text that the result keeps
	deferredText int         // how much of it the tree will need
	pairs        int
	containers   int
	previous     int32 // the position of the pair before this one
	stop         error // why the input is refused as a whole

	shortcuts
}

func (d *decoder) begin(c *Codec, syntax *wire.Syntax, size int, dst any) error {
	r, at, err := c.destination(dst)
	if err != nil {
		return err
	}
	if size > c.options.MaxBytes {
		return c.TooLong()
	}
	p := r.plan
	for p.kind == kindPointer {
		at.PointTo(p.ownCopy(at))
		p, at = p.elem, at.Deref()
	}
	d.codec, d.syntax, d.root, d.plan, d.dst, d.previous = c, syntax, r, p, at, -1
	d.rejects = c.options.Unknown == RejectUnknown || c.options.Unknown == 0 && d.source == fromURL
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
	if n > d.codec.options.MaxPairs-d.pairs {
		d.stop = d.codec.TooMany()
		return false
	}
	d.pairs += n
	return true
}

func (d *decoder) readQuery(query string, start int) {
	d.query = query
	for offset := start; offset < len(query) && d.stop == nil; {
		key, value, end, marks := d.syntax.Cut(query, offset)
		if end > offset && d.countPairs(1) {
			p := pair{value, int32(offset), marks}
			d.out.Expect = d.deferredText + len(query) - offset
			if next := d.takeShortcut(key, p, end); next >= end {
				end = next
			} else {
				d.add(key, p)
			}
			d.previous = p.pos
		}
		offset = end + 1
	}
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
	if d.previous < 0 && (v == unknown || t.route.starred || len(steps) > 0 && steps[0].op == opKey) {
		if d.stop = d.checkIsQuery(rawKey, p.pos); d.stop != nil {
			return
		}
	}
	switch {
	case v == unknown:
		d.addUnknown(key, p.pos)
	case v == tooDeep:
		d.stop = d.codec.tooDeep(d.keyOf(p.pos, nil), d.offsetOf(p.pos))
	case fault != nil:
		d.reject(p.pos, badSyntax(fault, false))
	case v == misshapen:
		d.reject(p.pos, t.route.problem)
	default:
		if problem := misfit(t.route.end, p); problem != nil {
			d.reject(p.pos, problem)
			return
		}
		if done == 0 && d.taken != 0 && steps[0].field.index < maskBits && d.taken&steps[0].field.bit != 0 {
			d.recall(steps[0].field)
		}
		d.place(from, done, p)
	}
}

// checkIsQuery looks at a first key that no field claims, so that JSON or a whole
// URL does not bind as an empty query.
func (d *decoder) checkIsQuery(rawKey string, pos int32) error {
	if message, at := d.notQuery(rawKey); message != "" {
		offset := d.offsetOf(pos)
		if offset >= 0 {
			offset += at
		}
		return Errors{{Code: CodeSyntax, Message: message, Offset: offset}}
	}
	return nil
}

func (d *decoder) notQuery(rawKey string) (message string, at int) {
	start := strings.TrimLeft(strings.TrimPrefix(rawKey, byteOrderMark), "[ \t\r\n")
	if i := strings.IndexByte(rawKey, 0); i >= 0 {
		return "the input has NUL bytes, as UTF-16 does; a query must be UTF-8", i
	} else if strings.HasPrefix(start, "{") {
		return "the input looks like JSON; a query is key=value pairs joined by &", len(rawKey) - len(start)
	} else if strings.HasPrefix(rawKey, byteOrderMark) {
		return "the input begins with a byte order mark, which is no part of a query", 0
	} else if i := strings.IndexByte(rawKey, '?'); d.source == fromQuery && 0 <= i && i < len(rawKey)-1 {
		return "the input looks like a whole URL; pass only its query, as parser.Query returns it", i
	}
	return "", 0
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
	if d.parts != nil && d.parts[v.pos].Charset != nil {
		own := *d.syntax
		own.SetCharset(d.parts[v.pos].Charset)
		return own.Text(&d.out, v.value)
	}
	return d.syntax.Text(&d.out, v.value)
}

// finish stores the tree, applies required and default, and reports.
func (d *decoder) finish() error {
	if d.stop == nil {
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
