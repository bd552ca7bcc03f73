package timetext

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestUsualAgreesWithNumeric(t *testing.T) {
	r, taken := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		text := time.Unix(r.Int64N(lastSecond), 0).UTC().AppendFormat(nil, "2006-01-02T15:04:05")
		for range r.IntN(3) {
			text[r.IntN(len(text))] = "09/:;,-. Tt\x00\xB0\xFF"[r.IntN(14)]
		}
		var got, want reading
		fast, plain := cursor{text: string(text)}, cursor{text: string(text)}
		if !fast.usual(&got) {
			require.Zero(t, got, "%q", text)
			continue
		}
		plain.numeric(&want)
		require.Equal(t, plain, fast, "%q", text)
		require.Equal(t, want, got, "%q", text)
		taken++
	}
	require.Greater(t, taken, 5000)
}
