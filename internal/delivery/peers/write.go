package peers

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// rowWeight is what a row costs its readers apart from its changes, counted in changes.
const rowWeight = 64

// ownLog is what a dispatcher has announced, and what it has yet to write of that.
//
// Once its rows weigh twice as much as its portions, it restates the portions, some with
// each row that follows. The rows from before that can then be deleted.
type ownLog struct {
	latest   *lane.Announcement
	share    float64
	portions map[lane.Destination]*lane.Portion

	version      int64
	shareChanged bool
	unwritten    []lane.Destination
	unconfirmed  *queries.AnnounceParams // is repeated until Postgres answers

	toRestate    []lane.Destination
	restatedFrom int64 // the version at which the latest restatement began
	weight       int   // of the rows since then
}

func (l *ownLog) add(a *lane.Announcement) {
	if a == l.latest {
		return
	}
	l.latest, l.share, l.shareChanged = a, a.Share, a.Share != l.share
	for _, c := range a.Changes {
		if l.portions[c.Destination] = c.Portion; c.Portion == nil {
			delete(l.portions, c.Destination)
		}
		l.unwritten = append(l.unwritten, c.Destination)
	}
}

func (l *ownLog) nextRow(id string) (*queries.AnnounceParams, error) {
	l.version++
	if len(l.toRestate) == 0 && l.weight > 2*len(l.portions) {
		l.toRestate, l.restatedFrom, l.weight = slices.Collect(maps.Keys(l.portions)), l.version, 0
	}
	changes := []change{}
	for _, keys := range []*[]lane.Destination{&l.unwritten, &l.toRestate} {
		n := min(len(*keys), lane.MostChanges)
		for _, key := range (*keys)[:n] {
			changes = append(changes, change{key.Tenant, key.Name, l.portions[key]})
		}
		*keys = (*keys)[n:]
	}
	l.weight, l.shareChanged = l.weight+rowWeight+len(changes), false
	encoded, err := json.Marshal(changes)
	row := &queries.AnnounceParams{ID: id, Version: l.version, Share: l.share, Changes: encoded}
	if len(l.toRestate) == 0 {
		row.KeepFrom = l.restatedFrom
	}
	return row, err
}

// write returns once Postgres has all that was added. If Postgres has lost the
// dispatcher's rows, as it does in a crash, it writes every portion again.
func (p *Peer) write(ctx context.Context) error {
	for {
		found, err := p.appendOrRenew(ctx)
		if err == nil && found == 0 {
			err = p.begin(ctx)
		}
		if err != nil || found > 0 && len(p.own.unwritten) == 0 {
			return err
		}
	}
}

func (p *Peer) appendOrRenew(ctx context.Context) (found int64, err error) {
	l := &p.own
	if l.unconfirmed == nil {
		if !l.shareChanged && len(l.unwritten)+len(l.toRestate) == 0 {
			return p.q.RenewAnnouncement(ctx, p.id, l.version)
		}
		if l.unconfirmed, err = l.nextRow(p.id); err != nil {
			return 0, err
		}
	}
	if found, err = p.q.Announce(ctx, *l.unconfirmed); err == nil {
		l.unconfirmed = nil
	}
	return found, err
}

// begin takes a version that has no row, and that gap tells readers to start over.
func (p *Peer) begin(ctx context.Context) error {
	l := &p.own
	l.version++
	l.unwritten, l.toRestate, l.weight = slices.Collect(maps.Keys(l.portions)), nil, 0
	p.reported = newReport()
	return p.q.BeginAnnouncing(ctx, queries.BeginAnnouncingParams{ID: p.id, Name: p.name, Version: l.version, Share: l.share})
}
