package deliverylog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
)

// A pack is an S2 block inside a gzip stream. S2 removes what repeats, and gzip adds
// only Huffman coding and a checksum. Together they take a third of the time of zstd's
// fastest level, for a fifth more bytes. This is a stored format.

// maxUnpackedBytes is far above any real pack. It bounds the memory that a bad row can claim.
const maxUnpackedBytes = 64 << 20

var errDamaged = errors.New("a pack of the delivery log is damaged")

// compressor has the buffers in which a pack is made.
type compressor struct {
	plain, block []byte
	gzip         *gzip.Writer
}

var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.HuffmanOnly) // only an invalid level fails
	return &compressor{gzip: w}
}}

// compress makes a pack of some parts, each as add appends it.
func compress[T any](parts []T, add func([]byte, T) []byte) []byte {
	c := compressors.Get().(*compressor)
	defer compressors.Put(c)
	c.plain = c.plain[:0]
	for _, part := range parts {
		c.plain = add(c.plain, part)
	}
	c.block = s2.Encode(c.block[:cap(c.block)], c.plain)
	packed := bytes.NewBuffer(make([]byte, 0, len(c.block)))
	c.gzip.Reset(packed)
	_, _ = c.gzip.Write(c.block) // a buffer takes everything
	_ = c.gzip.Close()
	return packed.Bytes()
}

func decompress(packed []byte) (plain []byte, err error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		packed, err = io.ReadAll(io.LimitReader(r, maxUnpackedBytes))
	}
	if size, _ := s2.DecodedLen(packed); err == nil && max(size, len(packed)) >= maxUnpackedBytes {
		err = s2.ErrTooLarge
	}
	if err == nil {
		plain, err = s2.Decode(nil, packed)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return plain, nil
}
