package main

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBooks(t *testing.T) {
	for _, c := range []struct {
		query      string
		status     int
		body, link string
	}{
		{"genre=novel,poetry&sort=year&size=1", 200, "Persuasion", `</books?genre=novel,poetry&sort=year&page=2&size=1>; rel="next"`},
		{"page=9", 200, "[]", ""},
		{"size=1000", 400, `{"key":"size","code":"range","message":"must be between 1 and 100"}`, ""},
	} {
		w := httptest.NewRecorder()
		books(w, httptest.NewRequest(http.MethodGet, "/books?"+c.query, nil))
		assert.Equal(t, c.status, w.Code)
		assert.Contains(t, w.Body.String(), c.body)
		assert.Equal(t, c.link, w.Header().Get("Link"))
	}
}
