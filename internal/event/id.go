package event

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strconv"
	"strings"
)

// The derivations in this file are a stored format: rows and receivers hold
// their results.

const deliveryPrefix = "dlv_"

// Digest hashes a list of fields, none of which but the last holds a NUL.
func Digest(fields ...string) [sha256.Size]byte {
	joined := make([]byte, 0, 192)
	for _, field := range fields {
		joined = append(append(joined, field...), 0)
	}
	return sha256.Sum256(joined)
}

func shortDigest(fields ...string) int64 {
	sum := Digest(fields...)
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// Key is the hash by which an event's rows are indexed. Hashes can collide, so a
// query must also compare the tenant and the id.
func Key(tenant, eventID string) int64 { return shortDigest(tenant, eventID) }

// ResourceKey is the hash by which a resource's logged events are indexed.
func ResourceKey(tenant, resourceID string) int64 { return shortDigest(tenant, resourceID) }

// DeliveryID is the id of an event's first delivery to an endpoint, or to its
// callback when endpointID is empty. A record read twice gives the same id.
func DeliveryID(tenant, eventID, endpointID string) string {
	return deliveryID(Key(tenant, eventID), shortDigest(tenant, eventID, endpointID))
}

// undecidedMark ends the id of a resend that has yet to pass its endpoint's
// filter. The id is the one field that every relay carries from the outbox to Kafka.
const undecidedMark = "f117"

// NewResendID returns a fresh delivery id for an event.
func NewResendID(tenant, eventID string) string {
	for {
		if id := deliveryID(Key(tenant, eventID), shortDigest(rand.Text())); !strings.HasSuffix(id, undecidedMark) {
			return id
		}
	}
}

// MarkUndecided turns a resend's id into one whose event is sent only if it matches the endpoint's filter.
func MarkUndecided(id string) string { return id[:len(id)-len(undecidedMark)] + undecidedMark }

// Undecided reports whether the resend has yet to pass its endpoint's filter.
func (r *Resend) Undecided() bool { return strings.HasSuffix(r.DeliveryID, undecidedMark) }

// MalformedID is the delivery id under which a malformed record is kept. It hashes the value
// too, because a recreated topic can have another record at the same offset.
func MalformedID(o *Origin, value []byte) string {
	place := o.Topic + "/" + strconv.Itoa(int(o.Partition)) + "/" + strconv.FormatInt(o.Offset, 10)
	return deliveryID(shortDigest(place, string(value)), shortDigest(place))
}

func deliveryID(key, rest int64) string {
	var raw [16]byte
	binary.BigEndian.PutUint64(raw[:], uint64(key))
	binary.BigEndian.PutUint64(raw[8:], uint64(rest))
	return deliveryPrefix + hex.EncodeToString(raw[:])
}

// KeyOf returns the Key of a delivery's event, or false if id is no delivery id.
func KeyOf(id string) (int64, bool) {
	key, _, ok := SplitDeliveryID(id)
	return key, ok
}

// SplitDeliveryID returns the two numbers that a delivery id spells, or false if id is no delivery id.
func SplitDeliveryID(id string) (key, tail int64, ok bool) {
	digits, ok := strings.CutPrefix(id, deliveryPrefix)
	var raw [16]byte
	if !ok || len(digits) != hex.EncodedLen(len(raw)) {
		return 0, 0, false
	}
	if _, err := hex.Decode(raw[:], []byte(digits)); err != nil {
		return 0, 0, false
	}
	return int64(binary.BigEndian.Uint64(raw[:])), int64(binary.BigEndian.Uint64(raw[8:])), true
}

// NewID returns a random id such as ep_… for the prefix "ep".
func NewID(prefix string) string { return prefix + "_" + strings.ToLower(rand.Text()) }
