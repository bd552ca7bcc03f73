package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBadSubmissionIsShownAgainAsText(t *testing.T) {
	r := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(`name="><b>&items[2][sku]=A&items[2][qty]=0`))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	w := httptest.NewRecorder()
	submit(w, r)
	assert.Equal(t, http.StatusBadRequest, w.Code)
	for _, want := range []string{`value="&#34;&gt;&lt;b&gt;"`, `name="items[2][sku]" value="A"`, "must be between 1 and 99", "is required"} {
		assert.Contains(t, w.Body.String(), want)
	}
}
