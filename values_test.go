package qs_test

import (
	"errors"
	"math"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qs/qs"
)

func TestBools(t *testing.T) {
	for want, texts := range map[bool]string{true: "true 1 on yes t TRUE On +Yes+", false: "false 0 off no f False OFF"} {
		for text := range strings.FieldsSeq(texts) {
			checkField(t, []row[*bool]{{"v=" + text, &want, ""}})
		}
	}
	checkField(t, []row[bool]{{"v", true, ""}, {"v=", false, "invalid v"}, {"v=2", false, "invalid v"}, {"v=y", false, "invalid v"}})
	checkField(t, []row[*bool]{{"v", new(true), ""}, {"v=", nil, ""}})
	checkField(t, []row[[]bool]{{"v&v=0&v", []bool{true, false, true}, ""}})
	assert.Contains(t, qs.Unmarshal("v=", new(One[bool])).Error(), "send true or false")
}

func TestNumbers(t *testing.T) {
	checkField(t, []row[int64]{
		{"v=010", 10, ""}, {"v=-7", -7, ""}, {"v=%2B7", 7, ""}, {"v=+7+", 7, ""}, {"v=%C2%A07", 7, ""},
		{"v=1e3", 1000, ""}, {"v=5.0", 5, ""}, {"v=1200e-2", 12, ""}, {"v=9007199254740993.0", 9007199254740993, ""},
		{"v=-9223372036854775808", math.MinInt64, ""}, {"v=9223372036854775808", 0, "range v"}, {"v=1e999999999999", 0, "range v"},
		{"v=5.5", 0, "invalid v"}, {"v=0x10", 0, "invalid v"}, {"v=1_000", 0, "invalid v"}, {"v=1,000", 0, "invalid v"},
		{"v=null", 0, "invalid v"}, {"v=-", 0, "invalid v"}, {"v=", 0, ""}, {"v=+", 0, ""}, {"v", 0, ""},
	})
	checkField(t, []row[int8]{{"v=127", 127, ""}, {"v=-128", -128, ""}, {"v=128", 0, "range v"}, {"v=-129", 0, "range v"}})
	checkField(t, []row[uint16]{{"v=65535", 65535, ""}, {"v=-0", 0, ""}, {"v=65536", 0, "range v"}, {"v=-1", 0, "range v"}})
	checkField(t, []row[uint64]{{"v=18446744073709551615", math.MaxUint64, ""}, {"v=18446744073709551616", 0, "range v"}})
	checkField(t, []row[float64]{
		{"v=.5", 0.5, ""}, {"v=+-1.25+", -1.25, ""}, {"v=1E%2B21", 1e21, ""}, {"v=1e999", 0, "range v"},
		{"v=NaN", 0, "invalid v"}, {"v=Inf", 0, "invalid v"}, {"v=0x1p2", 0, "invalid v"}, {"v=1_0", 0, "invalid v"}, {"v=1,5", 0, "invalid v"},
	})
	checkField(t, []row[float32]{{"v=0.1", 0.1, ""}, {"v=1e39", 0, "range v"}})
}

