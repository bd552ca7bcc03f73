package bind

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/qs/qs/internal/dsn"
	"github.com/qs/qs/internal/tag"
)

// field compiles a member's type, and checks that its options suit it.
func (s *site) field(m *member) (*field, error) {
	p, err := s.plan(m.Type)
	if err != nil {
		return nil, err
	}
	f := &field{
		slot: slot{plan: p, offset: m.Offset}, goName: m.Path, from: s.tag.From,
		required: s.tag.Has("required"), omitEmpty: s.tag.Has("omitempty"),
	}
	if len(m.keys) > 0 {
		f.key = m.keys[0]
	}
	if f.from != 0 {
		s.sourced = append(s.sourced, sourced{s.owner, f})
	}
	innermost := s.chain[len(s.chain)-1]
	for _, option := range s.tag.Options {
		if need := s.unmetNeed(option, p, innermost); need != "" {
			return nil, fmt.Errorf("option %s is for %s, not for %v; remove it or change the type", option, need, m.Type)
		}
	}
	if s.wild && p.shape != shapeList && p.shape != shapeMap {
		return nil, fmt.Errorf("a name with * is for a list or a map, not for %v", m.Type)
	}
	if err := innermost.compileRules(s.tag); err != nil {
		return nil, err
	}
	return f, s.compileDefault(f)
}

// unmetNeed returns what option needs the field's type to be, or "" if it is that.
func (s *site) unmetNeed(option string, p, innermost *plan) string {
	unless := func(met bool, need string) string {
		if met {
			return ""
		}
		return need
	}
	hasList := slices.ContainsFunc(s.chain, func(p *plan) bool { return p.shape == shapeList })
	hasSingles := slices.ContainsFunc(s.chain, (*plan).holdsSingles) && innermost.kind != kindFile
	isText := innermost.shape == shapeSingle && innermost.kind != kindFile
	switch option {
	case "default":
		return unless(p.isFlat() && isText, "a single value or a list of them")
	case "min", "max":
		return unless(innermost.isNumber(), "numbers and durations (it does not bound a length)")
	case "oneof":
		return unless(isText, "single values")
	case "comma", "space", "pipe", "semicolon":
		return unless(hasSingles, "a list of single values")
	case "brackets":
		return unless(hasSingles && s.tag.Delimiter == 0, "a list of single values without a delimiter")
	case "indexed":
		return unless(hasList && s.tag.Delimiter == 0, "a list without a delimiter")
	case "compact":
		return unless(hasList, "a list")
	case "flag", "int":
		return unless(innermost.kind == kindBool, "bools")
	case "layout", "unix", "unixmilli", "unixmicro", "unixnano":
		return unless(innermost.kind == kindTime, "a time.Time without a ParseFunc")
	case "unit":
		return unless(innermost.kind == kindDuration, "a time.Duration without a ParseFunc")
	case "inline":
		return "a struct"
	case "from":
		listed := p.holdsSingles() && (s.tag.From == dsn.Addr || s.tag.From == dsn.HostName || s.tag.Delimiter != 0 && !s.tag.From.OfHost())
		return unless(isText && !s.wild && (p.shape == shapeSingle || listed), "a single value, or for addr and host a list of them")
	}
	return ""
}

func (s *site) compileDefault(f *field) error {
	if !s.tag.Has("default") {
		return nil
	}
	f.defaults = []string{s.tag.Default}
	if f.plan.shape == shapeList {
		if s.options.Tag != tag.Own && strings.Contains(s.tag.Default, ";") && !strings.Contains(s.tag.Default, ",") {
			return fmt.Errorf("a list's default is separated by commas, not by gin's ';'; write default='%s'", strings.ReplaceAll(s.tag.Default, ";", ","))
		}
		f.defaults = strings.FieldsFunc(s.tag.Default, func(r rune) bool { return r == ',' || r == rune(s.tag.Delimiter) })
		for i, item := range f.defaults {
			f.defaults[i] = strings.TrimSpace(item)
		}
		if list := f.plan.core; len(f.defaults) == 0 || list.Reflect.Kind() == reflect.Array && len(f.defaults) > list.length {
			return errors.New("option default must have at least one item, and no more than fit")
		}
	}
	if f.plan.leaf().kind == kindWriteOnly {
		return nil
	}
	value := f.plan.New()
	if problem := new(decoder).setDefault(f.plan, f.defaults, value); problem != nil {
		return fmt.Errorf("option default %s", problem.message)
	}
	if f.plan.kind == kindString || f.plan.isPlainNumber() {
		f.preset = value
	}
	return nil
}
