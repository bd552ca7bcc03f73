package qshttp_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qs/qs"
	"github.com/qs/qs/internal/testkit"
	"github.com/qs/qs/qshttp"
)

const (
	multipartType = "multipart/form-data; boundary=B"
	lastBoundary  = "--B--\r\n"
)

func part(headers, content string) string { return "--B\r\n" + headers + "\r\n\r\n" + content + "\r\n" }

func text(name, value string) string {
	return part(`Content-Disposition: form-data; name="`+name+`"`, value)
}

func file(name, filename, content string) string {
	return part(`Content-Disposition: form-data; name="`+name+`"; filename="`+filename+"\"\r\nContent-Type: application/octet-stream", content)
}

func form(parts ...string) *http.Request {
	return post(multipartType, strings.Join(parts, "")+lastBoundary)
}

type Row struct {
	Name  string                `qs:"name"`
	Photo *multipart.FileHeader `qs:"photo"`
}

type Upload struct {
	Note
	Raw   []byte                  `qs:"raw"`
	Meta  map[string]string       `qs:"meta"`
	Cover *multipart.FileHeader   `qs:"cover"`
	Files []*multipart.FileHeader `qs:"files"`
	Rows  []Row                   `qs:"rows"`
}

func contents(t *testing.T, header *multipart.FileHeader) string {
	t.Helper()
	if header == nil {
		return ""
	}
	f, err := header.Open()
	require.NoError(t, err)
	data, err := io.ReadAll(f)
	require.NoError(t, err)
	require.NoError(t, f.Close())
	return header.Filename + ":" + string(data)
}

func TestFilesAndTextInOrder(t *testing.T) {
	r := form(
		text("q", "a+b%20\r\n"), text("raw", "\xFF"), text("meta[%22x%22]", "y"), file("cover", "", ""),
		file("files[]", "../a.txt", "A"), file("files[]", "", ""), file("files[]", "empty.txt", ""),
		text("rows[][name]", "one"), file("rows[][photo]", "", ""), text("rows[][name]", "two"), file("rows[][photo]", "2.png", "--B-"),
	)
	var got Upload
	require.NoError(t, qshttp.Form(r, &got))
	assert.Equal(t, "a+b%20\r\n", got.Q)
	assert.Equal(t, []byte{0xFF}, got.Raw)
	assert.Equal(t, map[string]string{`"x"`: "y"}, got.Meta)
	assert.Nil(t, got.Cover)
	require.Len(t, got.Files, 2)
	assert.Equal(t, []string{"a.txt:A", "empty.txt:"}, []string{contents(t, got.Files[0]), contents(t, got.Files[1])})
	require.Len(t, got.Rows, 2)
	assert.Equal(t, Row{Name: "one"}, got.Rows[0])
	assert.Equal(t, "2.png:--B-", contents(t, got.Rows[1].Photo))
	assert.Equal(t, "application/octet-stream", got.Rows[1].Photo.Header.Get("Content-Type"))
	assert.Equal(t, "y", r.FormValue(`meta["x"]`))
}

