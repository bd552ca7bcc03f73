package names_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qs/qs/internal/names"
)

func TestTableAgreesWithASearch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	// '[' and '{' differ as a capital and its small letter do.
	word := func() string {
		name := []byte(strings.Repeat("a", r.IntN(22)))
		for i := 0; i < 2 && len(name) > 0; i++ {
			name[r.IntN(len(name))] = "aAb[{"[r.IntN(5)]
		}
		return string(name)
	}
	for range 200 {
		values := map[string]*string{}
		for range r.IntN(100) {
			name := word()
			values[name] = &name
		}
		folding, exact := names.NewTable(values, true), names.NewTable(values, false)
		for range 200 {
			name := word()
			var alike []*string
			for other, value := range values {
				if strings.EqualFold(name, other) {
					alike = append(alike, value)
				}
			}
			want := values[name]
			got, _ := exact.Find(name)
			require.True(t, want == got, name)
			if want == nil && len(alike) == 1 {
				want = alike[0]
			}
			got, folded := folding.Find(name)
			require.True(t, want == got && (got == nil || folded == (*got != name)), name)
		}
	}
}

func TestNearest(t *testing.T) {
	known := []string{"q", "page", "sslmode", "sslcert"}
	for name, want := range map[string]string{
		"Q": "q", "x": "", "pgae": "page", "pages": "page", "sage1": "", "SSLMOD": "sslmode", "ssl_cert": "sslcert", "ssl": "",
	} {
		assert.Equal(t, want, names.Nearest(name, known), name)
	}
}
