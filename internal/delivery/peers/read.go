package peers

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// otherLog is how far another dispatcher's rows have been read.
type otherLog struct {
	version int64
	news    lane.Announcement // since read last returned
}

// read returns what the others have announced since it last returned.
func (p *Peer) read(ctx context.Context) ([]*lane.Announcement, error) {
	for behind := true; behind; {
		var err error
		if behind, err = p.readRows(ctx); err != nil {
			return nil, err
		}
	}
	var others []*lane.Announcement
	for _, id := range slices.Sorted(maps.Keys(p.others)) {
		other := p.others[id]
		others, other.news = append(others, new(other.news)), lane.Announcement{}
	}
	return others, nil
}

func (p *Peer) readRows(ctx context.Context) (behind bool, err error) {
	versions := map[string]int64{}
	for id, other := range p.others {
		versions[id] = other.version
	}
	known, err := json.Marshal(versions)
	if err != nil {
		return false, err
	}
	rows, err := p.q.OtherAnnouncements(ctx, known, p.id, lane.AnnouncementLife.Seconds())
	if err != nil {
		return false, err
	}
	live := map[string]*otherLog{}
	for _, row := range rows {
		if live[row.ID] == nil {
			live[row.ID] = cmp.Or(p.others[row.ID], &otherLog{news: lane.Announcement{Anew: true}})
		}
		if err := live[row.ID].add(row); err != nil {
			return false, err
		}
	}
	p.others = live
	return slices.ContainsFunc(rows, func(row queries.OtherAnnouncementsRow) bool { return live[row.ID].version < row.Latest }), nil
}

// add starts over after a gap, since the rows that remain have all that still holds.
func (l *otherLog) add(row queries.OtherAnnouncementsRow) error {
	var changes []change
	expected := l.version
	if row.Changes != nil {
		expected++
		if err := json.Unmarshal(row.Changes, &changes); err != nil {
			return err
		}
	}
	if row.Version != expected {
		l.news = lane.Announcement{Anew: true}
	}
	l.version, l.news.Dispatcher, l.news.Share = row.Version, row.ID, row.Share
	for _, c := range changes {
		l.news.Changes = append(l.news.Changes, lane.PortionChange{Destination: lane.Destination{Tenant: c.Tenant, Name: c.Destination}, Portion: c.Portion})
	}
	return nil
}
