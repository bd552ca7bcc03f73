package qshttp

import (
	"errors"
	"io"
)

// errEnd stands in for io.EOF. Package multipart passes on an io.EOF that it meets
// within a part's headers, and the cut-off body would look complete.
var errEnd = errors.New("the body ends before its last boundary")

var errPastLimit = errors.New("the body is past its limit")

// A meter counts and bounds the bytes of a multipart body.
type meter struct {
	source        io.Reader
	length, limit int64
	err           error // why source failed, if it did
	ended         bool
	closing       string // what is still to come after source
}

func (m *meter) Read(p []byte) (int, error) {
	if m.ended {
		n := copy(p, m.closing)
		if m.closing = m.closing[n:]; n == 0 {
			return 0, errEnd
		}
		return n, nil
	}
	n, err := m.source.Read(p)
	switch m.length += int64(n); {
	case m.length > m.limit:
		return 0, errPastLimit
	case err == io.EOF:
		// The last boundary may lack its line end, which only io.EOF would excuse.
		m.ended, m.closing = true, "\r\n"
		return n, nil
	}
	m.err = err
	return n, err
}
