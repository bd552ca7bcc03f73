package timetext

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/qs/qs/internal/scalar"
)

// Format is how one field spells its times.
type Format struct {
	loc    *time.Location
	tick   time.Duration // what a Unix time counts
	layout string
	misfit error // for text that is not in the layout

	hasClock, hasOffset, hasZone bool // what the layout holds
}

// ErrUnix refuses a text that is no Unix time.
var ErrUnix = errors.New("must be a Unix time, or a time such as 2024-03-09T14:30:00Z")

// Standard reads what Parse reads, and writes RFC 3339.
func Standard(loc *time.Location) *Format { return &Format{loc: loc} }

// Unix reads and writes a number of ticks since 1970. It also reads what Parse reads.
func Unix(tick time.Duration, loc *time.Location) *Format { return &Format{loc: loc, tick: tick} }

// Layout reads and writes a layout of package time.
func Layout(layout string, loc *time.Location) (*Format, error) {
	sample := time.Date(2024, time.November, 23, 14, 30, 45, 0, time.UTC)
	example := sample.Format(layout)
	if _, err := time.Parse(layout, example); err != nil || example == layout {
		return nil, errors.New("it must spell Go's reference time, as 2006-01-02 does")
	}
	return &Format{
		loc: loc, layout: layout,
		misfit:    fmt.Errorf("must be a date or time such as %s", example),
		hasClock:  sample.Add(time.Hour+time.Minute).Format(layout) != example,
		hasOffset: strings.Contains(layout, "-07") || strings.Contains(layout, "Z07"),
		hasZone:   strings.Contains(layout, "MST"),
	}, nil
}

// Parse reads s. A Unix time outside the years 0 to 9999 is [strconv.ErrRange].
func (f *Format) Parse(s string) (time.Time, error) {
	switch {
	case f.tick != 0:
		return f.parseUnix(s)
	case f.layout != "":
		return f.parseLayout(strings.TrimSpace(s))
	}
	return Parse(s, f.loc)
}

// The seconds that RFC 3339 can write. Beyond them a Unix time is most likely in another unit.
const firstSecond, lastSecond = -62167219200, 253402300799

func (f *Format) parseUnix(s string) (time.Time, error) {
	n, err := scalar.ReadDecimal(s)
	if errors.Is(err, strconv.ErrSyntax) {
		t, err := Parse(s, f.loc)
		if errors.Is(err, ErrFormat) {
			err = ErrUnix
		}
		return t, err
	}
	perSecond := uint64(time.Second / f.tick)
	seconds := int64(min(n.Whole/perSecond, math.MaxInt64))
	nanos := int64(n.Whole%perSecond)*int64(f.tick) + n.Billionths/int64(perSecond)
	if n.Negative {
		seconds, nanos = -seconds, -nanos
	}
	if err != nil || seconds < firstSecond || seconds > lastSecond {
		return time.Time{}, strconv.ErrRange
	}
	return time.Unix(seconds, nanos).In(f.loc), nil
}

func (f *Format) parseLayout(s string) (time.Time, error) {
	layout := strings.TrimSpace(f.layout)
	if f.hasOffset && f.hasZone && strings.Contains(s, "UTC") {
		// Package time would let "UTC" beat the offset.
		layout = strings.Replace(layout, "MST", "UTC", 1)
	}
	t, err := time.ParseInLocation(layout, s, time.UTC)
	if i := strings.LastIndexByte(s, ' '); err != nil && f.hasOffset && i >= 0 {
		// An unescaped '+' arrives as a space.
		t, err = time.ParseInLocation(layout, s[:i]+"+"+s[i+1:], time.UTC)
	}
	switch {
	case err != nil:
		return time.Time{}, f.misfit
	case f.hasOffset:
		return t, nil
	case f.hasZone:
		// Package time has read the clock as UTC, whatever it made of the name.
		name, _ := t.Zone()
		return inZone(t.UTC(), name, f.loc)
	}
	return inLocation(t, f.hasClock, f.loc)
}

// Append writes t so that Parse reads it, or says why it cannot.
func (f *Format) Append(dst []byte, t time.Time) ([]byte, error) {
	if f.tick != 0 {
		return f.appendUnix(dst, t)
	}
	// No spelling of an offset that all clients read has seconds.
	if _, offset := t.Zone(); offset%60 != 0 && (f.layout == "" || f.hasOffset) {
		t = t.UTC()
	}
	if f.layout == "" {
		return t.AppendText(dst)
	}
	// A bare date is the day where t is. A clock without an offset will be read in loc.
	if f.hasClock && !f.hasOffset {
		t = t.In(f.loc)
	}
	text := t.Format(f.layout)
	back, err := f.Parse(text)
	if err != nil {
		return nil, errors.New("its layout cannot read back what it writes for this time")
	}
	_, offset := t.Zone()
	if _, backOffset := back.Zone(); f.hasClock && offset != backOffset && back.YearDay() == t.YearDay() && back.Year() == t.Year() {
		return nil, errors.New("its layout would read this time back in another zone; add an offset to the layout")
	}
	return append(dst, text...), nil
}

func (f *Format) appendUnix(dst []byte, t time.Time) ([]byte, error) {
	seconds, nanos := t.Unix(), int64(t.Nanosecond())
	if seconds < firstSecond || seconds > lastSecond || f.tick == time.Nanosecond && !time.Unix(0, t.UnixNano()).Equal(t) {
		return nil, errors.New("the time is outside the range of its Unix form")
	}
	if f.tick != time.Second || nanos == 0 {
		return strconv.AppendInt(dst, seconds*int64(time.Second/f.tick)+nanos/int64(f.tick), 10), nil
	}
	if seconds < 0 {
		dst, seconds, nanos = append(dst, '-'), -seconds-1, 1e9-nanos
	}
	dst = strconv.AppendInt(dst, seconds, 10)
	point := len(dst)
	dst = strconv.AppendInt(dst, 1e9+nanos, 10) // the leading 1 holds the place of the point
	dst[point] = '.'
	return bytes.TrimRight(dst, "0"), nil
}
