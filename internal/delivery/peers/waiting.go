package peers

import (
	"context"
	"fmt"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

const (
	// mostReported is how many waits one call changes.
	mostReported = 2048
	// unknown stands for what a call without an answer may have written.
	unknown = "?"
)

// report is what Postgres has been told of whose work waits.
type report struct {
	waiting  map[lane.Destination]lane.WaitReason
	ownFault string
	// unanswered says that the latest call may still be running.
	unanswered bool
}

func newReport() report { return report{waiting: map[lane.Destination]lane.WaitReason{}} }

// ReportWaiting tells the operator whose work waits and why, as far as that has
// changed. It reports whether it has left changes for the next call.
func (p *Peer) ReportWaiting(ctx context.Context, waiting map[lane.Destination]lane.WaitReason, ownFault string) (more bool, err error) {
	reported := p.reported.waiting
	var changed []lane.Destination
	for key := range reported {
		if waiting[key] == "" {
			changed = append(changed, key)
		}
	}
	for key, reason := range waiting {
		if reported[key] != reason {
			changed = append(changed, key)
		}
	}
	room := mostReported
	if p.reported.unanswered {
		// An empty call waits for that one to end, or keeps it from starting.
		room = 0
	} else if len(changed) == 0 && ownFault == p.reported.ownFault {
		return false, nil
	}
	more, changed = len(changed) > room, changed[:min(len(changed), room)]

	p.reports++
	call := queries.ReportWaitingParams{ID: p.id, Report: p.reports, OwnFault: ownFault}
	for _, key := range changed {
		call.Tenants, call.Destinations = append(call.Tenants, key.Tenant), append(call.Destinations, key.Name)
		call.Reasons, reported[key] = append(call.Reasons, string(waiting[key])), unknown
	}
	err = p.q.ReportWaiting(ctx, call)
	if p.reported.unanswered = err != nil; err != nil {
		return false, fmt.Errorf("report whose work waits: %w", err)
	}
	p.reported.ownFault = ownFault
	for _, key := range changed {
		if reported[key] = waiting[key]; reported[key] == "" {
			delete(reported, key)
		}
	}
	return more, nil
}
