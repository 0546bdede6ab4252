package deliverylog

import (
	"context"
	"encoding/binary"
	"slices"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

const (
	// bucketWidth is a stored format, which the view full_delivery_log repeats.
	bucketWidth = 100 * time.Millisecond
	// rangeWidth is how many sequences a row of success_ranges covers. It is a stored format too.
	rangeWidth = 64
	// maxPackSuccesses keeps a pack's arrays under 2 KB, so that four rows share a page.
	maxPackSuccesses = 56
)

// writeSuccesses packs the successes, and returns those that would be alone in a pack.
func writeSuccesses(ctx context.Context, q *queries.Queries, successes []*lane.DeliveryEntry) (alone []*lane.DeliveryEntry, err error) {
	var (
		packs  []queries.LogSuccessPacksParams
		packed []*lane.DeliveryEntry
	)
	for _, group := range groupSuccesses(successes) {
		for entries := range slices.Chunk(group, maxPackSuccesses) {
			if len(entries) == 1 {
				alone = append(alone, entries[0])
				continue
			}
			exchanges := compress(entries, func(to []byte, entry *lane.DeliveryEntry) []byte { return appendExchange(to, &entry.Exchange) })
			packs, packed = append(packs, successPack(entries, exchanges)), append(packed, entries...)
		}
	}
	if len(packs) == 0 {
		return alone, nil
	}
	if _, err := q.LogSuccessPacks(ctx, packs); err != nil {
		return nil, err
	}
	if ranges := rangesOf(packed); len(ranges.Days) > 0 {
		err = q.AddSuccessRanges(ctx, ranges)
	}
	return alone, err
}

// groupSuccesses groups them by what a pack keeps only once.
func groupSuccesses(successes []*lane.DeliveryEntry) map[successGroup][]*lane.DeliveryEntry {
	groups := map[successGroup][]*lane.DeliveryEntry{}
	for _, entry := range successes {
		d := &entry.Delivery
		key := successGroup{d.Event.Tenant, d.EndpointID, entry.URL, d.StatusCode, d.CreatedAt.Truncate(bucketWidth).UnixMicro()}
		groups[key] = append(groups[key], entry)
	}
	return groups
}

type successGroup struct {
	tenant, endpointID, url string
	statusCode              int
	bucket                  int64
}

func successPack(entries []*lane.DeliveryEntry, exchanges []byte) queries.LogSuccessPacksParams {
	first, n := &entries[0].Delivery, len(entries)
	pack := queries.LogSuccessPacksParams{
		Bucket: first.CreatedAt.Truncate(bucketWidth), StatusCode: int32(first.StatusCode),
		Tenant: first.Event.Tenant, EndpointID: first.EndpointID, Url: entries[0].URL, Exchanges: exchanges,
		EventKeys: make([]int64, n), IDTails: make([]int64, n),
		CreatedUs: make([]int32, n), SentUs: make([]int32, n), DurationUs: make([]int32, n),
	}
	start := pack.Bucket.UnixMicro()
	for i, entry := range entries {
		pack.EventKeys[i], pack.IDTails[i], _ = event.SplitDeliveryID(entry.Delivery.ID)
		pack.CreatedUs[i] = int32(entry.Delivery.CreatedAt.UnixMicro() - start)
		pack.SentUs[i] = int32(entry.At.UnixMicro() - start)
		pack.DurationUs[i] = int32(entry.Duration.Microseconds())
	}
	pack.LastSentAt = time.UnixMicro(start + int64(slices.Max(pack.SentUs)))
	return pack
}

// rangesOf returns the rows of success_ranges that the packed successes need, each once.
func rangesOf(packed []*lane.DeliveryEntry) (ranges queries.AddSuccessRangesParams) {
	type successRange struct {
		tenant, resourceID, endpointID string
		firstSequence, day             int64
	}
	seen := map[successRange]bool{}
	for _, entry := range packed {
		d, ev := &entry.Delivery, entry.Delivery.Event
		if ev.Sequence <= rangeWidth {
			continue
		}
		createdOn := d.CreatedAt.UTC().Truncate(day)
		r := successRange{ev.Tenant, ev.ResourceID, d.EndpointID, ev.Sequence / rangeWidth * rangeWidth, createdOn.Unix()}
		if seen[r] {
			continue
		}
		seen[r] = true
		ranges.ResourceKeys = append(ranges.ResourceKeys, event.ResourceKey(ev.Tenant, ev.ResourceID))
		ranges.DestinationKeys = append(ranges.DestinationKeys, DestinationKey(d.EndpointID))
		ranges.FirstSequences, ranges.Days = append(ranges.FirstSequences, r.firstSequence), append(ranges.Days, createdOn)
	}
	return ranges
}

// DestinationKey is the hash by which success_ranges names an endpoint, or with an empty id the callbacks.
func DestinationKey(endpointID string) int64 {
	sum := event.Digest(endpointID)
	return int64(binary.BigEndian.Uint64(sum[:]))
}
