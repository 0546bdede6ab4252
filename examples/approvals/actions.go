package main

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/pkg/outbox"
)

const quorum = 2

const createActions = `
CREATE TABLE IF NOT EXISTS example_actions (
    id           text PRIMARY KEY,
    callback_url text NOT NULL,
    version      int NOT NULL DEFAULT 1,
    fingerprint  text NOT NULL,
    status       text NOT NULL DEFAULT 'pending',
    resolved_by  text NOT NULL DEFAULT '',
    approvers    text[] NOT NULL DEFAULT '{}'
)`

var errResolved = errors.New("the action is already resolved")

// state is the data of every event. It counts approvals and names no reviewer.
type state struct {
	Version     int    `json:"version"`
	Fingerprint string `json:"fingerprint"`
	Status      string `json:"status"`
	ResolvedBy  string `json:"resolved_by,omitempty"`
	Approvals   int    `json:"approvals"`
}

// actions is the approval service. Each change and its events commit together.
type actions struct {
	db     *pgx.Conn
	tenant string
}

// step is one transaction on one locked action.
type step struct {
	tx                      pgx.Tx
	tenant, id, callbackURL string
	state                   state
}

func fingerprint(command string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(command))) }

func (a actions) create(ctx context.Context, command, callbackURL string) (id string, err error) {
	id = "act_" + rand.Text()[:8]
	_, err = a.db.Exec(ctx, `INSERT INTO example_actions (id, callback_url, fingerprint) VALUES ($1, $2, $3)`,
		id, callbackURL, fingerprint(command))
	return id, err
}

func (a actions) requestContext(ctx context.Context, id string) error {
	return a.change(ctx, id, func(s *step) error { return s.emit(ctx, "action.context_requested") })
}

func (a actions) approve(ctx context.Context, id, reviewer string) error {
	return a.change(ctx, id, func(s *step) error {
		err := s.update(ctx, "action.approval_recorded", `approvers = array_remove(approvers, $2) || $2::text`, reviewer)
		if err != nil || s.state.Approvals < quorum {
			return err
		}
		return s.resolve(ctx, "resolved", "user")
	})
}

// edit changes the command, so what was approved before no longer counts.
func (a actions) edit(ctx context.Context, id, command string) error {
	return a.change(ctx, id, func(s *step) error {
		return s.update(ctx, "action.approvals_invalidated",
			`version = version + 1, fingerprint = $2, approvers = '{}'`, fingerprint(command))
	})
}

// override lets an administrator approve without the quorum.
func (a actions) override(ctx context.Context, id string) error {
	return a.change(ctx, id, func(s *step) error {
		if err := s.emit(ctx, "action.approval_overridden"); err != nil {
			return err
		}
		return s.resolve(ctx, "resolved", "user")
	})
}

func (a actions) expire(ctx context.Context, id string) error {
	return a.change(ctx, id, func(s *step) error { return s.resolve(ctx, "expired", "system") })
}

// change runs work on a pending action. Its row lock is what makes
// action.resolved the last event, and the only one of its kind.
func (a actions) change(ctx context.Context, id string, work func(*step) error) error {
	return pgx.BeginFunc(ctx, a.db, func(tx pgx.Tx) error {
		s := &step{tx: tx, tenant: a.tenant, id: id}
		if err := s.load(ctx); err != nil {
			return err
		}
		if s.state.Status != "pending" {
			return errResolved
		}
		return work(s)
	})
}

func (s *step) load(ctx context.Context) error {
	return s.tx.QueryRow(ctx, `
		SELECT callback_url, version, fingerprint, status, resolved_by, cardinality(approvers)
		FROM example_actions WHERE id = $1 FOR UPDATE`, s.id,
	).Scan(&s.callbackURL, &s.state.Version, &s.state.Fingerprint, &s.state.Status, &s.state.ResolvedBy, &s.state.Approvals)
}

func (s *step) resolve(ctx context.Context, status, by string) error {
	return s.update(ctx, "action.resolved", `status = $2, resolved_by = $3`, status, by)
}

// update applies constant assignments, whose arguments begin at $2, and emits the result.
func (s *step) update(ctx context.Context, eventType, assignments string, args ...any) error {
	_, err := s.tx.Exec(ctx, `UPDATE example_actions SET `+assignments+` WHERE id = $1`, append([]any{s.id}, args...)...)
	if err != nil {
		return err
	}
	if err := s.load(ctx); err != nil {
		return err
	}
	return s.emit(ctx, eventType)
}

func (s *step) emit(ctx context.Context, eventType string) error {
	data, err := json.Marshal(s.state)
	if err != nil {
		return err
	}
	_, err = outbox.Emit(ctx, s.tx, outbox.Event{
		Tenant: s.tenant, Type: eventType, ResourceID: s.id, Data: data, CallbackURL: s.callbackURL,
	})
	return err
}
