package bind

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/qs/qs/internal/names"
)

func (d *decoder) addUnknown(key string, pos int32) {
	if !d.rejects || d.allows(key) || !d.tree.wants(pos) {
		return
	}
	d.tree.faults = append(d.tree.faults, fault{pos: pos, problem: d.unknownKey(key)})
}

func (d *decoder) allows(key string) bool {
	o := &d.codec.options
	for _, allowed := range o.AllowUnknown {
		name, open := strings.CutSuffix(allowed, "*")
		start := key
		if open && len(key) > len(name) {
			start = key[:len(name)]
		}
		if start == name || !o.ExactCase && names.EqualFold(start, name) {
			return true
		}
	}
	return false
}

// unknownKey suggests a name of the struct that the route could not get past.
func (d *decoder) unknownKey(key string) *problem {
	r := &d.tree.route
	var nearest, misspelt string
	if r.end != nil && r.end.shape == shapeStruct {
		misspelt, _ = r.unread.Whole()
		if nearest = names.Nearest(misspelt, r.end.spellings); nearest == "" {
			misspelt, _, _ = r.unread.Next()
			nearest = names.Nearest(misspelt, r.end.spellings)
		}
	}
	if d.source == fromURL {
		return d.unknownOption(key, misspelt, nearest)
	}
	if nearest == "" {
		return notKnown
	}
	return &problem{code: CodeUnknown, message: notKnown.message + "; did you mean " + strconv.Quote(nearest) + "?"}
}

// unknownOption names a key only if it is a slip of a known name: any other
// text may be part of a secret.
func (d *decoder) unknownOption(key, misspelt, nearest string) *problem {
	const message = "is not a known option"
	if nearest != "" {
		if len(key) > len(misspelt) {
			key = misspelt
		}
		return &problem{code: CodeUnknown, key: strings.Clone(key), message: message + "; did you mean " + strconv.Quote(nearest) + "?"}
	}
	root := d.plan
	accepted := slices.Clone(root.spellings)
	for _, w := range root.wildcards {
		accepted = append(accepted, w.prefix+"*"+w.suffix)
	}
	return &problem{code: CodeUnknown, message: "the URL has an unknown option; it accepts " + cmp.Or(strings.Join(accepted, ", "), "none")}
}
