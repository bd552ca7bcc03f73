package qs_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qs/qs"
	"github.com/qs/qs/parser"
)

type Login struct {
	User     string `qs:"user,from=user"`
	Password string `qs:",from=password"`
}

type Postgres struct {
	Login
	Hosts   []string      `qs:",from=addr"`
	Name    string        `qs:",from=name"`
	SSLMode string        `qs:"sslmode,default=prefer,oneof=disable|prefer|require"`
	Timeout time.Duration `qs:"connect_timeout,unit=s"`
	Options string        `qs:"options"`
	Target  string        `qs:"target_session_attrs"`
}

type Server struct {
	Scheme string `qs:",from=scheme"`
	Login
	Host string `qs:",from=host,required"`
	Port uint16 `qs:",from=port,default=6379"`
}

func bindsURL[T any](t *testing.T, name string, want T) {
	t.Helper()
	checkWith(t, qs.UnmarshalURL, []row[T]{{services[name], want, ""}})
}

type byteSize int64

func (s *byteSize) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(strings.TrimSuffix(string(text), "MiB"), 10, 32)
	*s = byteSize(n << 20)
	return err
}

func TestDatabaseURLs(t *testing.T) {
	bindsURL(t, "postgres", Postgres{Login{"user", "p@ss+w"}, []string{"h1:5432", "h2:5433"}, "db", "require", 10 * time.Second, "-c TimeZone=Etc/GMT+5", ""})
	bindsURL(t, "postgres-hosts", Postgres{Login{"user", "s3cr3t"}, []string{"[::1]:5432", "h2"}, "db", "prefer", 0, "", "read-write"})
	bindsURL(t, "postgres-socket", Postgres{Login{User: "app"}, []string{"/var/run/postgresql"}, "db", "prefer", 0, "", ""})

	type Redis struct {
		Server
		DB      int           `qs:",from=name"`
		Dial    time.Duration `qs:"dial_timeout,unit=s"`
		Read    time.Duration `qs:"read_timeout,unit=s"`
		Retries int           `qs:"max_retries"`
	}
	bindsURL(t, "redis", Redis{Server{"rediss", Login{Password: "s3cr3t"}, "cache.example", 6380}, 2, 3 * time.Second, 500 * time.Millisecond, 2})

	type Mongo struct {
		Login
		Hosts       []string      `qs:",from=addr"`
		Name        string        `qs:",from=name"`
		Set         string        `qs:"replicaSet"`
		Concern     string        `qs:"w"`
		Timeout     time.Duration `qs:"connectTimeoutMS,unit=ms"`
		Preference  string        `qs:"readPreference"`
		Tags        [][]string    `qs:"readPreferenceTags,comma"`
		Compressors []string      `qs:"compressors,comma,oneof=zstd|snappy|zlib"`
	}
	bindsURL(t, "mongodb", Mongo{
		Login{"app", "s3cr3t"}, []string{"m1:27017", "m2"}, "shop", "rs0", "majority", 2500 * time.Millisecond, "secondary",
		[][]string{{"dc:ny", "rack:1"}, {}}, []string{"zstd", "snappy"},
	})

	type ClickHouse struct {
		Login
		Hosts    []string      `qs:",from=host"`
		Name     string        `qs:",from=name"`
		Dial     time.Duration `qs:"dial_timeout"`
		Compress string        `qs:"compress"`
		Secure   bool          `qs:"secure"`
		Settings object        `qs:"*"`
	}
	bindsURL(t, "clickhouse", ClickHouse{
		Login{"default", "s3cr3t"}, []string{"c1", "c2"}, "logs", 200 * time.Millisecond, "lz4", true,
		object{"max_execution_time": "60", "max_compression_buffer": "10485760"},
	})

	type SQLite struct {
		Path    string   `qs:",from=path"`
		Mode    string   `qs:"mode"`
		Pragmas []string `qs:"_pragma"`
		Lock    string   `qs:"_txlock"`
	}
	bindsURL(t, "sqlite", SQLite{"data/my app.db", "rwc", []string{"busy_timeout(5000)", "journal_mode(WAL)"}, "immediate"})
}

