package bind

import (
	"bytes"
	"io"
	"sync"
)

// A reader is pooled so that a short input costs one allocation, of its own size.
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
	pooled.source = io.LimitedReader{R: r, N: int64(limit)}
	_, err := pooled.buffer.ReadFrom(&pooled.source)
	text := pooled.buffer.String()
	if pooled.buffer.Cap() <= keptBufferBytes {
		clear(pooled.buffer.Bytes())
		pooled.buffer.Reset()
		pooled.source.R = nil
		readers.Put(pooled)
	}
	return text, err
}
