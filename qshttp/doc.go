// Package qshttp binds the query or the form of an HTTP request, and answers bad
// input. The rules for keys, values and tags are those of package qs.
//
// A handler is a struct, one call and [WriteError]; see the examples.
//
// # Bodies
//
// [Form] reads application/x-www-form-urlencoded and multipart/form-data, with any
// method, and keeps the order of the pairs. No body is an empty form. A body that
// is cut off, or shorter than its Content-Length, is refused and binds nothing.
//
// Middleware may have been there first. If some of the body is left, Form reads
// that. If it is spent, Form binds the request's PostForm or MultipartForm as
// qs.UnmarshalValues would. If those are empty too, the error is the server's and
// its [Status] is 500. After Form, an urlencoded body can be read again, for a
// signature; a multipart one is in the request's MultipartForm.
//
// # Files
//
// Files bind to *multipart.FileHeader and to slices of it, in rows too; at most
// 1,000 a request. A file input that was left empty is no value. Files stay in
// memory unless [Options].MaxMemory is set. A failed call leaves no temporary
// file, so files that spilled to disk can then no longer be opened.
//
// Text parts count towards MaxBytes and MaxPairs, and the whole body towards MaxUpload.
//
// # Charsets
//
// The charset is the Content-Type's, else that of the _charset_ field wherever it
// stands, else Syntax.Charset, else UTF-8. It is never guessed. Labels are those
// of the WHATWG Encoding standard. A client may not choose a charset that turns
// ASCII bytes into other text, which would slip past filters: UTF-16 and
// "replacement" are refused, and so is ISO-2022-JP unless it is Syntax.Charset.
package qshttp
