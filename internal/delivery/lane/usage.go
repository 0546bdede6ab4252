package lane

import "time"

// UsageCounts are what a tenant has used.
type UsageCounts struct {
	Events     int64 `json:"events" doc:"Events that a dispatcher read, whether or not anything subscribes to them. A resend is none."`
	Deliveries int64 `json:"deliveries" doc:"Deliveries that had their first attempt, or were pulled for the first time. A resend is one more."`
	Delivered  int64 `json:"delivered" doc:"Deliveries that a receiver accepted, or a client acknowledged."`
	Attempts   int64 `json:"attempts" doc:"Requests, whatever their result, and replies to pulls that were not empty. An array is one."`
}

// Plus returns the sum.
func (c UsageCounts) Plus(more UsageCounts) UsageCounts {
	return UsageCounts{c.Events + more.Events, c.Deliveries + more.Deliveries, c.Delivered + more.Delivered, c.Attempts + more.Attempts}
}

const secondsPerDay = 24 * 60 * 60

// TenantDay is one UTC day of a tenant.
type TenantDay struct {
	Tenant string
	number int64 // since 1970
}

// Day is when it begins.
func (d TenantDay) Day() time.Time { return time.Unix(d.number*secondsPerDay, 0) }

// Tally is usage that has yet to be written. The zero Tally is empty.
type Tally map[TenantDay]UsageCounts

// Add counts something that happened at a time.
func (t *Tally) Add(tenant string, at time.Time, counts UsageCounts) {
	if *t == nil {
		*t = Tally{}
	}
	key := TenantDay{tenant, at.Unix() / secondsPerDay}
	(*t)[key] = (*t)[key].Plus(counts)
}

// count adds to the tally of the partition's next checkpoint.
func (p *partition) count(tenant string, at time.Time, counts UsageCounts) {
	if p.changes.Usage == nil {
		p.changes.Usage = make([]Tally, 1)
	}
	p.changes.Usage[0].Add(tenant, at, counts)
}

// countRequest counts an attempt once, though an array may have lanes in several partitions.
func (a *Attempt) countRequest() {
	for _, l := range a.lanes {
		if !l.forgotten() {
			l.partition.count(a.Destination.Tenant, a.started, UsageCounts{Attempts: 1})
			return
		}
	}
}

// usage is what a delivery's attempt, of the given number, adds to the counts of deliveries.
func (entry *DeliveryEntry) usage(attempt int) (counts UsageCounts) {
	if attempt == 1 {
		counts.Deliveries = 1
	}
	if entry.Status == Delivered {
		counts.Delivered = 1
	}
	return counts
}
