package qs_test

import (
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qs/qs"
	"github.com/qs/qs/internal/testkit"
)

type Chain struct {
	N     int      `qs:"n"`
	S     string   `qs:"s"`
	IDs   []int    `qs:"id,comma"`
	Tags  []string `qs:"t"`
	Next  *Chain   `qs:"x"`
	Rows  []Chain  `qs:"r"`
	Extra any      `qs:"a"`
}

func assertLimit(t *testing.T, err error, option string) {
	t.Helper()
	var errs qs.Errors
	require.ErrorAs(t, err, &errs, option)
	require.Len(t, errs, 1)
	assert.Equal(t, qs.CodeLimit, errs[0].Code)
	assert.Contains(t, errs[0].Message, option)
}

func TestLimitsAreExact(t *testing.T) {
	entryPoints := map[string]func(c *qs.Codec, query string) error{
		"string": func(c *qs.Codec, query string) error { return c.Unmarshal(query, new(Chain)) },
		"bytes":  func(c *qs.Codec, query string) error { return c.UnmarshalBytes([]byte(query), new(Chain)) },
		"reader": func(c *qs.Codec, query string) error {
			return c.UnmarshalReader(strings.NewReader("\uFEFF"+query+"\r\n"), new(Chain))
		},
	}
	for _, c := range []struct {
		option  string
		initial int
		query   func(n int) string
	}{
		{"MaxBytes", 10 << 20, func(n int) string { return "s=" + strings.Repeat("a", n-2) }},
		{"MaxPairs", 10_000, func(n int) string { return strings.Repeat("t=a&", n) }},
		{"MaxPairs", 10_000, func(n int) string { return strings.Repeat("other&&", n) }},
		{"MaxPairs", 10_000, func(n int) string { return "n=1&id=1" + strings.Repeat(",1", n-2) }},
		{"MaxPairs", 10_000, func(n int) string { return "id=1" + strings.Repeat("%2C1", n-2) + "&n=1" }},
		{"MaxDepth", 32, func(n int) string { return strings.Repeat("x.", n-1) + "n=1" }},
		{"MaxDepth", 32, func(n int) string { return "a" + strings.Repeat("[]", n-1) + "=1" }},
	} {
		small := map[string]qs.Options{"MaxBytes": {MaxBytes: 7}, "MaxPairs": {MaxPairs: 7}, "MaxDepth": {MaxDepth: 7}}[c.option]
		for limit, codec := range map[int]*qs.Codec{c.initial: qs.New(qs.Options{}), 7: qs.New(small)} {
			for name, unmarshal := range entryPoints {
				assert.NoError(t, unmarshal(codec, c.query(limit)), "%s %s", name, c.option)
				assertLimit(t, unmarshal(codec, c.query(limit+1)), c.option)
			}
		}
	}
}

func TestLimitsOnValues(t *testing.T) {
	codec := qs.New(qs.Options{MaxPairs: 3, MaxBytes: 12})
	assert.NoError(t, codec.UnmarshalValues(url.Values{"n": {"1"}, "id": {"1,2"}}, new(Chain)))
	assertLimit(t, codec.UnmarshalValues(url.Values{"n": {"1"}, "id": {"1,2,3"}}, new(Chain)), "MaxPairs")
	assertLimit(t, codec.UnmarshalValues(url.Values{"t": {"a", "b", "c", "d"}}, new(Chain)), "MaxPairs")
	assert.NoError(t, codec.UnmarshalValues(url.Values{"s": {"12345678901"}}, new(Chain)))
	assertLimit(t, codec.UnmarshalValues(url.Values{"s": {"123456789012"}}, new(Chain)), "MaxBytes")
}

type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return len(p), nil
}

func TestFloodsAreRefusedCheaply(t *testing.T) {
	var branches strings.Builder
	for i := range 5000 {
		branches.WriteString("r[" + strconv.Itoa(i) + "]" + strings.Repeat(".x", 28) + ".n=1&")
	}
	for _, c := range []struct{ query, option string }{
		{"id=" + strings.Repeat(",", 9e6), "MaxPairs"},
		{"a" + strings.Repeat("[]", 4e6), "MaxDepth"},
		{"r" + strings.Repeat("[][r]", 2e6), "MaxDepth"},
		{strings.Repeat("t=&", 3e6), "MaxPairs"},
		{strings.Repeat("t=a&", 2e6), "MaxPairs"},
		{branches.String(), "MaxPairs"},
	} {
		assert.Less(t, testkit.Allocated(func() { assertLimit(t, qs.Unmarshal(c.query, new(Chain)), c.option) }), uint64(16<<20), "%.20s", c.query)
	}
	ampersands := strings.Repeat("&", 10<<20)
	assert.Less(t, testkit.Allocated(func() { assert.NoError(t, qs.Unmarshal(ampersands, new(Chain))) }), uint64(1<<20))

	var source endless
	assertLimit(t, qs.UnmarshalReader(&source, new(Chain)), "MaxBytes")
	assert.Less(t, source.read, 10<<20+16)
}

func TestLabelsChooseNoSize(t *testing.T) {
	var got Chain
	size := testkit.Allocated(func() { require.NoError(t, qs.Unmarshal("r[2000000000][n]=1", &got)) })
	assert.Equal(t, []Chain{{N: 1}}, got.Rows)
	assert.Equal(t, 1, cap(got.Rows))
	assert.Less(t, size, uint64(1<<20))
}
