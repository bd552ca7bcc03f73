package scalar

import (
	"math/bits"
	"strconv"
	"strings"
)

// Decimal is a number that was read without rounding.
type Decimal struct {
	Whole      uint64
	Billionths int64 // the first nine digits of the fraction
	Fractional bool  // some digit of the fraction is not zero
	Negative   bool
}

// ReadDecimal reads a number in decimal or exponent form.
func ReadDecimal(s string) (Decimal, error) {
	n, ok := splitNumeral(strings.TrimSpace(s))
	if !ok {
		return Decimal{}, strconv.ErrSyntax
	}
	d := Decimal{Negative: n.negative}
	place := int64(len(n.whole)) + n.exponent // of the next digit: 1 is the units
	for _, digits := range [...]string{n.whole, n.fraction} {
		for i := range len(digits) {
			if !d.add(digits[i]-'0', place) {
				return Decimal{}, strconv.ErrRange
			}
			place--
		}
	}
	for ; place > 0 && d.Whole != 0; place-- {
		if !d.add(0, place) {
			return Decimal{}, strconv.ErrRange
		}
	}
	return d, nil
}

func (d *Decimal) add(digit byte, place int64) (fits bool) {
	if place > 0 {
		high, low := bits.Mul64(d.Whole, 10)
		sum, carry := bits.Add64(low, uint64(digit), 0)
		d.Whole = sum
		return high|carry == 0
	}
	d.Fractional = d.Fractional || digit != 0
	if place > -9 {
		d.Billionths += int64(digit) * int64(powersOfTen[8+place])
	}
	return true
}

// A numeral is [sign] whole [. fraction] [e exponent].
type numeral struct {
	whole, fraction string
	exponent        int64
	negative        bool
}

func splitNumeral(s string) (n numeral, ok bool) {
	s, n.negative = cutSign(s)
	n.whole, s = CutDigits(s)
	if s != "" && s[0] == '.' {
		n.fraction, s = CutDigits(s[1:])
	}
	if n.whole == "" && n.fraction == "" {
		return n, false
	}
	if s == "" || s[0]|0x20 != 'e' {
		return n, s == ""
	}
	s, negative := cutSign(s[1:])
	exponent, s := CutDigits(s)
	for i := range len(exponent) {
		// Past the length of any input, a larger exponent changes nothing.
		n.exponent = min(n.exponent*10+int64(exponent[i]-'0'), 1<<40)
	}
	if negative {
		n.exponent = -n.exponent
	}
	return n, exponent != "" && s == ""
}

func cutSign(s string) (rest string, negative bool) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:], s[0] == '-'
	}
	return s, false
}

// CutDigits splits s after its leading digits.
func CutDigits(s string) (digits, rest string) {
	i := 0
	for i < len(s) && s[i]-'0' <= 9 {
		i++
	}
	return s[:i], s[i:]
}

// IsDigits reports whether s is a run of digits.
func IsDigits(s string) bool {
	digits, rest := CutDigits(s)
	return digits != "" && rest == ""
}