// A space before the ';' sends a name past the fast path, to package mime.
func TestPlainNamesAgreeWithPackageMime(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		name := "n"
		for range r.IntN(5) {
			name += []string{"a", "[", "]", " ", ";", "=", "é", `"`, `\`, "%22", "%", `"; filename="x`}[r.IntN(12)]
		}
		var fast, plain url.Values
		fastErr := qshttp.Form(form(text(name, "v")), &fast)
		plainErr := qshttp.Form(form(part(`Content-Disposition: form-data ; name="`+name+`"`, "v")), &plain)
		require.Equal(t, plainErr, fastErr, name)
		require.Equal(t, plain, fast, name)
	}
}

func TestMultipartCharsets(t *testing.T) {
	var got Upload
	require.NoError(t, qshttp.Form(form(
		text("q", "caf\xE9"), file("cover", "\xE9.txt", "\xE9"),
		part("Content-Disposition: form-data; name=\"meta[\xE0]\"\r\nContent-Type: text/plain; charset=koi8-r", "\xF0"),
		text("_charset_", "windows-1252"),
	), &got))
	assert.Equal(t, "café", got.Q)
	assert.Equal(t, map[string]string{"à": "П"}, got.Meta)
	assert.Equal(t, "é.txt:\xE9", contents(t, got.Cover))
}

func TestBadMultipart(t *testing.T) {
	binder := qshttp.New(qshttp.Options{MaxUpload: 200_000, Decode: qs.Options{MaxPairs: 2, MaxBytes: 10}})
	for _, c := range []struct {
		r       *http.Request
		status  int
		message string
	}{
		{form(text("q", "a"), text("page", "1234")), 200, ""},
		{post(multipartType, text("q", "a")+"--B--"), 200, ""},
		{form(strings.Repeat(file("files", "a", ""), 1000)), 200, ""},
		{form(text("q", "\xFF")), 400, "UTF-8"},
		{form(text("cover", "a.txt")), 400, "must be a file"},
		{form(file("q", "a.txt", "A")), 400, "not a file"},
		{form(file("cover", "a", "A"), file("cover", "b", "B")), 400, "more than once"},
		{form(part("X: y", "a")), 400, "name"},
		{post(multipartType, "q=a"), 400, "malformed"},
		{form(part("Content-Disposition: form-data; name=q\r\nContent-Transfer-Encoding: base64", "YQ==")), 415, "Transfer-Encoding"},
		{form(text("q", "a"), text("page", "12345")), 413, "MaxBytes"},
		{form(text("q", "a"), text("q", "a"), text("q", "a")), 413, "MaxPairs"},
		{form(strings.Repeat(file("files", "a", ""), 1001)), 413, "1000 files"},
		{form(file("cover", "a", strings.Repeat("a", 200_000))), 413, "MaxUpload"},
	} {
		c.r.ContentLength = -1
		err := binder.Form(c.r, new(Upload))
		assert.Equal(t, c.status, qshttp.Status(err), "%v", err)
		assert.Contains(t, fmt.Sprint(err), c.message)
	}
}

func TestCutOffMultipartNeverBinds(t *testing.T) {
	whole := text("q", "a") + file("cover", "a.txt", "A") + text("page", "1") + "--B--"
	for size := 1; size < len(whole); size++ {
		var got Upload
		assert.Equal(t, 400, qshttp.Status(qshttp.Form(post(multipartType, whole[:size]), &got)), "%q", whole[:size])
		assert.Zero(t, got)
	}
	halfRead := form(text("q", "a"), text("page", "1"))
	_, err := io.CopyN(io.Discard, halfRead.Body, int64(len(text("q", "a"))))
	require.NoError(t, err)
	assert.Equal(t, 400, qshttp.Status(qshttp.Form(halfRead, new(Upload))))
}

func TestMultipartAfterMiddleware(t *testing.T) {
	for name, middleware := range map[string]func(*http.Request) error{
		"ParseForm":          (*http.Request).ParseForm,
		"ParseMultipartForm": func(r *http.Request) error { return r.ParseMultipartForm(1 << 20) },
		"Form":               func(r *http.Request) error { return qshttp.Form(r, new(Note)) },
	} {
		r := form(text("q", "a"), file("cover", "a.txt", "A"))
		require.NoError(t, middleware(r))
		var got Upload
		require.NoError(t, qshttp.Form(r, &got), name)
		assert.Equal(t, Note{Q: "a"}, got.Note, name)
		assert.Equal(t, "a.txt:A", contents(t, got.Cover), name)
	}
	spent := form(text("q", "a"))
	_, _ = io.ReadAll(spent.Body)
	assert.ErrorContains(t, qshttp.Form(spent, new(Upload)), "read before")
}

func TestLargeForm(t *testing.T) {
	var parts []string
	for i := range 3000 {
		parts = append(parts, text(fmt.Sprintf("rows[%d][name]", i), fmt.Sprint(i)))
		if i%150 == 0 {
			parts = append(parts, file(fmt.Sprintf("rows[%d][photo]", i), "f", fmt.Sprint(i)))
		}
	}
	var got Upload
	require.NoError(t, qshttp.Form(form(parts...), &got))
	require.Len(t, got.Rows, 3000)
	for i, row := range got.Rows {
		assert.Equal(t, fmt.Sprint(i), row.Name)
		if i%150 == 0 {
			assert.Equal(t, fmt.Sprint("f:", i), contents(t, row.Photo))
		}
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func largeUpload(size int64, rest string) *http.Request {
	r := httptest.NewRequest(http.MethodPost, "/", io.MultiReader(
		strings.NewReader(strings.TrimSuffix(file("cover", "big", ""), "\r\n")), io.LimitReader(zeros{}, size), strings.NewReader("\r\n"+rest)))
	r.Header.Set("Content-Type", multipartType)
	return r
}

func TestUploadsSpillAndLeaveNothing(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	stored := func() int {
		entries, err := os.ReadDir(dir)
		require.NoError(t, err)
		return len(entries)
	}
	binder := qshttp.New(qshttp.Options{MaxUpload: 1 << 30, MaxMemory: 4 << 20})

	var got Upload
	r := largeUpload(500<<20, lastBoundary)
	heap := testkit.Allocated(func() { require.NoError(t, binder.Form(r, &got)) })
	t.Logf("a 500 MiB upload allocated %.1f MiB", float64(heap)/(1<<20))
	assert.Less(t, heap, uint64(64<<20))
	assert.Equal(t, int64(500<<20), got.Cover.Size)
	assert.Equal(t, 1, stored())
	require.NoError(t, r.MultipartForm.RemoveAll())
	assert.Zero(t, stored())

	for _, rest := range []string{"", "--B\r\nContent-Disp", text("page", "x") + lastBoundary, text("_charset_", "x") + lastBoundary} {
		r := largeUpload(5<<20, rest)
		require.Error(t, binder.Form(r, new(Upload)))
		assert.Zero(t, stored(), rest)
		assert.NoError(t, r.MultipartForm.RemoveAll())
	}
	require.NoError(t, qshttp.Form(largeUpload(31<<20, lastBoundary), new(Upload)))
	assert.Zero(t, stored())
}

func TestContentLengthReservesNothing(t *testing.T) {
	for _, r := range []*http.Request{post(urlEncoded, "q=a"), form(text("q", "a"), file("cover", "a", "A"))} {
		r.ContentLength = 10 << 20
		assert.Less(t, testkit.Allocated(func() { assert.Equal(t, 400, qshttp.Status(qshttp.Form(r, new(Upload)))) }), uint64(1<<20))
	}
}

func FuzzForm(f *testing.F) {
	f.Add(urlEncoded, "q=a&page=hunter2&rows[][name]=b&_charset_=gbk&meta[%81]]=1")
	f.Add(urlEncoded+"; charset=Shift_JIS", "q=%93%FA&raw=%FF&cover=hunter2")
	f.Add(multipartType, text("q", "a")+file("rows[0][photo]", "a", "A")+text("page", "hunter2")+lastBoundary)
	f.Add(multipartType, text("_charset_", "latin1")+file("files[]", "\xE9", "0123456789")+text("meta[a]", "\xE9")+lastBoundary)
	f.Add(multipartType, part("Content-Disposition: form-data; name=q\r\nContent-Transfer-Encoding: quoted-printable", "a=3D")+lastBoundary)
	f.Fuzz(func(t *testing.T, contentType, body string) {
		var got, dripped Upload
		err := qshttp.Form(post(contentType, body), &got)
		require.Contains(t, []int{200, 400, 413, 415}, qshttp.Status(err), "%v", err)
		errs, _ := err.(qs.Errors)
		for _, e := range errs {
			require.NotContains(t, e.Message, "hunter2")
		}

		// How the bytes arrive must not matter.
		r := post(contentType, body)
		r.Body = io.NopCloser(iotest.OneByteReader(r.Body))
		require.Equal(t, err == nil, qshttp.Form(r, &dripped) == nil)
		require.Equal(t, got, dripped)

		if err != nil || body == "" {
			return
		}
		// A body that is shorter than its Content-Length is refused.
		r = post(contentType, body)
		r.ContentLength++
		require.Equal(t, 400, qshttp.Status(qshttp.Form(r, new(Upload))))
		if contentType == urlEncoded && !strings.Contains(strings.ToLower(body), "_") && !strings.ContainsAny(body, "?%") {
			var direct Note
			require.NoError(t, qs.Unmarshal(body, &direct))
			require.Equal(t, direct, got.Note)
		}
	})
}
