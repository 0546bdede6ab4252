package bench

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const ordersSchema = `
CREATE TABLE orders (id int PRIMARY KEY, version bigint NOT NULL DEFAULT 0);
INSERT INTO orders SELECT generate_series(0, 999);
CREATE TABLE plain_outbox (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, created_at timestamptz NOT NULL DEFAULT now(),
    tenant text NOT NULL, type text NOT NULL, resource_id text NOT NULL, data json NOT NULL)`

const (
	plainInsert = `INSERT INTO plain_outbox (tenant, type, resource_id, data) VALUES ($1, $2, $3, $4::text::json)`
	emitCall    = `SELECT fanlane.emit($1, $2, $3, $4::text)`
)

// emit compares what fanlane.emit and a plain INSERT cost a transaction that
// updates one row. It runs no service. The two alternate within a round, so that
// other load on the machine affects both equally.
func (r *run) emit(ctx context.Context) ([]Result, error) {
	result, err := withPipeline(ctx, r, nil, func(p *pipeline) (Result, error) {
		if _, err := p.pool.Exec(ctx, ordersSchema); err != nil {
			return Result{}, err
		}
		// An application's own pool, with pgx's defaults.
		app, err := pgxpool.New(ctx, string(p.stack.Config.Database.URL))
		if err != nil {
			return Result{}, err
		}
		defer app.Close()
		t := &traffic{tenantGroup: singleEndpoint, pipeline: p}
		var plain, emitting time.Duration
		turns := 0.0
		for ; turns == 0 || plain+emitting < r.scaledTime(2*roundTime); turns++ {
			if err := errors.Join(t.transact(ctx, app, plainInsert, &plain), t.transact(ctx, app, emitCall, &emitting)); err != nil {
				return Result{}, err
			}
		}
		each := turns * resources
		return Result{Rate: each / emitting.Seconds()}.atLeast(0.8, each/plain.Seconds(), "a plain INSERT"), nil
	})
	return []Result{result}, err
}

// transact commits a transaction for each resource, and adds the time to spent.
func (t *traffic) transact(ctx context.Context, app *pgxpool.Pool, statement string, spent *time.Duration) error {
	defer func(began time.Time) { *spent += time.Since(began) }(time.Now())
	return t.inParallel(ctx, emitters, resources, func(ctx context.Context, n int) error {
		return pgx.BeginFunc(ctx, app, func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, `UPDATE orders SET version = version + 1 WHERE id = $1`, n%resources); err != nil {
				return err
			}
			ev := t.event(n)
			_, err := tx.Exec(ctx, statement, ev.Tenant, ev.Type, ev.ResourceID, string(ev.Data))
			return err
		})
	})
}
