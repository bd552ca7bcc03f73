package qshttp

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/qs/qs"
	"github.com/qs/qs/bind"
)

const maxFiles = 1000

func tooManyFiles() error {
	return bind.Refusal(qs.CodeLimit, fmt.Sprintf("the form has more than %d files", maxFiles), nil)
}

func (b *Binder) tooLargeUpload() error {
	return bind.Refusal(qs.CodeLimit, fmt.Sprintf("the body is longer than %d bytes (MaxUpload)", b.options.MaxUpload), nil)
}

func (b *Binder) bindMultipart(r *http.Request, m media, dst any) error {
	if r.ContentLength > b.options.MaxUpload {
		return b.tooLargeUpload()
	}
	if r.MultipartForm != nil && isSpent(r) {
		return b.bindParsed(r, m.charset, dst)
	}
	u := upload{
		binder: b,
		body:   meter{source: r.Body, limit: b.options.MaxUpload},
		form:   &multipart.Form{File: map[string][]*multipart.FileHeader{}},
		memory: min(cmp.Or(b.options.MaxMemory, b.options.MaxUpload), b.options.MaxUpload),
	}
	succeeded := false
	defer func() {
		if !succeeded {
			// The error in hand matters more than one from cleaning up.
			_ = u.form.RemoveAll()
		}
	}()

	err := u.read(m.boundary)
	if u.body.length == 0 && (u.body.err == nil || errors.Is(u.body.err, http.ErrBodyReadAfterClose)) {
		return b.bindParsed(r, m.charset, dst)
	}
	if err = cmp.Or(err, checkLength(r, u.body.length)); err != nil {
		return err
	}
	charset, err := b.charsetOfParts(u.parts, m.charset)
	if err != nil {
		return err
	}
	u.decodeFileNames(cmp.Or(charset, b.options.Decode.Syntax.Charset))
	u.publish(r)
	err = b.codec.UnmarshalParts(u.parts, false, charset, dst)
	succeeded = err == nil
	return err
}

// An upload is a multipart body being read. ReadForm alone would lose the order
// of its parts, and refuse more than 1,000.
type upload struct {
	binder *Binder
	body   meter
	parts  []bind.Part
	form   *multipart.Form

	text             bytes.Buffer
	textRead         io.LimitedReader
	textBytes, files int
	memory           int64  // left for files
	fileBoundary     string // of the forms that wrap them
}

func (u *upload) read(boundary string) error {
	reader := multipart.NewReader(&u.body, boundary)
	for {
		part, err := reader.NextPart()
		if err == io.EOF {
			// What follows the last part counts towards the Content-Length.
			if _, err = io.Copy(io.Discard, &u.body); errors.Is(err, errEnd) {
				return nil
			}
		}
		if err != nil {
			return u.refusal(err)
		}
		if err := u.add(part); err != nil {
			return err
		}
	}
}

// refusal tells whose fault it is that reading failed.
func (u *upload) refusal(err error) error {
	_, onDisk := errors.AsType[*fs.PathError](err)
	switch {
	case u.body.length > u.body.limit:
		return u.binder.tooLargeUpload()
	case u.body.err != nil:
		return unreadable(u.body.err)
	case onDisk:
		return fmt.Errorf("qshttp: storing an upload: %w", err)
	case errors.Is(err, multipart.ErrMessageTooLarge):
		return bind.Refusal(qs.CodeLimit, "a part has too many or too long headers", err)
	}
	return unreadable(err)
}

func (u *upload) add(part *multipart.Part) error {
	key, isText := plainName(part)
	if !isText {
		key, isText = unescapeName(part.FormName()), part.FileName() == ""
	}
	if key == "" {
		return bind.Refusal(qs.CodeSyntax, "a part has no Content-Disposition of form-data with a name", nil)
	}
	// NextPart has undone quoted-printable, and taken that header away.
	for _, coding := range part.Header["Content-Transfer-Encoding"] {
		if coding = strings.ToLower(coding); coding != "binary" && coding != "8bit" && coding != "7bit" {
			return unsupported("a part has a Content-Transfer-Encoding that is not read; send its bytes as they are")
		}
	}
	if isText {
		return u.addText(key, part)
	}
	return u.addFile(key, part)
}

func (u *upload) addText(key string, part *multipart.Part) error {
	codec := u.binder.codec
	maxBytes, maxPairs := codec.Limits()
	if len(u.parts)-u.files == maxPairs {
		return codec.TooMany()
	}
	var charset encoding.Encoding
	for _, contentType := range part.Header["Content-Type"] {
		_, params, err := mime.ParseMediaType(contentType)
		if err != nil && contentType != "" {
			return bind.Refusal(qs.CodeSyntax, "a part has a malformed Content-Type", err)
		}
		if charset, err = u.binder.charsetOf(params["charset"], ""); err != nil {
			return err
		}
	}
	u.text.Reset()
	u.textRead = io.LimitedReader{R: part, N: int64(maxBytes-u.textBytes) + 1}
	if _, err := u.text.ReadFrom(&u.textRead); err != nil {
		return u.refusal(err)
	}
	if u.textBytes += len(key) + u.text.Len(); u.textBytes > maxBytes {
		return codec.TooLong()
	}
	u.parts = append(u.parts, bind.Part{Key: key, Value: u.text.String(), Charset: charset})
	return nil
}

// addFile wraps a part as a form of its own, since only ReadForm makes a
// FileHeader that opens.
func (u *upload) addFile(key string, part *multipart.Part) error {
	if u.files++; u.files > maxFiles {
		return tooManyFiles()
	}
	if u.fileBoundary == "" {
		u.fileBoundary = rand.Text()
	}
	wrapped := io.MultiReader(
		strings.NewReader("--"+u.fileBoundary+"\r\nContent-Disposition: form-data; name=f; filename=f\r\n\r\n"),
		part,
		strings.NewReader("\r\n--"+u.fileBoundary+"--\r\n"),
	)
	form, err := multipart.NewReader(wrapped, u.fileBoundary).ReadForm(u.memory)
	if err != nil {
		return u.refusal(err)
	}
	file := form.File["f"][0]
	file.Filename, file.Header = strings.ReplaceAll(part.FileName(), "%22", `"`), part.Header
	if file.Size <= u.memory {
		u.memory -= file.Size
	}
	u.form.File[key] = append(u.form.File[key], file)
	u.parts = append(u.parts, bind.Part{Key: key, File: file})
	return nil
}

func (u *upload) decodeFileNames(charset encoding.Encoding) {
	for _, files := range u.form.File {
		for i := 0; i < len(files) && charset != nil; i++ {
			if name, err := charset.NewDecoder().String(files[i].Filename); err == nil {
				files[i].Filename = name
			}
		}
	}
}

// publish leaves the form where net/http would, for later readers and for RemoveAll.
func (u *upload) publish(r *http.Request) {
	u.form.Value = make(map[string][]string, len(u.parts))
	// Most keys have one value, and those share one array.
	firsts := make([]string, len(u.parts))
	for i, part := range u.parts {
		if part.File != nil {
			continue
		}
		values := u.form.Value[part.Key]
		if values == nil {
			values = firsts[i : i : i+1]
		}
		u.form.Value[part.Key] = append(values, part.Value)
	}
	if earlier := r.MultipartForm; earlier != nil {
		// Its files would otherwise be out of reach of RemoveAll.
		_ = earlier.RemoveAll()
	}
	r.MultipartForm, r.PostForm, r.Form = u.form, u.form.Value, nil
}
