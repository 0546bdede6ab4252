package simulation

import (
	"maps"
	"slices"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
)

// announced is all that one dispatcher has announced.
type announced struct {
	at       time.Time
	share    float64
	changes  []lane.PortionChange
	portions map[lane.Destination]lane.Portion
}

func (a *announced) ownsNothing() bool { return a == nil || a.share == 0 && len(a.portions) == 0 }

func (s *store) announce(now time.Time, next *lane.Announcement) {
	a := s.announcements[next.Dispatcher]
	if a == nil {
		a = &announced{portions: map[lane.Destination]lane.Portion{}}
		s.announcements[next.Dispatcher] = a
	}
	a.at, a.share, a.changes = now, next.Share, append(a.changes, next.Changes...)
	for _, change := range next.Changes {
		if delete(a.portions, change.Destination); change.Portion != nil {
			a.portions[change.Destination] = *change.Portion
		}
	}
}

// others returns the changes that a dispatcher has not heard, and counts them as heard.
func (s *store) others(now time.Time, id string, heard map[string]int) (others []*lane.Announcement) {
	for _, other := range slices.Sorted(maps.Keys(s.announcements)) {
		a := s.announcements[other]
		if other == id || now.Sub(a.at) >= lane.AnnouncementLife {
			delete(heard, other)
			continue
		}
		from, known := heard[other]
		others = append(others, &lane.Announcement{Dispatcher: other, Share: a.share, Changes: a.changes[from:], Anew: !known})
		heard[other] = len(a.changes)
	}
	return others
}
