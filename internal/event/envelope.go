package event

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
)

const createdAtLayout = "2006-01-02T15:04:05.000000Z"

// Content is the part of an event that appears only in its body. An empty field
// takes its default.
type Content struct {
	APIVersion, IdempotencyKey string
	Data                       []byte // JSON
}

// AppendEnvelope appends the body that receivers get for an event. It splices
// the data in, since an encoder would compact and escape it.
func AppendEnvelope(b []byte, e *Event, c Content) []byte {
	b = appendString(append(b, `{"id":`...), e.ID)
	b = appendString(append(b, `,"type":`...), e.Type)
	b = e.CreatedAt.UTC().AppendFormat(append(b, `,"created_at":"`...), createdAtLayout)
	b = appendString(append(b, `","api_version":`...), cmp.Or(c.APIVersion, "v1"))
	b = appendString(append(b, `,"idempotency_key":`...), cmp.Or(c.IdempotencyKey, e.ID))
	b = appendString(append(b, `,"resource_id":`...), e.ResourceID)
	b = strconv.AppendInt(append(b, `,"sequence":`...), e.Sequence, 10)
	if b = append(b, `,"data":`...); len(c.Data) == 0 {
		return append(b, "null}"...)
	}
	return append(append(b, c.Data...), '}')
}

func appendString(b []byte, s string) []byte {
	if strings.ContainsFunc(s, func(c rune) bool { return c < ' ' || c == '"' || c == '\\' }) {
		quoted, _ := json.Marshal(s) // a string always encodes
		return append(b, quoted...)
	}
	return append(append(append(b, '"'), s...), '"')
}
