package deliverylog

import (
	"errors"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"
)

var errDamaged = errors.New("a pack of the delivery log is damaged")

// Only an invalid option makes these constructors fail.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(maxPackBytes), zstd.WithEncoderConcurrency(2))
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(64<<20))
		return d
	})
)

func compress(plain []byte) []byte {
	return encoder().EncodeAll(plain, make([]byte, 0, len(plain)/3))
}

func decompress(packed []byte) ([]byte, error) {
	plain, err := decoder().DecodeAll(packed, nil)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return plain, nil
}
