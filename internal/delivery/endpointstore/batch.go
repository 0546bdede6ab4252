package endpointstore

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fanlane/fanlane/internal/platform/request"
)

const (
	maxBatchEvents = 1000
	// maxBatchBytes is also the default.
	maxBatchBytes = 1 << 20
)

// Batch has an endpoint sent JSON arrays of the events that wait.
type Batch struct {
	MaxEvents int `json:"max_events"`
	MaxBytes  int `json:"max_bytes"`
}

// UnmarshalJSON implements json.Unmarshaler.
func (b *Batch) UnmarshalJSON(data []byte) error {
	type fields Batch
	*b = Batch{MaxBytes: maxBatchBytes}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if decoder.Decode((*fields)(b)) != nil {
		return request.Invalid("invalid_batch", "batch must be an object with the whole numbers max_events and, optionally, max_bytes")
	}
	return nil
}

// Schema implements huma.SchemaProvider, since a reference cannot be null.
func (Batch) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{
		Type: huma.TypeObject, Nullable: true, AdditionalProperties: false, Required: []string{"max_events"},
		Properties: map[string]*huma.Schema{
			"max_events": {Type: huma.TypeInteger, Description: "From 2 to 1000."},
			"max_bytes":  {Type: huma.TypeInteger, Description: "Of an array. A larger event goes alone. Up to 1048576, the default."},
		},
	}
}

// String is the batch as a form shows it.
func (b *Batch) String() string {
	if b.MaxBytes == maxBatchBytes {
		return strconv.Itoa(b.MaxEvents)
	}
	return fmt.Sprintf("%d in %d bytes", b.MaxEvents, b.MaxBytes)
}

var batchText = regexp.MustCompile(`^(\d{1,9})(?: in (\d{1,9}) bytes)?$`)

// ParseBatch reads what String writes.
func ParseBatch(text string) (*Batch, error) {
	match := batchText.FindStringSubmatch(text)
	if match == nil {
		return nil, request.Invalid("invalid_batch", "write a number of events such as 100, or add a size: 100 in 65536 bytes")
	}
	b := new(Batch)
	b.MaxEvents, _ = strconv.Atoi(match[1])
	b.MaxBytes, _ = strconv.Atoi(cmp.Or(match[2], strconv.Itoa(maxBatchBytes)))
	return b, nil
}

func (b *Batch) check() error {
	switch {
	case b == nil:
	case b.MaxEvents < 2 || b.MaxEvents > maxBatchEvents:
		return request.Invalid("invalid_batch", "batch must have from 2 to %d events", maxBatchEvents)
	case b.MaxBytes < 1 || b.MaxBytes > maxBatchBytes:
		return request.Invalid("invalid_batch", "batch must have from 1 to %d bytes", maxBatchBytes)
	}
	return nil
}
