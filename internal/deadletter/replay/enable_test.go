package replay

import (
	"errors"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/testkit/deadlettertest"
)

const (
	week        = 7 * 24 * time.Hour
	isHeld      = `SELECT held_since IS NOT NULL FROM fanlane.endpoints`
	enoughSteps = 8 // steps, for a job that has nothing to wait for
)

func (f fixture) enable(window time.Duration) (Job, int64) {
	f.t.Helper()
	job, older, err := Enable(f.t.Context(), f.Pool, "acme", "ep_1", window)
	if err != nil {
		f.t.Fatal(err)
	}
	return job, older
}

// addTombstone writes the tombstone that a dispatcher writes before it produces a dead letter.
func (f fixture) addTombstone(d *event.DeadLetter) *event.DeadLetter {
	f.Exec(`INSERT INTO fanlane.tombstones (id, endpoint_id, partition, kafka_offset, dead_at) VALUES ($1, 'ep_1', 0, 0, $2)`,
		d.DeliveryID, d.DeadAt)
	return d
}

// park does what the relay and a dispatcher do with the first n resends to a held endpoint.
func (f fixture) park(n int) {
	f.Exec(`WITH sent AS (DELETE FROM fanlane.outbox WHERE id IN (SELECT id FROM fanlane.outbox ORDER BY id LIMIT $1) RETURNING *)
		INSERT INTO fanlane.backlog (event_key, id, lane, rank, kafka_offset, partition, tenant, endpoint_id, event_id, type,
			resource_id, sequence, callback_url, replay_of, size, created_at, attempts, last_error, status_code, dead_reason)
		SELECT ('x' || substr(resend_id, 5, 16))::bit(64)::bigint, resend_id, md5(resource_id)::uuid, sequence, id, 0, tenant,
			endpoint_id, event_id, type, resource_id, sequence, '', replay_of, 1, now(), 0, '', 0, '' FROM sent`, n)
}

func TestEnableHoldsUntilTheReplayIsInTheBacklog(t *testing.T) {
	f := setUp(t)
	f.Exec(`UPDATE fanlane.endpoints SET status = 'disabled', disabled_reason = 'failing';
		INSERT INTO fanlane.endpoint_health VALUES ('ep_1', '1111', now())`)
	f.Store(deadlettertest.Letter("inv_1", 1, week+time.Hour), deadlettertest.Letter("inv_1", 3, time.Hour))
	inTransit := f.addTombstone(deadlettertest.Letter("inv_1", 2, time.Minute))

	job, older := f.enable(week)
	if job.Total != 2 || older != 1 {
		t.Fatalf("replays %d and leaves %d", job.Total, older)
	}
	f.Want(`(active,"",1)`, `SELECT (status, disabled_reason, generation) FROM fanlane.endpoints`)
	f.Want(0, `SELECT count(*) FROM fanlane.endpoint_health`)
	f.runSteps(job, enoughSteps)
	f.Want(0, outboxRows)

	f.Store(inTransit)
	f.runSteps(job, enoughSteps)
	f.Want("{2,3}", `SELECT array_agg(sequence ORDER BY id) FROM fanlane.outbox`)
	f.park(1)
	f.runSteps(job, enoughSteps)
	f.Want(true, isHeld)

	f.park(1)
	f.runSteps(job, enoughSteps)
	f.Want(false, isHeld)
	f.wantJob(job, statusDone, 2, 2, 0)
}

func TestEnableWithNothingToReplay(t *testing.T) {
	f := setUp(t)
	f.Store(deadlettertest.Letter("inv_1", 1, 0))
	f.addTombstone(deadlettertest.Letter("inv_1", 2, 0))
	f.work()
	job, older := f.enable(0)
	f.Await(false, isHeld)
	f.wantJob(job, statusDone, 0, 0, 0)
	if older != 2 {
		t.Errorf("older = %d", older)
	}
	if _, _, err := Enable(t.Context(), f.Pool, "other", "ep_1", week); !errors.Is(err, ErrNotFound) {
		t.Errorf("another tenant's enable: %v", err)
	}
}

func TestEnableChecksForLateDeadLettersOnlyOnce(t *testing.T) {
	f := setUp(t)
	first := f.addTombstone(deadlettertest.Letter("inv_1", 1, 3*time.Second))
	job, _ := f.enable(week)
	f.runSteps(job, 1)
	late := f.addTombstone(deadlettertest.Letter("inv_2", 1, 2*time.Second))
	f.Store(first)
	f.runSteps(job, enoughSteps)
	f.Want(1, outboxRows)

	// The resend expires while it is held, and the job does not resend it again.
	again := *first
	again.DeliveryID, again.ReplayOf = f.Value(`SELECT resend_id FROM fanlane.outbox`), first.DeliveryID
	f.Exec(`DELETE FROM fanlane.outbox`)
	f.Store(f.addTombstone(&again))
	f.runSteps(job, enoughSteps)
	f.addTombstone(deadlettertest.Letter("inv_3", 1, 0))
	f.Store(late)
	f.runSteps(job, enoughSteps)
	f.Want(late.DeliveryID, `SELECT replay_of FROM fanlane.outbox`)
	f.park(1)
	f.runSteps(job, enoughSteps)
	f.Want(false, isHeld)
	f.wantJob(job, statusDone, 2, 2, 0)
}

