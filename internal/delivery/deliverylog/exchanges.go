package deliverylog

import (
	"encoding/binary"
	"slices"

	"github.com/fanlane/fanlane/internal/delivery/send"
)

// appendExchange writes the four fields, each after its length. This is a stored format.
func appendExchange(to []byte, x *send.Exchange) []byte {
	to = appendField(to, x.Recipe)
	to = appendField(to, x.RequestHeaders)
	to = appendField(to, x.ResponseHeaders)
	return appendField(to, x.Response)
}

func appendField[T string | []byte](to []byte, field T) []byte {
	return append(binary.AppendUvarint(to, uint64(len(field))), field...)
}

// Exchange opens the exchanges of a pack of successes, and returns the one in a slot. Slots count from 1.
func Exchange(packed []byte, slot int32) (send.Exchange, error) {
	rest, err := decompress(packed)
	if err != nil {
		return send.Exchange{}, err
	}
	var fields [4][]byte
	for i := range int(slot) * len(fields) {
		size, read := binary.Uvarint(rest)
		if read <= 0 || size > uint64(len(rest)-read) {
			return send.Exchange{}, errDamaged
		}
		fields[i%len(fields)], rest = rest[read:][:size], rest[read:][size:]
	}
	return send.Exchange{
		Recipe: string(fields[0]), RequestHeaders: string(fields[1]), ResponseHeaders: slices.Clone(fields[2]), Response: slices.Clone(fields[3]),
	}, nil
}
