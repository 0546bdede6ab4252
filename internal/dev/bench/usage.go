package bench

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/prometheus/procfs"
)

// logTables selects the tables that count as the log. It names the others, which events only pass
// through, so that a build may lay out its log as it likes. The few pages of settings count too.
const logTables = `pg_class WHERE relkind IN ('r', 'm')
	AND relnamespace NOT IN ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
	AND relname !~ '^(outbox|sequences|idempotency_keys|lanes|backlog)'`

// usage is the resources used so far, apart from the processor.
type usage struct {
	peakMemory   float64 // of the dispatcher, in MiB; 0 on a system without /proc
	wal, log     float64 // bytes
	transactions float64
	connections  float64 // at this moment
	handshakes   int64
}

func (p *pipeline) usage(ctx context.Context) (usage, error) {
	u := usage{handshakes: p.receiver.handshakes.Load()}
	if s := p.services["dispatcher"]; s != nil {
		if proc, err := procfs.NewProc(s.PID()); err == nil {
			status, _ := proc.NewStatus()
			u.peakMemory = float64(status.VmHWM) / (1 << 20)
		}
	}
	err := p.pool.QueryRow(ctx, `
		SELECT pg_current_wal_lsn() - '0/0', (SELECT sum(pg_total_relation_size(oid)) FROM `+logTables+`),
			xact_commit + xact_rollback, numbackends
		FROM pg_stat_database WHERE datname = current_database()`,
	).Scan(&u.wal, &u.log, &u.transactions, &u.connections)
	return u, err
}

// timed measures from the start of work to the last arrival, and then checks the deliveries.
func (t *traffic) timed(ctx context.Context, work func() error) (Result, error) {
	before, err := t.usage(ctx)
	if err != nil {
		return Result{}, err
	}
	runtime.GC() // what the benchmark's own preparations left is not collected on the clock
	saveProfiles, err := t.startProfiles()
	if err != nil {
		return Result{}, err
	}
	began := t.processorTime()
	if err := work(); err != nil {
		return Result{}, err
	}
	worked := t.processorTime()
	if err := t.awaitAll(ctx); err != nil {
		return Result{}, err
	}
	// The cost of a delivery includes the last checkpoint.
	if err := pause(ctx, 200*time.Millisecond); err != nil {
		return Result{}, err
	}
	ended := t.processorTime()
	after, err := t.usage(ctx)
	if err := errors.Join(err, saveProfiles()); err != nil {
		return Result{}, err
	}
	last, latencies, err := t.check()
	n := float64(max(len(latencies), 1))
	result := Result{
		Rate: n / last.Sub(began.at).Seconds(), PeakMemory: after.peakMemory,
		CPU: 1000 * (ended.all - began.all) / n, PostgresCPU: 1000 * (ended.byProcess["postgres"] - began.byProcess["postgres"]) / n,
		WALBytes: (after.wal - before.wal) / n, LogBytes: (after.log - before.log) / n,
		Handshakes: 1000 * float64(after.handshakes-before.handshakes) / n,
	}
	return t.withCores(result, began, worked).withLatencies(latencies), err
}
