// Package timetext reads and writes times in the spellings that clients use.
// Its errors are fit to show to a client, and hold no input.
package timetext

import (
	"errors"
	"strings"
	"time"
)

// The reasons to refuse a time.
var (
	ErrFormat  = errors.New("must be a date or time such as 2024-03-09 or 2024-03-09T14:30:00Z")
	ErrOrder   = errors.New("could be read with the day or the month first; write it year first, as in 2024-03-09")
	ErrNumber  = errors.New("is a bare number, which could count seconds or milliseconds; write a date such as 2024-03-09")
	ErrDate    = errors.New("is not a date or time that exists")
	ErrZone    = errors.New("has an unknown time zone; use an offset such as +01:00")
	ErrSkipped = errors.New("is a local time that the clocks skip")
)

// Parse reads RFC 3339 and its looser forms, HTML's date inputs, RFC 1123, and
// what JavaScript, Python, Ruby and Go print. A time without a zone is in loc.
func Parse(s string, loc *time.Location) (time.Time, error) {
	s = strings.TrimSpace(s)
	c := cursor{text: s}
	var r reading
	if c.usual(&r) {
		c.fraction(&r)
		c.zone(&r)
	} else if len(s) > 4 && s[4] == '-' {
		c.numeric(&r)
	} else {
		c.spelled(&r)
	}
	if c.failed || c.at < len(s) {
		return time.Time{}, diagnose(s)
	}
	return r.time(s, loc)
}

func diagnose(s string) error {
	date, _, _ := strings.Cut(s, " ")
	switch marks := strings.Trim(date, "0123456789"); {
	case strings.Trim(s, "-.0123456789") == "" && len(marks) <= 1 && marks != "-":
		return ErrNumber
	case len(marks) > 2 && strings.Trim(marks, "/.-0123456789") == "" && strings.IndexAny(date, "/.-") <= 2:
		return ErrOrder
	}
	return ErrFormat
}

// numeric reads the forms that begin with a year.
func (c *cursor) numeric(r *reading) {
	r.year, r.day = c.year(), 1
	c.need('-')
	if c.takeLetter('w') {
		r.week, r.byWeek = c.twoDigits(), true
		return
	}
	if r.month = c.twoDigits(); !c.take('-') {
		return
	}
	if r.day = c.twoDigits(); c.takeLetter('t') || c.spaces() {
		c.clock(r)
		c.zone(r)
	}
}

// spelled reads the forms with a month's name: "Thu, 29 Feb 2024 23:59:58 GMT",
// "Thu Feb 29 2024 23:59:58 GMT+0000 (UTC)" and "Thu Feb 29 23:59:58 2024".
func (c *cursor) spelled(r *reading) {
	if c.name(weekdays[:]) > 0 {
		c.separator()
	}
	if r.month = c.name(months[:]); r.month > 0 {
		c.separator()
		r.day = c.day()
	} else {
		r.day = c.day()
		c.separator()
		r.month = c.name(months[:])
		c.failed = c.failed || r.month == 0
	}
	c.separator()
	if c.peek(2) == ':' {
		c.clock(r)
		c.separator()
	}
	if r.year = c.year(); !r.hasClock && c.spaces() {
		c.clock(r)
	}
	if r.hasClock {
		c.zone(r)
	}
}

var (
	weekdays = [...]string{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}
	months   = [...]string{
		"january", "february", "march", "april", "may", "june",
		"july", "august", "september", "october", "november", "december",
	}
)

func (c *cursor) clock(r *reading) {
	r.hour, r.hasClock = c.twoDigits(), true
	c.need(':')
	if r.minute = c.twoDigits(); !c.take(':') {
		return
	}
	r.second = c.twoDigits()
	c.fraction(r)
}

func (c *cursor) fraction(r *reading) {
	if c.take('.') || c.take(',') {
		r.nano = c.billionths()
	}
}

// zone reads an abbreviation, an offset, or both in either order.
func (c *cursor) zone(r *reading) {
	if c.at == len(c.text)-1 && c.takeLetter('z') {
		r.hasOffset = true
		return
	}
	spaced := c.spaces()
	if start := c.at; c.letters() != "" {
		r.zoneStart, r.zoneEnd = start, c.at
		spaced = c.spaces()
	}
	// An unescaped '+' arrives as a space.
	if negative := c.take('-'); negative || c.take('+') || spaced && c.atDigit() {
		c.offset(r, negative)
		if c.spaces() && c.letters() == "" {
			// Go prints a zone without a name as a second offset.
			c.at = len(c.text) - len(strings.TrimLeft(c.rest(), "+-0123456789"))
		}
		c.spaces()
	}
	// JavaScript ends on the zone's long name, and Go on its monotonic clock.
	if r.hasOffset && (c.peek(0) == '(' && strings.HasSuffix(c.text, ")") || strings.HasPrefix(c.rest(), "m=")) {
		c.at = len(c.text)
	}
}

func (c *cursor) offset(r *reading, negative bool) {
	hours, minutes, seconds := c.twoDigits(), 0, 0
	if c.take(':') || c.atDigit() {
		minutes = c.twoDigits()
	}
	if c.take(':') {
		seconds = c.twoDigits()
	}
	c.failed = c.failed || hours > 23 || minutes > 59 || seconds > 59
	r.offset, r.hasOffset = (hours*60+minutes)*60+seconds, true
	if negative {
		r.offset = -r.offset
	}
}