func TestSecondEnableWaitsForTheFirst(t *testing.T) {
	f := setUp(t)
	f.Store(deadlettertest.Letter("inv_1", 1, time.Hour))
	first, _ := f.enable(week)
	second, _ := f.enable(0)
	f.runSteps(second, enoughSteps)
	f.runSteps(first, enoughSteps)
	f.runSteps(second, enoughSteps)
	f.park(1)
	f.runSteps(first, enoughSteps)
	f.wantJob(first, statusDone, 1, 1, 0)
	f.Want(true, isHeld)
	f.runSteps(second, enoughSteps)
	f.Want(false, isHeld)
}

func TestEnableWaitsForOthersResends(t *testing.T) {
	f := setUp(t)
	d := deadlettertest.Letter("inv_1", 1, time.Hour)
	f.Store(d)
	f.Exec(`UPDATE fanlane.endpoints SET status = 'paused'`)
	f.InTx(func(tx pgx.Tx) error {
		_, err := Resend(t.Context(), tx, &d.Event, "ep_1", d.DeliveryID, AsBefore)
		return err
	})
	job, _ := f.enable(week)
	f.runSteps(job, enoughSteps)
	f.Want(true, isHeld)
	f.park(1)
	f.runSteps(job, enoughSteps)
	f.Want(false, isHeld)
}

func TestInterruptedEnables(t *testing.T) {
	t.Parallel()
	// Each begins with a resend that is in the outbox.
	for name, interrupt := range map[string]func(fixture, Job){
		"cancelled": func(f fixture, job Job) {
			if _, err := Cancel(f.t.Context(), f.Pool, "acme", job.ID); err != nil {
				f.t.Fatal(err)
			}
			f.runSteps(job, enoughSteps)
			f.Want(true, isHeld)
			f.park(1)
			f.runSteps(job, enoughSteps)
			f.Want(false, isHeld)
			f.wantJob(job, statusCancelled, 1, 1, 0)
			if _, err := Cancel(f.t.Context(), f.Pool, "acme", job.ID); err != nil {
				f.t.Fatal(err)
			}
			f.Want("endpoint.enabled replay.cancelled endpoint.released", `SELECT string_agg(action, ' ' ORDER BY at) FROM fanlane.audit_log`)
			f.Want("endpoint.released", `SELECT action FROM fanlane.audit_log WHERE actor = 'fanlane'`)
		},
		"paused": func(f fixture, job Job) {
			f.Exec(`UPDATE fanlane.endpoints SET status = 'paused'`)
			f.park(1)
			f.runSteps(job, enoughSteps)
			f.Want(`(paused,"")`, `SELECT (status, enabling) FROM fanlane.endpoints`)
			f.wantJob(job, statusDone, 1, 1, 0)
		},
		"endpoint deleted": func(f fixture, job Job) {
			f.Exec(`DELETE FROM fanlane.endpoints`)
			f.runSteps(job, 1)
			f.wantJob(job, statusCancelled, 1, 1, 0)
		},
		"resend lost": func(f fixture, job Job) {
			const stall = `UPDATE fanlane.replays SET progress_at = now() - interval '2 hours'`
			f.Exec(stall)
			f.runSteps(job, enoughSteps)
			f.Want(true, isHeld) // the resend is still in the outbox, so it is not lost
			f.Exec(`DELETE FROM fanlane.outbox; ` + stall)
			f.runSteps(job, enoughSteps)
			f.Want(false, isHeld)
		},
		"worker killed in the release": func(f fixture, job Job) {
			f.Exec(`UPDATE fanlane.replays SET phase = 'releasing'`)
			f.runSteps(job, 1)
			f.Want(false, isHeld)
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			f.Store(deadlettertest.Letter("inv_1", 1, time.Hour))
			job, _ := f.enable(week)
			f.runSteps(job, enoughSteps)
			f.Want(1, outboxRows)
			interrupt(f, job)
		})
	}
}

func TestACancelThatLeavesAGapDisablesAStrictEndpoint(t *testing.T) {
	f := setUp(t)
	f.Exec(`UPDATE fanlane.endpoints SET ordering = 'strict'`)
	f.Store(deadlettertest.Letter("inv_1", 1, time.Hour))
	job, _ := f.enable(week)
	if _, err := Cancel(t.Context(), f.Pool, "acme", job.ID); err != nil {
		t.Fatal(err)
	}
	f.runSteps(job, enoughSteps)
	f.Want(`(disabled,"")`, `SELECT (status, enabling) FROM fanlane.endpoints`)
	f.Want("endpoint.disabled", `SELECT string_agg(action, ' ') FROM fanlane.audit_log WHERE actor = 'fanlane'`)
}
