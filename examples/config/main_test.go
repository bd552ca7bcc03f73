package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDescribe(t *testing.T) {
	text, err := describe("postgres://app:s3cr3t@h1:5432,h2/shop?sslmode=require")
	require.NoError(t, err)
	assert.Equal(t, "{Scheme:postgres User:app Password:(hidden) Hosts:[h1:5432 h2] Name:shop SSLMode:require Timeout:10s}", text)
	_, err = describe("postgres://app:s3cr3t@h/shop?sslmod=require")
	assert.EqualError(t, err, `qs: "sslmod" is not a known option; did you mean "sslmode"?`)
}
