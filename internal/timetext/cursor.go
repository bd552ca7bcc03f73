package timetext

import "strings"

// A cursor consumes text. A step that fails sets failed, and the caller checks once.
type cursor struct {
	text   string
	at     int
	failed bool
}

func (c *cursor) rest() string { return c.text[c.at:] }

// peek returns the byte that lies n ahead, or 0 past the end.
func (c *cursor) peek(n int) byte {
	if i := c.at + n; uint(i) < uint(len(c.text)) {
		return c.text[i]
	}
	return 0
}

func (c *cursor) take(b byte) bool {
	if c.peek(0) != b {
		return false
	}
	c.at++
	return true
}

func (c *cursor) need(b byte) {
	if !c.take(b) {
		c.failed = true
	}
}

func (c *cursor) takeLetter(lower byte) bool {
	if c.peek(0)|0x20 != lower {
		return false
	}
	c.at++
	return true
}

func (c *cursor) spaces() (found bool) {
	for c.take(' ') {
		found = true
	}
	return found
}

func (c *cursor) separator() {
	if comma := c.take(','); !c.spaces() && !comma {
		c.failed = true
	}
}

func (c *cursor) atDigit() bool { return c.peek(0)-'0' <= 9 }

func (c *cursor) twoDigits() int {
	if i := c.at; i >= 0 && i < len(c.text)-1 {
		if tens, units := c.text[i]-'0', c.text[i+1]-'0'; tens <= 9 && units <= 9 {
			c.at += 2
			return int(10*tens + units)
		}
	}
	c.failed = true
	return 0
}

func (c *cursor) year() int { return 100*c.twoDigits() + c.twoDigits() }

// day reads one digit or two.
func (c *cursor) day() int {
	if digit := c.peek(0) - '0'; digit <= 9 && c.peek(1)-'0' > 9 {
		c.at++
		return int(digit)
	}
	return c.twoDigits()
}

func (c *cursor) billionths() (n int) {
	c.failed = c.failed || !c.atDigit()
	for weight := 100_000_000; c.atDigit(); weight /= 10 {
		n += int(c.peek(0)-'0') * weight
		c.at++
	}
	return n
}

func (c *cursor) letters() string {
	start := c.at
	for c.peek(0)|0x20-'a' < 26 {
		c.at++
	}
	return c.text[start:c.at]
}

// name takes one of names, whole or as its first three letters, and returns its
// number from 1. If there is none, it takes nothing and returns 0.
func (c *cursor) name(names []string) int {
	word := c.letters()
	for i, name := range names {
		if strings.EqualFold(word, name[:3]) || len(word) > 3 && strings.EqualFold(word, name) {
			return i + 1
		}
	}
	c.at -= len(word)
	return 0
}
