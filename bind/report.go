package bind

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/qs/qs/internal/keypath"
	"github.com/qs/qs/internal/wire"
)

// settle returns the stored node that n stands for, if other pairs made one.
func (t *tree) settle(n *node) *node {
	if n.place != nowhere {
		return n
	}
	n.parent = t.settle(n.parent)
	return cmp.Or(t.child(n.parent, &step{field: n.field, label: n.label, op: n.op}), n)
}

func (d *decoder) report() error {
	t := d.tree
	t.trimFaults()
	errs, all := make(Errors, 0, len(t.faults)), make([]Error, len(t.faults))
	for i, f := range t.faults {
		e := &all[i]
		e.Field, e.Code, e.Message, e.Offset = d.fieldOf(f.node), f.problem.code, f.problem.message, -1
		if f.pos == missingPos {
			// A field that was sent in the wrong shape is not missing as well.
			if slices.ContainsFunc(errs, func(other *Error) bool { return other.Field == e.Field }) {
				continue
			}
			e.Key = d.missingKey(f.node)
		} else if e.Key, e.Offset = f.problem.key, d.offsetOfFault(f); e.Key == "" {
			e.Key = d.keyOf(f.pos, f.node)
		}
		if d.source != fromURL {
			e.Err = f.problem.err
		}
		errs = append(errs, e)
	}
	return errs
}

func (d *decoder) offsetOf(pos int32) int {
	if d.parts != nil {
		return -1
	}
	return int(pos)
}

func (d *decoder) offsetOfFault(f fault) int {
	offset := d.offsetOf(f.pos)
	if offset < 0 {
		return offset
	}
	if f.problem.inValue {
		offset += len(d.rawKey(f.pos)) + len("=")
	}
	return offset + f.problem.offset
}

func (d *decoder) rawKey(pos int32) string {
	if d.parts != nil {
		return d.parts[pos].Key
	}
	key, _, _, _ := d.scanner.Cut(int(pos))
	return key
}

func (d *decoder) hasKey(offset int, rawKey string) bool {
	return strings.HasPrefix(d.scanner.Text[offset:], rawKey) && d.scanner.At(offset+len(rawKey)) == '='
}

func (d *decoder) decodedKey(pos int32) string {
	key, _ := d.syntax.Text(new(wire.Buffer), d.rawKey(pos))
	return key
}

// keyOf returns the key to report for the pair at pos, which reached n.
func (d *decoder) keyOf(pos int32, n *node) string {
	if d.source == fromURL {
		return declaredKey("", keypath.Bracket, n, nil)
	}
	if n != nil && n.field != nil && d.parts == nil && d.hasKey(int(pos), n.field.encodedKey.plain) {
		return clip(n.field.key)
	}
	return strings.Clone(clip(d.decodedKey(pos))) // so that an error does not keep a whole input alive
}

func clip(s string) string {
	end := min(len(s), maxKeyBytes)
	for end < len(s) && end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end]
}

// missingKey spells the key of n as the client would have: it goes on from a key
// that the client did send for the same struct.
func (d *decoder) missingKey(n *node) string {
	sent, depth := n, 0
	for sent.pos == missingPos || sent.field != nil && sent.field.flattened {
		sent = sent.parent
	}
	for ancestor := sent; ancestor.parent != nil; ancestor = ancestor.parent {
		depth++
	}
	if depth == 0 || d.source == fromURL {
		return declaredKey("", keypath.Bracket, n, nil)
	}
	key, r := d.decodedKey(sent.pos), &d.tree.route
	r.resolve(d.plan, key)
	end := int(r.steps[depth-1].end)
	rest, opened := keypath.After(key, end)
	if !opened {
		// A wildcard's row has no opener before its names.
		return clip(key[:end+1] + declaredKey("", keypath.Bracket, n, sent))
	}
	return clip(declaredKey(key[:end], cmp.Or(rest.Opener, keypath.Bracket), n, sent))
}

// declaredKey appends to prefix the declared names of the fields below top, down to n.
func declaredKey(prefix string, opener keypath.Opener, n, top *node) string {
	if n == nil || n == top {
		return prefix
	}
	prefix = declaredKey(prefix, opener, n.parent, top)
	if n.field == nil || n.field.flattened {
		return prefix
	}
	name := n.field.key
	switch {
	case name == "":
		return n.field.from.String()
	case prefix == "":
		return name
	case opener == keypath.Dot:
		return prefix + "." + name
	}
	return prefix + "[" + nestedSpelling(name)
}

// fieldOf returns where n is in the result, as in Items[1].Qty.
func (d *decoder) fieldOf(n *node) string {
	if n == nil {
		return ""
	}
	if n.field != nil && n.parent.parent == nil {
		return n.field.goName
	}
	var room [64]byte
	path, _ := d.appendField(room[:0], d.tree.settle(n))
	return string(path)
}

// appendField also returns the plan of n, which tells a row's label from a map's key.
func (d *decoder) appendField(path []byte, n *node) ([]byte, *plan) {
	if n.parent == nil {
		return path, d.plan
	}
	path, parent := d.appendField(path, n.parent)
	switch {
	case n.field != nil:
		if len(path) > 0 && !n.field.flattened {
			path = append(path, '.')
		}
		return append(path, n.field.goName...), n.field.plan.core
	case parent.shape == shapeSingle || n.op == opValue && n.parent.count == 1:
		return path, parent
	case n.place != nowhere && n.parent.flags&placed != 0:
		path = append(strconv.AppendInt(append(path, '['), int64(n.place), 10), ']')
	case d.source != fromURL:
		path = append(append(append(path, '['), clip(n.label)...), ']')
	}
	if parent.shape == shapeAny {
		return path, parent
	}
	return path, parent.elem.core
}
