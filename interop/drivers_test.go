package interop

import (
	"net"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qs/qs"
	"github.com/qs/qs/internal/testkit"
)

func TestPostgresURLsAgreeWithPgx(t *testing.T) {
	type postgres struct {
		User     string        `qs:"user,from=user"`
		Password string        `qs:",from=password"`
		Hosts    []string      `qs:",from=host"`
		Addrs    []string      `qs:",from=addr"`
		Name     string        `qs:",from=name"`
		SSLMode  string        `qs:"sslmode"`
		Timeout  time.Duration `qs:"connect_timeout,unit=s"`
		Options  string        `qs:"options"`
		Target   string        `qs:"target_session_attrs"`
	}
	for _, variable := range []string{"PGPORT", "PGPASSWORD", "PGOPTIONS", "PGSSLMODE"} {
		t.Setenv(variable, "")
	}
	t.Setenv("PGPASSFILE", t.TempDir()+"/none")
	for _, name := range []string{"postgres", "postgres-hosts", "postgres-socket"} {
		url := testkit.Services()[name]
		var ours postgres
		require.NoError(t, qs.UnmarshalURL(url, &ours))
		theirs, err := pgconn.ParseConfig(url)
		require.NoError(t, err, name)

		// pgx fills in the default port, and lists a host again for each TLS mode that it will try.
		addrs := []string{net.JoinHostPort(theirs.Host, strconv.Itoa(int(theirs.Port)))}
		for _, fallback := range theirs.Fallbacks {
			addrs = append(addrs, net.JoinHostPort(fallback.Host, strconv.Itoa(int(fallback.Port))))
		}
		for i, addr := range ours.Addrs {
			if _, _, err := net.SplitHostPort(addr); err != nil {
				ours.Addrs[i] = net.JoinHostPort(ours.Hosts[i], "5432")
			}
		}
		assert.Equal(t, slices.Compact(addrs), ours.Addrs, name)
		assert.Equal(t,
			[]any{theirs.User, theirs.Password, theirs.Database, theirs.ConnectTimeout, theirs.RuntimeParams["options"], theirs.ValidateConnect != nil},
			[]any{ours.User, ours.Password, ours.Name, ours.Timeout, ours.Options, ours.Target != ""}, name)
	}
}

func TestRedisURLAgreesWithGoRedis(t *testing.T) {
	var ours struct {
		Scheme   string        `qs:",from=scheme"`
		User     string        `qs:",from=user"`
		Password string        `qs:",from=password"`
		Addr     string        `qs:",from=addr"`
		DB       int           `qs:",from=name"`
		Dial     time.Duration `qs:"dial_timeout,unit=s"`
		Read     time.Duration `qs:"read_timeout,unit=s"`
		Retries  int           `qs:"max_retries"`
	}
	url := testkit.Services()["redis"]
	require.NoError(t, qs.UnmarshalURL(url, &ours))
	theirs, err := redis.ParseURL(url)
	require.NoError(t, err)
	assert.Equal(t,
		[]any{theirs.TLSConfig != nil, theirs.Username, theirs.Password, theirs.Addr, theirs.DB, theirs.DialTimeout, theirs.ReadTimeout, theirs.MaxRetries},
		[]any{ours.Scheme == "rediss", ours.User, ours.Password, ours.Addr, ours.DB, ours.Dial, ours.Read, ours.Retries})
}
