package scalar

import (
	"errors"
	"math"
	"strconv"
)

// LargeFloat is the least that AppendFloat writes with a '+' in its exponent.
const LargeFloat = 1e21

// AppendFloat writes the fewest digits that read back, with an exponent where JavaScript has one.
func AppendFloat(dst []byte, f float64, bitSize int) ([]byte, error) {
	format := byte('f')
	switch size := math.Abs(f); {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return nil, errors.New("NaN and infinities have no spelling in a query")
	case size >= LargeFloat || size != 0 && size < 1e-6:
		format = 'e'
	case bitSize == 64 && size != 0 && size < 1e9:
		// No two decimals of up to 15 digits read as the same float64, so one that reads as f is its shortest.
		if millionths := int64(size*1e6 + 0.5); float64(millionths)/1e6 == size {
			if f < 0 {
				dst = append(dst, '-')
			}
			return appendMillionths(dst, uint64(millionths)), nil
		}
	}
	return strconv.AppendFloat(dst, f, format, -1, bitSize), nil
}

func appendMillionths(dst []byte, n uint64) []byte {
	dst = strconv.AppendUint(dst, n/1e6, 10)
	if n %= 1e6; n != 0 {
		dst = append(dst, '.')
	}
	for ; n != 0; n = n % 1e5 * 10 {
		dst = append(dst, '0'+byte(n/1e5))
	}
	return dst
}