func TestTimes(t *testing.T) {
	instant := utc(2024, 2, 29, 23, 59, 58, 0)
	for text, want := range map[string]time.Time{
		"2024-02-29T23:59:58Z":                           instant,
		" 2024-02-29t23:59:58z ":                         instant,
		"2024-02-29 23:59:58":                            instant,
		"2024-03-01T01:59:58+02:00":                      instant,
		"2024-03-01T01:59:58 02:00":                      instant,
		"2024-02-29T18:29:58-0530":                       instant,
		"2024-03-01 00:59:58 +0100":                      instant,
		"2024-03-01 00:59:58  0100":                      instant,
		"2024-02-29 23:59:58 UTC":                        instant,
		"2024-03-01 00:59:58 +0100 CET":                  instant,
		"2024-03-01 00:59:58 +0100 UTC":                  instant,
		"Thu, 29 Feb 2024 23:59:58 GMT":                  instant,
		"fri, 1 mar 2024 00:59:58 +0100":                 instant,
		"Thu Feb 29 2024 15:59:58 GMT-0800 (PST)":        instant,
		"Fri Mar 01 2024 00:59:58 GMT 0100 (Mitteleur.)": instant,
		"Thu Feb 29 23:59:58 2024":                       instant,
		"2024-02-29T23:59:58.1234567891Z":                instant.Add(123456789),
		"2024-02-29T23:59":                               utc(2024, 2, 29, 23, 59, 0, 0),
		"2024-02-29":                                     utc(2024, 2, 29, 0, 0, 0, 0),
		"Thu Feb 29 2024":                                utc(2024, 2, 29, 0, 0, 0, 0),
		"2024-02":                                        utc(2024, 2, 1, 0, 0, 0, 0),
		"2020-W53":                                       utc(2020, 12, 28, 0, 0, 0, 0),
		"2025-W01":                                       utc(2024, 12, 30, 0, 0, 0, 0),
	} {
		got, err := qs.Decode[One[time.Time]]("v=" + url.QueryEscape(text))
		assert.NoError(t, err, text)
		assert.Equal(t, want, got.V.UTC(), text)
	}
	for text, cause := range map[string]string{
		"03/04/2024": "day or the month", "3.4.24": "day or the month", "1700000000": "bare number", "2024": "bare number",
		"2023-02-29": "exists", "2024-13-01": "exists", "2024-01-01T24:00": "exists", "2024-W53": "exists", "2024-W00": "exists",
		"Thu, 29 Feb 2024 23:59:58 PST": "time zone", "2024-01-01T00:00:00+25:00": "such as", "2024-01-01T": "such as", "soon": "such as",
	} {
		e := firstError(t, qs.Unmarshal("v="+url.QueryEscape(text), new(One[time.Time])))
		assert.Equal(t, qs.CodeInvalid, e.Code, text)
		assert.Contains(t, e.Message, cause, text)
	}
}

func TestLocation(t *testing.T) {
	for _, c := range []struct{ zone, text, want string }{
		{"America/New_York", "2024-07-01T12:00", "2024-07-01T12:00:00-04:00"},
		{"America/New_York", "2024-07-01T12:00:00Z", "2024-07-01T12:00:00Z"},
		{"America/New_York", "2024-01-01 12:00:00 est", "2024-01-01T12:00:00-05:00"},
		{"America/New_York", "2024-01-01 12:00:00 CET", ""},
		{"America/New_York", "2024-03-10T02:30", ""},
		{"America/Sao_Paulo", "2018-11-04", "2018-11-04T01:00:00-02:00"},
		{"Asia/Beirut", "2024-03-31", "2024-03-31T01:00:00+03:00"},
		{"Pacific/Apia", "2011-12-30", ""},
	} {
		loc, err := time.LoadLocation(c.zone)
		require.NoError(t, err)
		var got One[time.Time]
		err = qs.New(qs.Options{Location: loc}).Unmarshal("v="+c.text, &got)
		if c.want == "" {
			assert.Equal(t, "invalid v", faults(t, err), c.text)
		} else if assert.NoError(t, err, c.text) {
			assert.Equal(t, c.want, got.V.Format(time.RFC3339))
		}
	}
}

func TestDurationsBytesAndURLs(t *testing.T) {
	type defined time.Duration
	checkField(t, []row[time.Duration]{
		{"v=+1m30s+", 90 * time.Second, ""}, {"v=0", 0, ""}, {"v=30", 0, "invalid v"}, {"v=1d", 0, "invalid v"}, {"v=9999999h", 0, "range v"},
	})
	checkField(t, []row[defined]{{"v=30", 30, ""}, {"v=1s", 0, "invalid v"}})
	checkField(t, []row[[]byte]{{"v=%FF+a", []byte("\xFF a"), ""}, {"v=", []byte{}, ""}, {"v[]=1", nil, "shape v[]"}})
	checkField(t, []row[[2]byte]{{"v=%FF%00", [2]byte{255, 0}, ""}, {"v=abc", [2]byte{}, "invalid v"}})
	checkField(t, []row[*url.URL]{
		{"v=https://x.example/a%3Fb", &url.URL{Scheme: "https", Host: "x.example", Path: "/a", RawQuery: "b"}, ""},
		{"v=:x", nil, "invalid v"},
	})
}

