// Package tag parses a field's struct tag. It judges spelling alone: whether an
// option suits the field's type is for the binder to say. Its errors name the repair.
package tag

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/qs/qs/internal/dsn"
	"github.com/qs/qs/internal/names"
)

// Own is the key of our own tag.
const Own = "qs"

// Tag is a parsed tag.
type Tag struct {
	Name    string
	Skip    bool
	Options []string // the names of the options, as written

	Aliases           []string
	Default, Min, Max string
	OneOf             []string
	Layout            string
	Tick              time.Duration // of a Unix time
	Unit              time.Duration
	From              dsn.Part
	Delimiter         byte
	RawComma          bool
}

// Has reports whether the tag holds one of options.
func (t *Tag) Has(options ...string) bool {
	return slices.ContainsFunc(options, func(option string) bool { return slices.Contains(t.Options, option) })
}

// Parse reads the tag under key, and returns nil if there is none.
func Parse(tags reflect.StructTag, key string) (*Tag, error) {
	text, found := tags.Lookup(key)
	if !found {
		if strings.HasPrefix(string(tags), key+":") || strings.Contains(string(tags), " "+key+":") {
			return nil, fmt.Errorf(`the struct tag is malformed; write %s:"name", with a space between tags`, key)
		}
		return nil, nil
	}
	if text == "-" {
		return &Tag{Skip: true}, nil
	}
	parts, err := split(text)
	if err != nil {
		return nil, err
	}
	t := &Tag{Name: unquote(parts[0])}
	if option, _, found := strings.Cut(parts[0], "="); found && valued[option] != nil {
		return nil, fmt.Errorf("the tag begins with an option; put a name, or just a comma, before %s=", option)
	}
	for _, option := range parts[1:] {
		if err := t.add(option, key); err != nil {
			return nil, err
		}
	}
	return t, t.checkClashes()
}

// split cuts at the commas outside single quotes. A quote opens only at the start
// of a name or value, so that an apostrophe inside one is text.
func split(text string) (parts []string, err error) {
	start := 0
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text) || text[i] == ',':
			parts, start = append(parts, strings.TrimSpace(text[start:i])), i+1
		case text[i] == '\'' && (i == start || text[i-1] == '=' || text[i-1] == '|'):
			length := strings.IndexByte(text[i+1:], '\'')
			if length < 0 {
				return nil, errors.New("a single quote in the tag is not closed")
			}
			i += length + 1
		}
	}
	return parts, nil
}

func unquote(s string) string {
	if len(s) >= 2 && s[0] == '\'' && strings.IndexByte(s[1:], '\'') == len(s)-2 {
		return s[1 : len(s)-1]
	}
	return s
}

var (
	delimiters = map[string]byte{"comma": ',', "space": ' ', "pipe": '|', "semicolon": ';'}
	ticks      = map[string]time.Duration{
		"unix": time.Second, "unixmilli": time.Millisecond, "unixmicro": time.Microsecond, "unixnano": time.Nanosecond,
	}
	switches = slices.Concat(
		[]string{"required", "compact", "flag", "json", "inline", "omitempty", "brackets", "indexed", "int"},
		slices.Sorted(maps.Keys(delimiters)), slices.Sorted(maps.Keys(ticks)),
	)
	valued = map[string]func(t *Tag, value string) error{
		"default": func(t *Tag, value string) error { t.Default = value; return nil },
		"min":     func(t *Tag, value string) error { t.Min = value; return nil },
		"max":     func(t *Tag, value string) error { t.Max = value; return nil },
		"layout":  func(t *Tag, value string) error { t.Layout = value; return nil },
		"alias":   func(t *Tag, value string) (err error) { t.Aliases, err = choices(value); return err },
		"oneof":   func(t *Tag, value string) (err error) { t.OneOf, err = choices(value); return err },
		"unit":    (*Tag).setUnit,
		"from":    (*Tag).setFrom,
	}
)

func (t *Tag) add(option, key string) error {
	name, value, hasValue := strings.Cut(option, "=")
	name, value = strings.TrimSpace(name), unquote(strings.TrimSpace(value))
	switch set := valued[name]; {
	case option == "" || key != Own && option == "string":
		return nil
	case key != Own && option == "omitzero":
		t.Options = append(t.Options, "omitempty")
		return nil
	case t.Has(name) && name != "omitempty":
		return fmt.Errorf("option %s is given twice; keep one", name)
	case set != nil && value == "":
		return fmt.Errorf("option %s needs a value, as in %s=x", name, name)
	case set != nil:
		if err := set(t, value); err != nil {
			return fmt.Errorf("option %s %w", name, err)
		}
	case !slices.Contains(switches, name):
		return unknownOption(option, name, t)
	case name == "comma" && value == "raw":
		t.RawComma = true
	case hasValue:
		return fmt.Errorf("option %s takes no such value; write just %s", name, name)
	}
	t.Options = append(t.Options, name)
	t.Delimiter, t.Tick = max(t.Delimiter, delimiters[name]), max(t.Tick, ticks[name])
	return nil
}

func unknownOption(option, name string, before *Tag) error {
	if err := foreignOption(option); err != nil {
		return err
	}
	known := slices.Concat(switches, slices.Sorted(maps.Keys(valued)))
	if nearest := names.Nearest(name, known); nearest != "" {
		return fmt.Errorf("unknown option %q; did you mean %s?", name, nearest)
	}
	if before.Has("default", "layout", "oneof", "alias") {
		return fmt.Errorf("unknown option %q; single quotes protect a comma, as in default='a,b', and | separates choices", name)
	}
	return fmt.Errorf("unknown option %q; the options are %s", name, strings.Join(known, ", "))
}

func choices(value string) ([]string, error) {
	list := strings.Split(value, "|")
	for i := range list {
		if list[i] = unquote(strings.TrimSpace(list[i])); list[i] == "" {
			return nil, errors.New("has an empty choice; write a|b")
		}
	}
	return list, nil
}

func (t *Tag) setUnit(value string) (err error) {
	if !slices.Contains([]string{"ns", "us", "ms", "s", "m", "h"}, value) {
		return errors.New("must be ns, us, ms, s, m or h")
	}
	t.Unit, err = time.ParseDuration("1" + value)
	return err
}

func (t *Tag) setFrom(value string) error {
	if t.From = dsn.Part(slices.Index(dsn.PartNames, value) + 1); t.From == 0 {
		return fmt.Errorf("must be one of %s", strings.Join(dsn.PartNames, ", "))
	}
	return nil
}

// clashes lists the groups of options of which a tag can hold only one.
var clashes = [][]string{
	{"required", "default"},
	{"comma", "space", "pipe", "semicolon", "json"},
	{"brackets", "indexed"},
	{"layout", "unix", "unixmilli", "unixmicro", "unixnano"},
	{"flag", "int"},
}

func (t *Tag) checkClashes() error {
	for _, group := range clashes {
		given := slices.DeleteFunc(slices.Clone(group), func(option string) bool { return !t.Has(option) })
		if len(given) > 1 {
			return fmt.Errorf("options %s and %s contradict each other; keep one", given[0], given[1])
		}
	}
	return nil
}
