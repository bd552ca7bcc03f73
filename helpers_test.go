package qs_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qs/qs"
)

type Address struct {
	City string `qs:"city" json:"city"`
	Zip  string `qs:"zip" json:"zip"`
}

type Item struct {
	SKU   string   `qs:"sku" json:"sku"`
	Qty   int      `qs:"qty" json:"qty"`
	Price float64  `qs:"price" json:"price"`
	Opts  []string `qs:"opts" json:"opts"`
	Gift  bool     `qs:"gift" json:"gift"`
}

type Doc struct {
	Q       string            `qs:"q"`
	Page    int               `qs:"page"`
	Ratio   float64           `qs:"ratio"`
	Active  bool              `qs:"active"`
	Limit   *int              `qs:"limit"`
	Tags    []string          `qs:"tags"`
	IDs     []int64           `qs:"ids"`
	Since   time.Time         `qs:"since"`
	Address Address           `qs:"address"`
	Items   []Item            `qs:"items"`
	Meta    map[string]string `qs:"meta"`
	Grid    [][]int           `qs:"grid"`
}

// One is a struct with the one field v.
type One[T any] struct {
	V T `qs:"v"`
}

// A row is an input, the value that it gives, and its errors as faults prints them.
type row[T any] struct {
	input  string
	want   T
	faults string
}

// faults prints each error's code and key: "invalid page; required q".
func faults(t *testing.T, err error) string {
	t.Helper()
	if err == nil {
		return ""
	}
	errs, ok := errors.AsType[qs.Errors](err)
	require.True(t, ok, "not Errors: %v", err)
	texts := make([]string, len(errs))
	for i, e := range errs {
		assert.NotEmpty(t, e.Message)
		texts[i] = strings.TrimSpace(string(e.Code) + " " + e.Key)
	}
	return strings.Join(texts, "; ")
}

func check[T any](t *testing.T, rows []row[T]) {
	t.Helper()
	checkWith(t, qs.Unmarshal, rows)
}

func checkWith[T any](t *testing.T, unmarshal func(string, any) error, rows []row[T]) {
	t.Helper()
	for _, r := range rows {
		var got T
		assert.Equal(t, r.faults, faults(t, unmarshal(r.input, &got)), r.input)
		assert.Equal(t, r.want, got, r.input)
	}
}

// checkField is check for a struct of one field, v.
func checkField[T any](t *testing.T, rows []row[T]) {
	t.Helper()
	checkWith(t, func(query string, dst any) error {
		var one One[T]
		err := qs.Unmarshal(query, &one)
		*dst.(*T) = one.V
		return err
	}, rows)
}

func firstError(t *testing.T, err error) *qs.Error {
	t.Helper()
	e, ok := errors.AsType[*qs.Error](err)
	require.True(t, ok, "no *Error: %v", err)
	return e
}

func utc(year int, month time.Month, day, hour, minute, second, nano int) time.Time {
	return time.Date(year, month, day, hour, minute, second, nano, time.UTC)
}

// level is an enumeration with its own text, whose zero has none.
type level int

func (l *level) UnmarshalText(text []byte) error {
	switch string(text) {
	case "low":
		*l = 1
	case "high":
		*l = 2
	default:
		*l = -1
		return errors.New("no level " + string(text))
	}
	return nil
}

func (l level) MarshalText() ([]byte, error) {
	if l != 1 && l != 2 {
		return nil, errors.New("no such level")
	}
	return []byte([]string{"low", "high"}[l-1]), nil
}

type (
	list   = []any
	object = map[string]any
)
