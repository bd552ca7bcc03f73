package tag

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// foreignOption explains an option of another library, or returns nil.
func foreignOption(option string) error {
	if value, found := strings.CutPrefix(option, "default:"); found {
		return fmt.Errorf("gorilla/schema's default: is spelled default=%s here", quote(strings.ReplaceAll(value, "|", ",")))
	}
	switch name, _, _ := strings.Cut(option, "="); name {
	case "numbered":
		return errors.New(`go-querystring's numbered is a wildcard here: end the name with *, as in "item*"`)
	case "parser":
		return errors.New("gin's parser= is not needed: UnmarshalText is always used, so remove the option")
	}
	return nil
}

func quote(value string) string {
	if strings.Contains(value, ",") {
		return "'" + value + "'"
	}
	return value
}

// CheckForeign refuses the tags beside t in which other libraries keep what we
// keep in options, unless t says the same: ignoring them would change a result.
// key is the tag that t was read from.
func (t *Tag) CheckForeign(tags reflect.StructTag, key string) error {
	for _, foreign := range []string{
		"default", "time_format", "layout", "format", "collection_format", "del", "time_utc", "time_location", "binding",
	} {
		value := tags.Get(foreign)
		// Beside our own tag, these two speak to a validator or a schema generator.
		if value == "" || foreign == key || key == Own && (foreign == "binding" || foreign == "format") {
			continue
		}
		if repair := t.translate(foreign, value); repair != "" {
			return fmt.Errorf("the tag %s:%q is another library's and would have no effect; %s", foreign, value, repair)
		}
	}
	return nil
}

// translate returns what to do about a foreign tag, or "" if t covers it.
func (t *Tag) translate(foreign, value string) string {
	var option string
	switch foreign {
	case "default":
		option = "default=" + quote(value)
	case "time_format", "layout", "format":
		if option = strings.ToLower(value); ticks[option] == 0 {
			option = "layout=" + quote(value)
		}
	case "collection_format", "del":
		option = map[string]string{
			"csv": "comma", ",": "comma", "ssv": "space", " ": "space", "pipes": "pipe", "|": "pipe", ";": "semicolon",
		}[value]
		if value == "multi" {
			return ""
		} else if option == "" {
			return "use the option comma, space, pipe or semicolon, or a type with UnmarshalText"
		}
	case "time_utc", "time_location":
		return "remove it, and set Options.Location, which is UTC by default"
	case "binding":
		return t.translateRules(value)
	}
	if name, _, _ := strings.Cut(option, "="); t.Has(name) {
		return ""
	}
	return "write the option " + option
}

// translateRules handles the rules of gin's validator.
func (t *Tag) translateRules(rules string) string {
	for rule := range strings.SplitSeq(rules, ",") {
		name, _, _ := strings.Cut(rule, "=")
		switch name {
		case "omitempty", "dive", "-":
			continue
		case "gte":
			name = "min"
		case "lte":
			name = "max"
		}
		if !t.Has(name) {
			return "use the options required, min=, max= and oneof=a|b, and move other rules to a validate tag for your validator"
		}
	}
	return ""
}