func TestCustomTypes(t *testing.T) {
	checkField(t, []row[level]{{"v=high", 2, ""}, {"v=2", 0, "invalid v"}, {"v=", 0, ""}, {"v=low&v=high", 1, "repeated v"}})
	checkField(t, []row[net.IP]{{"v=::1", net.IPv6loopback, ""}})
	checkField(t, []row[[]*netip.Addr]{{"v=::1&v=", []*netip.Addr{new(netip.IPv6Loopback()), nil}, ""}})

	kept := One[level]{V: 1}
	require.Error(t, qs.Unmarshal("v=nope", &kept))
	assert.Equal(t, level(1), kept.V)
}

func TestConverters(t *testing.T) {
	type T struct {
		Level level          `qs:"level"`
		Zone  *time.Location `qs:"zone"`
		Masks []uint32       `qs:"mask"`
	}
	errOdd := errors.New("odd")
	codec := qs.New(qs.Options{Converters: []qs.Converter{
		qs.ParseFunc(time.LoadLocation),
		qs.ParseFunc(func(s string) (level, error) {
			if len(s)%2 == 1 {
				return 9, &qs.Error{Code: qs.CodeRange, Message: "must be of even length", Err: errOdd}
			}
			return level(len(s)), nil
		}),
		qs.ParseFunc(func(s string) (uint32, error) {
			n, err := strconv.ParseUint(s, 16, 32)
			return uint32(n), err
		}),
	}})
	checkWith(t, codec.Unmarshal, []row[T]{
		{"level=high&zone=UTC&mask=ff&mask=10", T{4, time.UTC, []uint32{255, 16}}, ""},
		{"level=low&zone=", T{}, "range level"},
	})
	err := codec.Unmarshal("level=low", new(T))
	assert.Equal(t, "must be of even length", firstError(t, err).Message)
	assert.ErrorIs(t, err, errOdd)
	checkField(t, []row[uint32]{{"v=10", 10, ""}})
}

func TestEmptyValues(t *testing.T) {
	checkField(t, []row[string]{{"v=+null+", " null ", ""}})
	checkField(t, []row[*string]{{"v=", new(""), ""}, {"v", new(""), ""}})
	checkField(t, []row[**int]{{"v=1", new(new(1)), ""}, {"v=", nil, ""}})
	checkField(t, []row[[]string]{{"v=&v=a", []string{"", "a"}, ""}, {"v=", []string{""}, ""}})
	checkField(t, []row[[]*int]{{"v=1&v=&v=2", []*int{new(1), nil, new(2)}, ""}})
	checkField(t, []row[[]int]{{"v=&v=2", nil, "invalid v"}, {"v=&v[]=", []int{}, ""}})
	checkField(t, []row[*[]int]{{"v=1", &[]int{1}, ""}, {"v=", &[]int{}, ""}})
	checkField(t, []row[[]*Address]{{"v[0]=&v[1][zip]=1", []*Address{nil, {Zip: "1"}}, ""}})
	checkField(t, []row[map[string]*int]{{"v[a]=", map[string]*int{"a": nil}, ""}})
}

func TestOptional(t *testing.T) {
	checkField(t, []row[qs.Optional[int]]{
		{"", qs.Optional[int]{}, ""},
		{"v=", qs.Optional[int]{Present: true, Empty: true}, ""},
		{"v=0", qs.Optional[int]{Present: true}, ""},
		{"v=x", qs.Optional[int]{}, "invalid v"},
	})
	checkField(t, []row[qs.Optional[bool]]{
		{"v", qs.Optional[bool]{Value: true, Present: true}, ""},
		{"v=", qs.Optional[bool]{Present: true, Empty: true}, ""},
	})
	checkField(t, []row[qs.Optional[[]string]]{
		{"v=", qs.Optional[[]string]{Present: true, Empty: true}, ""},
		{"v=a", qs.Optional[[]string]{Value: []string{"a"}, Present: true}, ""},
	})
	checkField(t, []row[qs.Optional[Address]]{
		{"v=", qs.Optional[Address]{Present: true, Empty: true}, ""},
		{"v.zip=1", qs.Optional[Address]{Value: Address{Zip: "1"}, Present: true}, ""},
	})
}
