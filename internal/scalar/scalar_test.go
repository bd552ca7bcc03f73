package scalar_test

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qs/qs/internal/scalar"
)

func randomNumeral(r *rand.Rand) string {
	digits := func(most int) (s string) {
		for range r.IntN(most) {
			s += string("00123456789"[r.IntN(11)])
		}
		return s
	}
	maybe := func(s string) string { return []string{"", "", s}[r.IntN(3)] }
	return maybe("-") + digits(1+r.IntN(22)) + maybe("."+digits(1+r.IntN(18))) + maybe("e"+maybe("-")+digits(3)) + maybe(maybe(maybe(".")))
}

// The plain twins are math/big and strconv.
func TestAgainstExactArithmetic(t *testing.T) {
	grammar := regexp.MustCompile(`^-?(\d+\.?\d*|\.\d+)(e-?\d+)?$`)
	r := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		s := randomNumeral(r)
		f, floatErr := scalar.Float(s, 64)
		signed, signedErr := scalar.Int(s)
		unsigned, unsignedErr := scalar.Uint(s)
		if short := scalar.Short(s); short != scalar.NotShort {
			require.Equal(t, unsigned, short, s)
		}
		if !grammar.MatchString(s) {
			require.Equal(t, []error{strconv.ErrSyntax, strconv.ErrSyntax, strconv.ErrSyntax}, []error{floatErr, signedErr, unsignedErr}, s)
			continue
		}
		want, _ := strconv.ParseFloat(s, 64)
		require.Equal(t, math.Float64bits(want), math.Float64bits(f), s)
		want, _ = strconv.ParseFloat(s, 32)
		f, _ = scalar.Float(s, 32)
		require.Equal(t, math.Float64bits(want), math.Float64bits(f), s)

		exact, ok := new(big.Rat).SetString(s)
		require.True(t, ok, s)
		require.Equal(t, exact.IsInt() && exact.Num().IsInt64(), signedErr == nil, s)
		require.Equal(t, exact.IsInt() && exact.Num().IsUint64(), unsignedErr == nil, s)
		require.True(t, signedErr != nil || signed == exact.Num().Int64(), s)
		require.True(t, unsignedErr != nil || unsigned == exact.Num().Uint64(), s)
	}
}

func TestWordFloatAgreesWithFloat(t *testing.T) {
	grammar := regexp.MustCompile(`^\d+\.?\d*$`)
	r := rand.New(rand.NewPCG(3, 4))
	for range 50_000 {
		var word [8]byte
		for i := range word {
			word[i] = "01234567890123456789..-/:e&\xB0"[r.IntN(28)]
		}
		s := string(word[:1+r.IntN(8)])
		f, ok := scalar.WordFloat(binary.LittleEndian.Uint64(word[:]), len(s))
		if require.Equal(t, grammar.MatchString(s), ok, s); ok {
			want, _ := strconv.ParseFloat(s, 64)
			require.Equal(t, math.Float64bits(want), math.Float64bits(f), s)
		}
	}
}

func TestFloatRefusesWhatOnlyGoReads(t *testing.T) {
	for _, s := range []string{"NaN", "nan", "Inf", "-inf", "+Infinity", "0x1p-2", "0X10", "1_000", "0x_1p0", "1e", "e1", ".", "1 0"} {
		_, err := scalar.Float(s, 64)
		require.ErrorIs(t, err, strconv.ErrSyntax, s)
	}
}

func TestAppendFloatAgreesWithStrconv(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 100_000 {
		f := float64(r.Int64N(int64(math.Pow10(r.IntN(18))))) / math.Pow10(r.IntN(7))
		f = []float64{f, f, -f, math.Nextafter(f+1e-6, 1e30)}[r.IntN(4)]
		text, err := scalar.AppendFloat([]byte("x="), f, 64)
		require.NoError(t, err)
		require.Equal(t, "x="+strconv.FormatFloat(f, 'f', -1, 64), string(text))
	}
}
