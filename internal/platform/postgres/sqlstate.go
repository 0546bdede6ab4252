package postgres

import (
	"errors"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
)

// The SQLSTATE codes of a statement that gave up waiting.
const (
	LockNotAvailable = "55P03"
	DeadlockDetected = "40P01"
	QueryCanceled    = "57014"
)

// HasCode reports whether err is an answer from Postgres with one of these SQLSTATE codes.
func HasCode(err error, codes ...string) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && slices.Contains(codes, refusal.Code)
}
