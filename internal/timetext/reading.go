package timetext

import (
	"strings"
	"time"
)

// A reading is what a text says, before a calendar and a zone judge it.
type reading struct {
	year, month, day, week     int
	hour, minute, second, nano int
	offset                     int // seconds east of UTC
	zoneStart, zoneEnd         int // of an abbreviation; with no pointer here, the text can stay on a stack

	byWeek, hasClock, hasOffset bool
}

func (r *reading) time(text string, loc *time.Location) (time.Time, error) {
	if r.byWeek {
		return r.monday(loc)
	}
	wall := time.Date(r.year, time.Month(r.month), r.day, r.hour, r.minute, r.second, r.nano, time.UTC)
	if r.month < 1 || r.month > 12 || r.day < 1 || r.hour > 23 || r.minute > 59 || r.second > 59 ||
		r.day > 28 && wall.Day() != r.day {
		return time.Time{}, ErrDate
	}
	switch {
	case r.hasOffset:
		return atOffset(wall, r.offset), nil
	case r.zoneEnd > r.zoneStart:
		return inZone(wall, text[r.zoneStart:r.zoneEnd], loc)
	}
	return inLocation(wall, r.hasClock, loc)
}

// monday returns the start of an ISO week. Week 1 is the one with 4 January.
func (r *reading) monday(loc *time.Location) (time.Time, error) {
	fourth := time.Date(r.year, time.January, 4, 0, 0, 0, 0, time.UTC)
	monday := fourth.AddDate(0, 0, 7*(r.week-1)-(int(fourth.Weekday())+6)%7)
	if year, _ := monday.ISOWeek(); year != r.year {
		return time.Time{}, ErrDate
	}
	return inLocation(monday, false, loc)
}

// atOffset, inZone and inLocation take wall, a clock reading held as UTC, to
// the instant at which a zone's clocks show it.
func atOffset(wall time.Time, offset int) time.Time {
	if offset == 0 {
		return wall
	}
	return wall.Add(-time.Duration(offset) * time.Second).In(time.FixedZone("", offset))
}

func inZone(wall time.Time, abbreviation string, loc *time.Location) (time.Time, error) {
	for _, name := range [...]string{"UTC", "GMT", "UT", "Z"} {
		if strings.EqualFold(abbreviation, name) {
			return wall, nil
		}
	}
	// Only ParseInLocation can look a name up. It invents a zone for one that loc lacks.
	const layout = "2006-01-02 15:04:05.999999999 "
	for _, name := range [...]string{abbreviation, strings.ToUpper(abbreviation)} {
		if t, err := time.ParseInLocation(layout+"MST", wall.Format(layout)+name, loc); err == nil && t.Location() == loc {
			return t, nil
		}
	}
	return time.Time{}, ErrZone
}

func inLocation(wall time.Time, hasClock bool, loc *time.Location) (time.Time, error) {
	if loc == time.UTC {
		return wall, nil
	}
	year, month, day := wall.Date()
	hour, minute, second := wall.Clock()
	t := time.Date(year, month, day, hour, minute, second, wall.Nanosecond(), loc)
	_, offset := t.Zone()
	shift := t.Unix() + int64(offset) - wall.Unix()
	if shift == 0 {
		return t, nil
	}
	// A day whose midnight is skipped still exists, and begins when the clocks change.
	start, end := t.ZoneBounds()
	if shift < 0 {
		start = end
	}
	if hasClock || start.Day() != day {
		return time.Time{}, ErrSkipped
	}
	return start, nil
}
