package bind

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/qs/qs/internal/reflectx"
	"github.com/qs/qs/internal/tag"
)

// rules are the min, max and oneof of a single value, held as values of its type.
type rules struct {
	min, max reflectx.Addr // nil where there is no bound
	number   kind          // kindInt, kindUint or kindFloat, to compare bounds
	choices  []reflectx.Addr
	texts    []string // of the choices

	unlisted, nearlyListed *problem
}

func (p *plan) isNumber() bool {
	k := p.Reflect.Kind()
	return p.shape == shapeSingle && p.kind != kindJSON && reflect.Int <= k && k <= reflect.Float64
}

func (p *plan) compileRules(t *tag.Tag) error {
	if !t.Has("min", "max", "oneof") || p.kind == kindWriteOnly {
		return nil
	}
	r := &rules{number: kindInt, texts: t.OneOf}
	if k := p.Reflect.Kind(); k >= reflect.Float32 {
		r.number = kindFloat
	} else if k >= reflect.Uint {
		r.number = kindUint
	}
	var minErr, maxErr error
	r.min, minErr = p.constant("min", t.Min)
	r.max, maxErr = p.constant("max", t.Max)
	if err := cmp.Or(minErr, maxErr); err != nil {
		return err
	}
	if t.Min != "" && t.Max != "" && r.compare(p, r.min, r.max) > 0 {
		return errors.New("option min is above max; swap them")
	}
	p.rules, p.action = r, kindGuarded
	p.narrowSpan(t)
	if t.Has("min", "max") {
		p.outOfRange = rangeOfTag(p, t)
	}

	var choices []reflectx.Addr
	for _, text := range t.OneOf {
		choice, err := p.constant("oneof", text)
		if err != nil {
			return err
		}
		choices = append(choices, choice)
	}
	message := "must be one of: " + strings.Join(t.OneOf, ", ")
	r.choices, r.unlisted = choices, &problem{code: CodeInvalid, message: message}
	r.nearlyListed = &problem{code: CodeInvalid, message: message + " (letter case and spaces count)"}
	return nil
}

// narrowSpan leaves in the span of an integer only what the rules accept.
func (p *plan) narrowSpan(t *tag.Tag) {
	bound := func(at reflectx.Addr) uint64 {
		if p.kind == kindInt {
			return uint64(max(at.Int(p.Size), 0))
		}
		return at.Uint(p.Size)
	}
	if p.span == 0 || t.Has("oneof") {
		p.span = 0
		return
	}
	end := p.span
	if t.Min != "" {
		p.least = bound(p.rules.min)
	}
	if t.Max != "" {
		end = min(end, bound(p.rules.max)) // the bound itself goes the long way
	}
	p.span = end - min(p.least, end)
}

// constant reads a value that is written in a tag.
func (p *plan) constant(option, text string) (reflectx.Addr, error) {
	if text == "" {
		return reflectx.Addr{}, nil
	}
	at := p.New()
	if problem := new(decoder).convert(p, text, at); problem != nil {
		return at, fmt.Errorf("the value %q of option %s %s", text, option, problem.message)
	}
	return at, nil
}

func rangeOfTag(p *plan, t *tag.Tag) *problem {
	least := t.Min
	if least == "" && p.kind == kindUint {
		least = "0"
	}
	switch {
	case t.Max == "":
		// Too large for the type is another fault than too small for the tag.
		return &problem{code: CodeRange, message: "must be at least " + least, overflow: p.outOfRange}
	case least == "":
		return &problem{code: CodeRange, message: "must be at most " + t.Max, overflow: p.outOfRange}
	}
	return &problem{code: CodeRange, message: fmt.Sprintf("must be between %s and %s", least, t.Max)}
}

func rangeOfType(p *plan) *problem {
	message, unused := "is out of range", 64-8*p.Size
	switch p.kind {
	case kindInt:
		message = fmt.Sprintf("must be between %d and %d", int64(math.MinInt64)>>unused, int64(math.MaxInt64)>>unused)
	case kindUint:
		message = fmt.Sprintf("must be between 0 and %d", uint64(math.MaxUint64)>>unused)
	case kindTime:
		message = "is outside the years 0 to 9999; check the unit of the Unix time"
	}
	return &problem{code: CodeRange, message: message, err: strconv.ErrRange}
}

// overflow is the problem of a number that does not fit the type.
func (p *plan) overflow() *problem { return cmp.Or(p.outOfRange.overflow, p.outOfRange) }

// check applies the rules to the value at at.
func (p *plan) check(at reflectx.Addr) *problem {
	r := p.rules
	if !r.min.IsNil() && r.compare(p, at, r.min) < 0 || !r.max.IsNil() && r.compare(p, at, r.max) > 0 {
		return p.outOfRange
	}
	if r.choices == nil {
		return nil
	}
	for _, choice := range r.choices {
		if p.equal(at, choice) {
			return nil
		}
	}
	for _, text := range r.texts {
		if p.kind == kindString && strings.EqualFold(strings.TrimSpace(*reflectx.As[string](at)), text) {
			return r.nearlyListed
		}
	}
	return r.unlisted
}

func (r *rules) compare(p *plan, a, b reflectx.Addr) int {
	switch r.number {
	case kindInt:
		return cmp.Compare(a.Int(p.Size), b.Int(p.Size))
	case kindUint:
		return cmp.Compare(a.Uint(p.Size), b.Uint(p.Size))
	}
	return cmp.Compare(p.float(a), p.float(b))
}

func (p *plan) float(at reflectx.Addr) float64 {
	if p.Size == 4 {
		return float64(*reflectx.As[float32](at))
	}
	return *reflectx.As[float64](at)
}

// equal reports whether two single values agree.
func (p *plan) equal(a, b reflectx.Addr) bool {
	switch p.kind {
	case kindString:
		return *reflectx.As[string](a) == *reflectx.As[string](b)
	case kindInt, kindUint, kindBool, kindDuration:
		return a.Uint(p.Size) == b.Uint(p.Size)
	case kindFloat:
		return p.float(a) == p.float(b)
	case kindBytes:
		return bytes.Equal(*reflectx.As[[]byte](a), *reflectx.As[[]byte](b))
	}
	if t, isTime := p.Pointer(a).(*time.Time); isTime {
		return t.Equal(*reflectx.As[time.Time](b))
	}
	return reflect.DeepEqual(p.Pointer(a), p.Pointer(b))
}
