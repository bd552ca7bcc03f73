package qshttp

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/qs/qs"
)

// Status returns the HTTP status for an error of [Query] or [Form]: 413 for input
// past a limit, 415 for a media type, charset or encoding that is not read, and
// 400 for other bad input. A [*qs.DefinitionError] or any other error is 500, and nil is 200.
func Status(err error) int {
	status, _ := classify(err)
	return status
}

func classify(err error) (status int, errs qs.Errors) {
	if err == nil {
		return http.StatusOK, nil
	}
	if !errors.As(err, &errs) {
		if one, ok := errors.AsType[*qs.Error](err); ok {
			errs = qs.Errors{one}
		} else if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
			return classify(unreadable(err))
		} else {
			return http.StatusInternalServerError, nil
		}
	}
	for _, e := range errs {
		switch e.Code {
		case qs.CodeLimit:
			return http.StatusRequestEntityTooLarge, errs
		case qs.CodeUnsupported:
			return http.StatusUnsupportedMediaType, errs
		}
	}
	return http.StatusBadRequest, errs
}

// problem is a document of RFC 9457. With the type about:blank, its title is the status's.
type problem struct {
	Type   string    `json:"type"`
	Title  string    `json:"title"`
	Status int       `json:"status"`
	Detail string    `json:"detail,omitempty"`
	Errors qs.Errors `json:"errors,omitempty"`
}

// WriteError answers with err's [Status] and an RFC 9457 problem document, whose
// "errors" lists each key, code and message. A 500 has no detail, so log err.
// For nil it writes nothing.
func WriteError(w http.ResponseWriter, err error) {
	if err == nil {
		return
	}
	status, errs := classify(err)
	doc := problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Errors: errs}
	if len(errs) > 0 {
		doc.Detail = strings.TrimPrefix(errs[0].Error(), "qs: ")
	}
	header := w.Header()
	header.Del("Content-Length") // it would be that of the answer that the handler had in mind
	header.Set("Content-Type", "application/problem+json")
	header.Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	// The status is sent, and a client that has gone cannot be told more.
	_ = json.NewEncoder(w).Encode(doc)
}
