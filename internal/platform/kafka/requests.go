package kafka

import (
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
)

const (
	// UsualRequestBytes holds the largest event, and is within the limit of Azure
	// Event Hubs, which is 1,046,528 bytes.
	UsualRequestBytes = 1_000_000

	// Upper bounds on what the wire format adds to a lone batch, to a lone record, and to a header.
	requestOverhead = 512
	batchOverhead   = 100
	headerOverhead  = 5
)

var defaultRequestSize = config.Default().Kafka.MaxRequestSize

// RecordBytes is a record's size as counted against a limit.
func RecordBytes(r *kgo.Record) int {
	n := batchOverhead + len(r.Key) + len(r.Value)
	for _, h := range r.Headers {
		n += headerOverhead + len(h.Key) + len(h.Value)
	}
	return n
}

// MostPerRequest is the size of the largest record that kafka.max_request_size allows.
func MostPerRequest(cfg config.Kafka) int {
	return int(cmp.Or(cfg.MaxRequestSize, defaultRequestSize)) - requestOverhead
}

// UsualPerRequest is how many bytes of records share a request. Only a record that is
// larger by itself may make a larger request, so most brokers' limits need no setting.
func UsualPerRequest(cfg config.Kafka) int {
	return min(MostPerRequest(cfg), UsualRequestBytes-requestOverhead)
}

// ProducerLimits are the options that bound the bytes of records in a batch and in a request.
func ProducerLimits(perBatch, perRequest int) []kgo.Opt {
	return []kgo.Opt{
		kgo.ProducerBatchMaxBytes(int32(min(perBatch, perRequest))),
		kgo.BrokerMaxWriteBytes(int32(perRequest + requestOverhead)),
	}
}

// hangUpLogger reports a broker that closes the connection on a produce request. That
// is its only answer to a request above its limit, and the client retries in silence.
type hangUpLogger struct{ log *zap.Logger }

func (h hangUpLogger) OnBrokerE2E(broker kgo.BrokerMetadata, key int16, request kgo.BrokerE2E) {
	if key != kmsg.Produce.Int16() {
		return
	}
	err := request.Err()
	if _, reset := errors.AsType[*os.SyscallError](err); reset || errors.Is(err, io.EOF) {
		h.log.Warn("a broker closed the connection on a produce request; if that goes on, set kafka.max_request_size to the brokers' limit",
			zap.Int32("broker", broker.NodeID), zap.Int("bytes_sent", request.BytesWritten), zap.Error(err))
	}
}
