package qs_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qs/qs"
)

func TestErrorsSayWhere(t *testing.T) {
	type T struct {
		Doc
		Name string `qs:"name,required"`
	}
	const query = "items%5B3%5D%5Bqty%5D=x&items[0][sku]=A&q=ab%FF&meta[k][x]=1&grid[0]=1&grid[0]=1e99"
	var errs qs.Errors
	require.ErrorAs(t, qs.Unmarshal(query, new(T)), &errs)
	var got []string
	for _, e := range errs {
		got = append(got, fmt.Sprint(e.Key, " ", e.Field, " ", e.Code, " ", e.Offset))
	}
	assert.Equal(t, []string{
		"items[3][qty] Items[1].Qty invalid 0",
		"q Q syntax 44",
		"meta[k][x] Meta[k] shape 48",
		"grid[0] Grid[0][1] range 71",
		"name Name required -1",
	}, got)
	assert.ErrorIs(t, errs, strconv.ErrRange)
	assert.Equal(t, "is required", errs.ByKey()["name"])
	assert.EqualError(t, errs[:2], `qs: "items[3][qty]" must be a whole number; "q" is not valid UTF-8 (at byte 44)`)

	encoded, err := json.Marshal(errs[0])
	require.NoError(t, err)
	assert.JSONEq(t, `{"key":"items[3][qty]","code":"invalid","message":"must be a whole number"}`, string(encoded))
	assert.Equal(t, -1, firstError(t, qs.UnmarshalValues(url.Values{"page": {"x"}}, new(Doc))).Offset)
}

// A list that was never stored has no indexes to give.
func TestFieldUnderARefusedKeyKeepsItsLabels(t *testing.T) {
	var dst struct {
		M map[int][]Item `qs:"m"`
	}
	var errs qs.Errors
	require.ErrorAs(t, qs.Unmarshal("m[x][5][sku]=A&m[x][7][qty]=1&m[x][7][sku][y]=1", &dst), &errs)
	require.Len(t, errs, 2)
	assert.Equal(t, "M[x][7].SKU", errs[1].Field)
}

func TestErrorsQuoteNoValue(t *testing.T) {
	type T struct {
		Doc
		Level level    `qs:"level"`
		Link  url.URL  `qs:"link"`
		JSON  []string `qs:"json,json"`
	}
	err := qs.Unmarshal("page=hunter2&since=hunter2&level=hunter2&link=:hunter2&json=hunter2&q=a&q=hunter2&address=hunter2", new(T))
	assert.Equal(t, 7, strings.Count(faults(t, err), ";")+1)
	assert.NotContains(t, fmt.Sprintf("%v %+v", err, err), "hunter2")
	assert.ErrorContains(t, err.(qs.Errors)[2].Err, "hunter2")
}

func TestErrorsAreBounded(t *testing.T) {
	var query strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&query, "items[%d][qty]=x&page[%d]=1&", 999-i, i)
	}
	var errs qs.Errors
	require.ErrorAs(t, qs.Unmarshal(query.String(), new(Doc)), &errs)
	require.Len(t, errs, 100)
	assert.Equal(t, "items[999][qty]", errs[0].Key)
	assert.Equal(t, "page[49]", errs[99].Key)

	e := firstError(t, qs.Unmarshal("page["+strings.Repeat("é", 200)+"\n]=1", new(Doc)))
	assert.Equal(t, "page["+strings.Repeat("é", 61), e.Key)
	assert.NotContains(t, qs.Unmarshal("page[%0A]=1", new(Doc)).Error(), "\n")
}

func TestFailingReaderBindsNothing(t *testing.T) {
	var got Doc
	err := qs.UnmarshalReader(io.MultiReader(strings.NewReader("page=1"), iotest.ErrReader(io.ErrUnexpectedEOF)), &got)
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
	assert.Zero(t, got)
}
