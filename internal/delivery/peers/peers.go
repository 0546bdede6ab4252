// Package peers carries dispatchers' announcements through Postgres. With them
// they divide each endpoint's limits, and tell the operator whose work waits.
// The rules for dividing are in package lane.
//
// Only changes are written and read, a bounded number in each statement.
package peers

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// Peer is one dispatcher's rows. It is for one goroutine.
type Peer struct {
	q        *queries.Queries
	id, name string

	own      ownLog
	others   map[string]*otherLog
	reported report
	reports  int64 // how many calls it has made for that
}

// New returns a peer that has announced nothing yet. The name is for people to read.
func New(pool *pgxpool.Pool, id, name string) *Peer {
	return &Peer{
		q: queries.New(pool), id: id, name: name,
		own: ownLog{portions: map[lane.Destination]*lane.Portion{}}, reported: newReport(),
	}
}

// change is a lane.PortionChange as it is stored.
type change struct {
	Tenant      string        `json:"tenant"`
	Destination string        `json:"destination"`
	Portion     *lane.Portion `json:"portion"`
}

// Exchange writes an announcement, and only then reads those of the others. After an
// error it must be repeated with the same announcement, and goes on where it stopped.
func (p *Peer) Exchange(ctx context.Context, a *lane.Announcement) ([]*lane.Announcement, error) {
	p.own.add(a)
	if err := p.write(ctx); err != nil {
		return nil, fmt.Errorf("announce this dispatcher's limits: %w", err)
	}
	others, err := p.read(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the other dispatchers' limits: %w", err)
	}
	return others, nil
}

// Withdraw gives the dispatcher's part of the limits up at once. It also removes
// the rows of dispatchers that ended without doing so.
func (p *Peer) Withdraw(ctx context.Context) error { return p.q.DeleteAnnouncements(ctx, p.id) }