func TestOtherURLs(t *testing.T) {
	type AMQP struct {
		Server
		VHost      string        `qs:",from=name,default=/"`
		Heartbeat  time.Duration `qs:"heartbeat,unit=s"`
		Timeout    time.Duration `qs:"connection_timeout,unit=ms"`
		Mechanisms []string      `qs:"auth_mechanism"`
	}
	bindsURL(t, "amqp", AMQP{Server{"amqps", Login{"app", "s3cr3t"}, "mq.example", 5671}, "/prod", 30 * time.Second, 5 * time.Second, []string{"plain", "amqplain"}})

	type S3 struct {
		Bucket    string   `qs:",from=host"`
		Key       string   `qs:",from=name"`
		Region    string   `qs:"region"`
		Endpoint  url.URL  `qs:"endpoint"`
		PathStyle bool     `qs:"use_path_style"`
		PartSize  byteSize `qs:"part_size,min=5MiB"`
		Secret    string   `qs:"secret_key"`
	}
	bindsURL(t, "s3", S3{"my-bucket", "backups/2024", "eu-west-1", url.URL{Scheme: "http", Host: "minio.example:9000"}, true, 16 << 20, "wJal+rXU/K7MD"})

	type Magnet struct {
		Topic    string   `qs:"xt,required"`
		Name     string   `qs:"dn"`
		Length   int64    `qs:"xl"`
		Trackers []string `qs:"tr"`
		Peers    []string `qs:"x.pe"`
	}
	checkWith(t, qs.New(qs.Options{Syntax: parser.Options{Plus: parser.PlusSpace}}).UnmarshalURL, []row[Magnet]{{services["magnet"], Magnet{
		"urn:btih:0123456789abcdef0123456789abcdef01234567", "My File.iso", 10826029,
		[]string{"udp://t1.example:6969", "https://t2.example/announce"}, []string{"192.0.2.1:6881"},
	}, ""}})

	type OTP struct {
		Type      string        `qs:",from=host,oneof=totp|hotp"`
		Label     string        `qs:",from=name"`
		Secret    string        `qs:"secret,required"`
		Issuer    string        `qs:"issuer"`
		Algorithm string        `qs:"algorithm"`
		Digits    int           `qs:"digits,oneof=6|8"`
		Period    time.Duration `qs:"period,unit=s"`
	}
	bindsURL(t, "otpauth", OTP{"totp", "ACME Co:jo+2fa@x.example", "JBSWY3DPEHPK3PXP", "ACME Co", "SHA1", 6, 30 * time.Second})
}

func TestURLParts(t *testing.T) {
	plain := Server{Scheme: "redis", Host: "h", Port: 6379}
	checkWith(t, qs.UnmarshalURL, []row[Server]{
		{" REDIS://h:\r\n", plain, ""},
		{"redis://[fe80::1%25eth0]:1?user=a@b", Server{"redis", Login{User: "a@b"}, "fe80::1%eth0", 1}, ""},
		{"redis://a:p@ss@h?user=a", Server{"redis", Login{"a", "p@ss"}, "h", 6379}, ""},
		{"redis://a@h?user=b", Server{"redis", Login{User: "a"}, "h", 6379}, "repeated user"},
		{"redis://h?host=x&password=y", plain, "unknown; unknown"},
		{"redis://h?usr=x", plain, "unknown usr"},
		{"redis://h?user=100%", plain, "syntax user"},
		{"redis://:%zz@h:99999", Server{Scheme: "redis", Host: "h"}, "syntax password; range port"},
		{"redis://h1,h2", Server{Scheme: "redis", Port: 6379}, "repeated host"},
		{"redis://", Server{Scheme: "redis", Port: 6379}, "required host"},
		{"", Server{}, "syntax"},
		{"localhost:6379", Server{}, "syntax"},
		{"user:secret@h", Server{}, "syntax"},
		{"redis:/user:secret@h", Server{}, "syntax"},
		{"jdbc:redis://h", Server{}, "syntax"},
		{"redis://::1", Server{}, "syntax"},
		{"redis://[::1", Server{}, "syntax"},
		{"redis://h#x", Server{}, "syntax"},
	})
	type Nested struct {
		Server   *Server `qs:"server"`
		Fragment string  `qs:",from=fragment"`
	}
	checkWith(t, qs.UnmarshalURL, []row[Nested]{{"redis://h#a+b%20c", Nested{&plain, "a+b c"}, ""}})
	checkWith(t, qs.New(qs.Options{Unknown: qs.IgnoreUnknown}).UnmarshalURL, []row[Server]{{"redis://h?other=1", plain, ""}})
	check(t, []row[Server]{{"user=a&host=h&Host=h", Server{Login: Login{User: "a"}}, ""}})
	assert.Contains(t, definitionError(t, qs.UnmarshalURL("redis://h", new(One[[]Server]))), "inside a list")
}

