// Package scalar reads bools, numbers and durations as clients write them, and writes
// floats. Spaces around them are ignored. The errors of reading are [strconv.ErrSyntax] and
// [strconv.ErrRange], which hold no input.
package scalar

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"time"
)

// Bool reads true/false, 1/0, on/off, yes/no and t/f, in any letter case.
func Bool(s string) (value, ok bool) {
	switch s {
	case "true", "1", "on", "yes", "t", "True":
		return true, true
	case "false", "0", "off", "no", "f", "False":
		return false, true
	}
	var lower [len("false")]byte
	trimmed := strings.TrimSpace(s)
	if len(trimmed) > len(lower) {
		return false, false
	}
	for i := range len(trimmed) {
		if lower[i] = trimmed[i]; 'A' <= lower[i] && lower[i] <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	if string(lower[:len(trimmed)]) == s {
		return false, false
	}
	return Bool(string(lower[:len(trimmed)]))
}

// maxShort is how many digits always fit a uint64.
const maxShort = 19

// NotShort is larger than any number that Short reads.
const NotShort = math.MaxUint64

// Short reads the usual integer: digits alone, and few enough for a uint64. For
// any other text it returns NotShort.
func Short(s string) (n uint64) {
	if s == "" || len(s) > maxShort {
		return NotShort
	}
	b := []byte(s)
	for ; len(b) >= 8; b = b[8:] {
		part := Digits(binary.LittleEndian.Uint64(b), 8)
		if part == NotShort {
			return NotShort
		}
		n = n*1e8 + part
	}
	if len(b) >= 4 {
		// Two loads that overlap cover the rest.
		part := Digits(uint64(binary.LittleEndian.Uint32(b))|uint64(binary.LittleEndian.Uint32(b[len(b)-4:]))<<(8*(len(b)-4)&63), len(b))
		if part == NotShort {
			return NotShort
		}
		return n*uint64(int64(powersOfTen[len(b)])) + part
	}
	for _, c := range b {
		if c-'0' > 9 {
			return NotShort
		}
		n = n*10 + uint64(c-'0')
	}
	return n
}

const ones = 0x0101010101010101

// CountDigits returns how many digits begin w, which holds eight bytes of text, the first lowest.
func CountDigits(w uint64) int {
	w ^= ones * '0'
	return bits.TrailingZeros64((w+ones*(0x80-10)|w)&(ones*0x80)) >> 3
}

// Digits returns the number that the first count bytes of w spell, of one to eight.
// Unless they are all digits, it returns NotShort.
func Digits(w uint64, count int) uint64 {
	// Shifted up, it has zeros for leading digits. Neighbours then merge into
	// numbers of two digits, then four, then eight.
	if w = (w ^ ones*'0') << (-8 * count & 63); (w+ones*(0x80-10)|w)&(ones*0x80) != 0 {
		return NotShort
	}
	w = w * (10<<8 + 1) >> 8 & 0x00FF00FF00FF00FF
	w = w * (100<<16 + 1) >> 16 & 0x0000FFFF0000FFFF
	return w * (10000<<32 + 1) >> 32
}

// Int reads a whole number in base 10, which may be written as 5.0 or 1e3.
func Int(s string) (int64, error) {
	n, err := readWhole(s)
	if err != nil {
		return 0, err
	}
	return signed(n.Whole, n.Negative)
}

// Uint is Int for numbers that cannot be negative.
func Uint(s string) (uint64, error) {
	n, err := readWhole(s)
	if err == nil && n.Negative && n.Whole != 0 {
		return 0, strconv.ErrRange
	}
	return n.Whole, err
}

func readWhole(s string) (Decimal, error) {
	digits, negative := cutSign(s)
	if n := Short(digits); n != NotShort {
		return Decimal{Whole: n, Negative: negative}, nil
	}
	n, err := ReadDecimal(s)
	if err == nil && n.Fractional {
		err = strconv.ErrSyntax
	}
	return n, err
}

func signed(magnitude uint64, negative bool) (int64, error) {
	switch {
	case negative && magnitude <= -math.MinInt64:
		return -int64(magnitude), nil
	case magnitude <= math.MaxInt64:
		return int64(magnitude), nil
	}
	return 0, strconv.ErrRange
}

// Float reads a finite number in decimal or exponent form.
func Float(s string, bitSize int) (float64, error) {
	if f, ok := shortFloat(s, bitSize); ok {
		return f, nil
	}
	s = strings.TrimSpace(s)
	// ParseFloat also reads hex, NaN and Inf, which all have some other letter than e.
	for i := range len(s) {
		if s[i] > '9' && s[i]|0x20 != 'e' {
			return 0, strconv.ErrSyntax
		}
	}
	f, err := strconv.ParseFloat(s, bitSize)
	return f, errors.Unwrap(err)
}

// shortFloat reads digits around a point, if they and their power of ten are so
// few that both are exact. One division then rounds correctly.
func shortFloat(s string, bitSize int) (f float64, ok bool) {
	if s == "" || len(s) > 18 {
		return 0, false
	}
	i, sign := 0, 1.0
	if s[0] == '-' {
		i, sign = 1, -1
	}
	var n int64
	start, places := i, 0
	for ; i < len(s) && s[i]-'0' <= 9; i++ {
		n = n*10 + int64(s[i]-'0')
	}
	if i == start {
		return 0, false
	}
	if i < len(s) && s[i] == '.' {
		places = len(s) - 1 - i
		for i++; i < len(s) && s[i]-'0' <= 9; i++ {
			n = n*10 + int64(s[i]-'0')
		}
	}
	if bitSize == 32 {
		return sign * float64(float32(n)/float32(powersOfTen[places])), i == len(s) && len(s) <= 7
	}
	return sign * float64(n) / powersOfTen[places], i == len(s) && n <= 1<<53
}

// WordFloat is shortFloat for a float64 without a sign in the first count bytes of w, of one to eight.
func WordFloat(w uint64, count int) (f float64, ok bool) {
	whole, places := min(CountDigits(w), count), 0
	if whole < count {
		if whole == 0 || byte(w>>(8*whole&63)) != '.' {
			return 0, false
		}
		before := uint64(1)<<(8*whole&63) - 1
		w, count = w&before|w>>8&^before, count-1
		places = count - whole
	}
	n := Digits(w, count)
	return float64(int64(n)) / powersOfTen[places&7], n != NotShort
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16}

// Duration reads a Go duration such as 1m30s, or a bare number of unit. With no
// unit, the only bare number is 0.
func Duration(s string, unit time.Duration) (time.Duration, error) {
	s = strings.TrimSpace(s)
	if unit == 0 || s == "" || s[len(s)-1] > '9' {
		return spelledDuration(s)
	}
	n, err := ReadDecimal(s)
	if err != nil {
		return 0, err
	}
	high, low := bits.Mul64(uint64(n.Billionths), uint64(unit))
	fraction, _ := bits.Div64(high, low, 1e9)
	high, low = bits.Mul64(n.Whole, uint64(unit))
	total, carry := bits.Add64(low, fraction, 0)
	if high|carry != 0 {
		return 0, strconv.ErrRange
	}
	d, err := signed(total, n.Negative)
	return time.Duration(d), err
}

func spelledDuration(s string) (time.Duration, error) {
	d, err := time.ParseDuration(s)
	if err == nil {
		return d, nil
	}
	// ParseDuration has one error for both faults. With zeros, only bad syntax fails.
	zeros := strings.Map(func(r rune) rune {
		if '1' <= r && r <= '9' {
			return '0'
		}
		return r
	}, s)
	if _, err := time.ParseDuration(zeros); err == nil && s[len(s)-1] > '9' {
		return 0, strconv.ErrRange
	}
	return 0, strconv.ErrSyntax
}
