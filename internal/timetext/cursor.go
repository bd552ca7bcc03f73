package timetext

import "strings"

// A cursor consumes text. A step that fails sets failed, and the caller checks once.
type cursor struct {
	rest   string
	failed bool
}

func (c *cursor) take(b byte) bool {
	if c.rest == "" || c.rest[0] != b {
		return false
	}
	c.rest = c.rest[1:]
	return true
}

func (c *cursor) need(b byte) {
	if !c.take(b) {
		c.failed = true
	}
}

func (c *cursor) takeLetter(lower byte) bool { return c.take(lower-'a'+'A') || c.take(lower) }

func (c *cursor) takeLast(lower byte) bool { return len(c.rest) == 1 && c.takeLetter(lower) }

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

func (c *cursor) atDigit() bool { return c.rest != "" && c.rest[0]-'0' <= 9 }

func (c *cursor) number(fewest, most int) (n int) {
	s, i := c.rest, 0
	for ; i < most && i < len(s) && s[i]-'0' <= 9; i++ {
		n = n*10 + int(s[i]-'0')
	}
	c.rest, c.failed = s[i:], c.failed || i < fewest
	return n
}

func (c *cursor) billionths() (n int) {
	c.failed = c.failed || !c.atDigit()
	for weight := 100_000_000; c.atDigit(); weight /= 10 {
		n += c.number(1, 1) * weight
	}
	return n
}

func (c *cursor) letters() string {
	s, i := c.rest, 0
	for i < len(s) && s[i]|0x20-'a' < 26 {
		i++
	}
	c.rest = s[i:]
	return s[:i]
}

// name takes one of names, whole or as its first three letters, and returns its
// number from 1. If there is none, it takes nothing and returns 0.
func (c *cursor) name(names []string) int {
	start := c.rest
	word := c.letters()
	for i, name := range names {
		if strings.EqualFold(word, name[:3]) || len(word) > 3 && strings.EqualFold(word, name) {
			return i + 1
		}
	}
	c.rest = start
	return 0
}