func TestAmbiguousURLsSayWhatToEscape(t *testing.T) {
	for _, rest := range []string{"u:123/x@h", "u:p#x@h", "u:p?x@h", "u:p@ss/x@h", "u:1?x=y@h", "u:1?user@h"} {
		var got Server
		e := firstError(t, qs.UnmarshalURL("redis://"+rest, &got))
		assert.Equal(t, qs.CodeSyntax, e.Code, rest)
		assert.Contains(t, e.Message, "@ as %40", rest)
		assert.Zero(t, got)
	}
}

func TestUnknownOptions(t *testing.T) {
	assert.EqualError(t, qs.UnmarshalURL("pg://h?sslmod=require", new(Postgres)), `qs: "sslmod" is not a known option; did you mean "sslmode"?`)
	assert.EqualError(t, qs.UnmarshalURL("pg://h?hunter2", new(Postgres)),
		"qs: the URL has an unknown option; it accepts user, sslmode, connect_timeout, options, target_session_attrs (at byte 7)")
}

// everything returns all that can be got out of an error.
func everything(t *testing.T, err error) string {
	t.Helper()
	errs, ok := errors.AsType[qs.Errors](err)
	require.True(t, ok, "%v", err)
	encoded, jsonErr := json.Marshal(errs)
	require.NoError(t, jsonErr)
	all := fmt.Sprintf("%v %+v %s", err, err, encoded)
	for _, e := range errs {
		all += fmt.Sprintf("%#v %v", *e, e.Unwrap())
	}
	return all
}

type Everywhere struct {
	Postgres
	Port  uint16           `qs:",from=port"`
	Level level            `qs:"level"`
	Link  url.URL          `qs:"link"`
	Sizes map[string]int   `qs:"size"`
	Rows  []map[int]string `qs:"rows"`
	Other map[string]int   `qs:"x_*"`
}

func checkURL(t *testing.T, rawURL string) {
	t.Helper()
	const marker = "Zq7Zq7"
	var got Everywhere
	if err := qs.UnmarshalURL(rawURL, &got); err != nil {
		require.NotContains(t, everything(t, err), marker, "%q", rawURL)
		return
	}
	// Where net/url reads the same URL, it must find the same login.
	if u, err := url.Parse(rawURL); err == nil && u.Opaque == "" && !strings.Contains(strings.ToLower(u.RawQuery), "user") && !strings.Contains(u.RawQuery, "%") {
		password, _ := u.User.Password()
		require.Equal(t, Login{u.User.Username(), password}, got.Login, "%q", rawURL)
	}
}

func FuzzUnmarshalURL(f *testing.F) {
	for _, seed := range []string{
		"pg://Zq7Zq7:Zq7Zq7%@Zq7Zq7:Zq7Zq7/Zq7Zq7", "pg://u:p@h:1/db?level=Zq7Zq7&link=:Zq7Zq7&connect_timeout=Zq7Zq7&sslmode=Zq7Zq7",
		"pg://h?size[Zq7Zq7]=x&rows[Zq7Zq7][Zq7Zq7]=1&x_Zq7Zq7=x&Zq7Zq7&options[Zq7Zq7]=1&size[Zq7Zq7%FF]=1", "Zq7Zq7", "pg://h?sslmod.Zq7Zq7=1",
		services["postgres"], services["postgres-hosts"], services["postgres-socket"], "pg://u:p%40w@h:1/db?sslmode=require",
	} {
		f.Add(seed)
	}
	f.Fuzz(checkURL)
}

func TestRandomPasswords(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	validEscape := regexp.MustCompile(`%[0-9A-Fa-f]{2}`)
	read, refused := 0, 0
	for range 20_000 {
		letters := make([]rune, 6+r.IntN(10))
		for i := range letters {
			// Half are the characters that give a URL its structure.
			pool := []rune(`@:/?#[]%&=,+ 0123456789é`)
			if letters[i] = pool[r.IntN(len(pool))]; r.IntN(2) == 0 {
				letters[i] = ' ' + r.Int32N('~'-' '+1)
			}
		}
		password := string(letters)
		want := Postgres{Login: Login{"app", password}, Hosts: []string{"db.example:5432"}, Name: "shop", SSLMode: "require"}
		const rest = "@db.example:5432/shop?sslmode=require"

		var escaped, unescaped Postgres
		require.NoError(t, qs.UnmarshalURL("postgres://app:"+parser.Escape(password, parser.Options{Plus: parser.PlusLiteral})+rest, &escaped))
		require.Equal(t, want, escaped)
		if validEscape.MatchString(password) {
			continue
		}
		if err := qs.UnmarshalURL("postgres://app:"+password+rest, &unescaped); err != nil {
			refused++
			require.NotContains(t, everything(t, err), password)
		} else {
			read++
			require.Equal(t, want, unescaped, password)
		}
	}
	assert.Greater(t, min(read, refused), 2000)
}
