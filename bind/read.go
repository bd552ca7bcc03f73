package bind

import (
	"bytes"
	"io"
	"strings"
	"sync"

	"github.com/qs/qs/internal/wire"
)

// A reader is pooled so that reading a short input allocates nothing.
type reader struct {
	source io.LimitedReader
	buffer bytes.Buffer
}

var readers = sync.Pool{New: func() any { return new(reader) }}

// keptBufferBytes is the largest buffer that a pool keeps.
const keptBufferBytes = 256 << 10

// ReadString reads r to its end, or until it has limit bytes.
func ReadString(r io.Reader, limit int) (string, error) {
	pooled := readers.Get().(*reader)
	defer pooled.release()
	text, err := pooled.read(r, limit)
	return strings.Clone(text), err
}

// read is ReadString for a text that is good only until release.
func (p *reader) read(r io.Reader, limit int) (string, error) {
	p.source = io.LimitedReader{R: r, N: int64(limit)}
	_, err := p.buffer.ReadFrom(&p.source)
	return wire.View(p.buffer.Bytes()), err
}

func (p *reader) release() {
	if p.buffer.Cap() <= keptBufferBytes {
		clear(p.buffer.Bytes())
		p.buffer.Reset()
		p.source.R = nil
		readers.Put(p)
	}
}
