package qshttp_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"

	"github.com/qs/qs"
	"github.com/qs/qs/internal/testkit"
	"github.com/qs/qs/parser"
	"github.com/qs/qs/qshttp"
)

const urlEncoded = "application/x-www-form-urlencoded"

type Note struct {
	Q    string `qs:"q"`
	Page int    `qs:"page"`
}

func post(contentType, body string) *http.Request {
	r := httptest.NewRequest(http.MethodPost, "/?page=9", strings.NewReader(body))
	r.Header.Set("Content-Type", contentType)
	return r
}

func get(query string) *http.Request {
	return &http.Request{Method: http.MethodGet, URL: &url.URL{RawQuery: query}}
}

func TestBrowserSubmissions(t *testing.T) {
	lines := testkit.Load[struct {
		Case, Method, Wire, Charset string
		ContentType                 string `json:"content_type"`
		Decoded                     [][2]string
	}]("browser.jsonl")
	require.Len(t, lines, 198)
	for _, line := range lines {
		// A server must be told its page's charset, unless the form names it.
		var options qshttp.Options
		if !strings.Contains(strings.ToLower(line.Wire), "_charset_=") || line.Charset == "ISO-2022-JP" {
			charset, err := htmlindex.Get(line.Charset)
			require.NoError(t, err)
			options.Decode.Syntax.Charset = charset
		}
		got, want := url.Values{}, url.Values{}
		for _, pair := range line.Decoded {
			want.Add(pair[0], pair[1])
		}
		if binder := qshttp.New(options); line.Method == http.MethodGet {
			assert.NoError(t, binder.Query(get(line.Wire), &got), line.Case)
		} else {
			assert.NoError(t, binder.Form(post(line.ContentType, line.Wire), &got), line.Case)
		}
		assert.Equal(t, want, got, line.Case)
	}
}

func TestQueryAndBodyStayApart(t *testing.T) {
	var query, body Note
	r := post(urlEncoded, "q=a")
	r.Method = http.MethodDelete
	require.NoError(t, errors.Join(qshttp.Query(r, &query), qshttp.Form(r, &body)))
	assert.Equal(t, []Note{{Page: 9}, {Q: "a"}}, []Note{query, body})

	var values url.Values
	require.NoError(t, qshttp.Query(get("?a?b=1"), &values))
	assert.Equal(t, url.Values{"?a?b": {"1"}}, values)
}

func TestBodies(t *testing.T) {
	with := func(r *http.Request, change func(*http.Request)) *http.Request {
		change(r)
		return r
	}
	for name, c := range map[string]struct {
		r      *http.Request
		want   Note
		status int
	}{
		"no body":               {httptest.NewRequest(http.MethodPost, "/", nil), Note{}, 200},
		"empty, of any type":    {post("application/json", ""), Note{}, 200},
		"type in another case":  {post("Application/X-WWW-Form-URLEncoded ; Charset=\"utf8\"", "q=%C3%A9"), Note{Q: "é"}, 200},
		"header beats field":    {post(urlEncoded+"; charset=latin1", "q=%E9&_charset_=nope"), Note{Q: "é"}, 200},
		"field, last, escaped":  {post(urlEncoded, "page=1&q=%E9&%5FCHARSET_=+Latin1"), Note{Q: "é", Page: 1}, 200},
		"blank field":           {post(urlEncoded, "_charset_=&q=%C3%A9"), Note{Q: "é"}, 200},
		"unknown length":        {with(post(urlEncoded, "q=a"), func(r *http.Request) { r.ContentLength = -1 }), Note{Q: "a"}, 200},
		"bad value":             {post(urlEncoded, "q=a&page=x"), Note{Q: "a"}, 400},
		"JSON as a form":        {post(urlEncoded, `{"q":"a"}`), Note{}, 400},
		"two charsets":          {post(urlEncoded, "_charset_=gbk&_charset_=latin1&q=a"), Note{}, 400},
		"no boundary":           {post("multipart/form-data", "q=a"), Note{}, 400},
		"malformed parameter":   {post(urlEncoded+"; charset", "q=a"), Note{}, 400},
		"half read":             {with(post(urlEncoded, "page=1&q=a"), func(r *http.Request) { _, _ = io.CopyN(io.Discard, r.Body, 7) }), Note{}, 400},
		"cut off":               {with(post(urlEncoded, "q=abc"), func(r *http.Request) { r.Body = cutOff("q=a") }), Note{}, 400},
		"JSON":                  {post("application/json", `{"q":"a"}`), Note{}, 415},
		"no type":               {post("", "q=a"), Note{}, 415},
		"text/plain":            {post("text/plain", "q=a"), Note{}, 415},
		"compressed":            {with(post(urlEncoded, "q=a"), func(r *http.Request) { r.Header.Set("Content-Encoding", "gzip") }), Note{}, 415},
		"unknown charset":       {post(urlEncoded+"; charset=utf-7", "q=a"), Note{}, 415},
		"UTF-16":                {post(urlEncoded, "_charset_=utf-16&q=a"), Note{}, 415},
		"replacement":           {post(urlEncoded+"; charset=iso-2022-kr", "q=a"), Note{}, 415},
		"ISO-2022-JP":           {post(urlEncoded, "_charset_=ISO-2022-JP&q=a"), Note{}, 415},
		"claims to be too long": {with(post(urlEncoded, "q=a"), func(r *http.Request) { r.ContentLength = 1 << 40 }), Note{}, 413},
		"MaxBytesReader":        {with(post(urlEncoded, "q=abc"), func(r *http.Request) { r.Body = http.MaxBytesReader(nil, r.Body, 4) }), Note{}, 413},
		"spent and not parsed":  {with(post(urlEncoded, "q=a"), func(r *http.Request) { _, _ = io.ReadAll(r.Body) }), Note{}, 500},
		"spent and parsed":      {with(post(urlEncoded, "q=%E9&_charset_=latin1"), func(r *http.Request) { _ = r.FormValue("q") }), Note{Q: "é"}, 200},
	} {
		var got Note
		err := qshttp.Form(c.r, &got)
		assert.Equal(t, c.status, qshttp.Status(err), "%s: %v", name, err)
		assert.Equal(t, c.want, got, name)
	}
}

