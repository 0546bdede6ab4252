// Package heartbeat shows that a service is running even while it has no work.
// Dispatchers need none, as they checkpoint every second.
package heartbeat

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// The services that have one.
const (
	Relay = "relay"
	DLQ   = "dlq"
)

const (
	every = 3 * time.Second
	// Life is how long a service counts as running after its last beat.
	Life = 10 * time.Second
)

// Run beats until ctx ends. sources names the outboxes that a relay drains.
func Run(ctx context.Context, pool *pgxpool.Pool, log *zap.Logger, service string, sources ...string) {
	id := rand.Text()
	health.LoopWithTimeout(ctx, log, "writing the heartbeat", every, Life, func(ctx context.Context) error {
		return queries.New(pool).Beat(ctx, id, service, append([]string{}, sources...))
	})
}

// Beat is the latest sign of one instance of a service.
type Beat struct {
	Service string
	Sources []string
	Age     time.Duration
}

// Read returns the instances that have run lately, and the last of a service that has stopped. The newest is first.
func Read(ctx context.Context, db queries.DBTX) ([]Beat, error) {
	rows, err := queries.New(db).Heartbeats(ctx)
	beats := make([]Beat, len(rows))
	for i, row := range rows {
		beats[i] = Beat{row.Service, row.Sources, time.Duration(row.AgeSeconds * float64(time.Second))}
	}
	return beats, err
}
