package main

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRun(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run("q=red+shoes&tags[]=new&price[max]=80&in_stock", &out))
	assert.JSONEq(t, `{"Query":"red shoes","Page":1,"Size":20,"Sort":"relevance","Tags":["new"],"InStock":true,"Price":{"Max":80}}`, out.String())
	assert.EqualError(t, run("page=x&size=0", io.Discard), "qs: \"page\" must be a whole number\nqs: \"size\" must be between 1 and 100")
}
