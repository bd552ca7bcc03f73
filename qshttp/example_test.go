package qshttp_test

import (
	"fmt"
	"log"
	"mime/multipart"
	"net/http"
	"net/http/httptest"

	"github.com/qs/qs/qshttp"
)

func ExampleQuery() {
	handler := func(w http.ResponseWriter, r *http.Request) {
		var req struct {
			Size int `qs:"size,default=20,min=1,max=100"`
		}
		if err := qshttp.Query(r, &req); err != nil { // or qshttp.Form, for a body and its files
			qshttp.WriteError(w, err)
			return
		}
		fmt.Println("listing", req.Size)
	}
	w := httptest.NewRecorder()
	handler(w, httptest.NewRequest(http.MethodGet, "/?size=500", nil))
	fmt.Print(w.Code, " ", w.Body)
	// Output: 400 {"type":"about:blank","title":"Bad Request","status":400,"detail":"\"size\" must be between 1 and 100","errors":[{"key":"size","code":"range","message":"must be between 1 and 100"}]}
}

func ExampleBinder_Form() {
	uploads := qshttp.New(qshttp.Options{MaxUpload: 1 << 30, MaxMemory: 8 << 20})
	handler := func(w http.ResponseWriter, r *http.Request) {
		var req struct {
			Video *multipart.FileHeader `qs:"video,required"`
		}
		if err := uploads.Form(r, &req); err != nil {
			qshttp.WriteError(w, err)
			return
		}
		defer func() {
			if err := r.MultipartForm.RemoveAll(); err != nil {
				log.Print(err)
			}
		}()
		fmt.Println(req.Video.Filename, req.Video.Size)
	}
	handler(httptest.NewRecorder(), form(file("video", "cat.mp4", "meow")))
	// Output: cat.mp4 4
}