func cutOff(start string) io.ReadCloser {
	return io.NopCloser(io.MultiReader(strings.NewReader(start), iotest.ErrReader(io.ErrUnexpectedEOF)))
}

func TestBodyCanBeReadAgain(t *testing.T) {
	r := post(urlEncoded, "q=a+b&page=x")
	require.Error(t, qshttp.Form(r, new(Note)))
	body, err := io.ReadAll(r.Body)
	require.NoError(t, err)
	assert.Equal(t, "q=a+b&page=x", string(body))
}

func TestOptions(t *testing.T) {
	payPal := qshttp.New(qshttp.Options{CharsetKey: "charset", Decode: qs.Options{Unknown: qs.RejectUnknown}})
	var got Note
	require.NoError(t, payPal.Form(post(urlEncoded, "q=J%F6rg&charset=windows-1252"), &got))
	assert.Equal(t, "Jörg", got.Q)

	legacy := qshttp.New(qshttp.Options{Decode: qs.Options{Syntax: parser.Options{Charset: japanese.ShiftJIS}, MaxBytes: 30}})
	for query, want := range map[string]string{"q=%93%FA": "日", "q=%E6%97%A5&_charset_=UTF-8": "日"} {
		require.NoError(t, legacy.Query(get(query), &got))
		assert.Equal(t, want, got.Q)
	}
	for size, status := range map[int]int{30: 200, 31: 413} {
		r := post(urlEncoded, "q="+strings.Repeat("a", size-2))
		r.ContentLength = -1
		assert.Equal(t, status, qshttp.Status(legacy.Form(r, &got)))
	}
	assert.Equal(t, 500, qshttp.Status(qshttp.New(qshttp.Options{MaxUpload: -1}).Query(get(""), &got)))
	assert.Equal(t, 500, qshttp.Status(qshttp.Form(post("text/plain", "x"), got)))
}

func TestWriteError(t *testing.T) {
	for want, err := range map[string]error{
		`{"type":"about:blank","title":"Bad Request","status":400,"detail":"\"page\" must be a whole number","errors":[
			{"key":"page","code":"invalid","message":"must be a whole number"},
			{"key":"q[<b>]","code":"shape","message":"goes on with brackets, but the field takes a single value"}]}`: qshttp.Query(get("page=hunter2&q[<b>]=1"), new(Note)),
		`{"type":"about:blank","title":"Internal Server Error","status":500}`:  qshttp.Query(get(""), new(struct{})),
		`{"type":"about:blank","title":"Internal Server Error","status":500 }`: errors.New("hunter2"),
	} {
		w := httptest.NewRecorder()
		qshttp.WriteError(w, err)
		assert.Equal(t, qshttp.Status(err), w.Code)
		assert.Equal(t, "application/problem+json", w.Header().Get("Content-Type"))
		assert.JSONEq(t, want, w.Body.String())
		assert.NotContains(t, w.Body.String(), "<b>")
	}
}
