package relay_test

import (
	"testing"

	"github.com/jackc/pgx/v5"
)

func TestSavepointsLeaveNoGap(t *testing.T) {
	t.Parallel()
	b := newBed(t)
	b.start()
	tx, err := b.pool.Begin(t.Context())
	must(t, err)
	// Postgres tracks a transaction's subtransactions another way past 64.
	for i := range 150 {
		savepoint, err := tx.Begin(t.Context())
		must(t, err)
		b.emit(savepoint, "a", 1)
		if i%3 == 0 {
			must(t, savepoint.Rollback(t.Context()))
		} else {
			must(t, savepoint.Commit(t.Context()))
		}
	}
	b.emit(b.pool, "b", 1)
	b.awaitPending(b.pool, 0)
	must(t, tx.Commit(t.Context()))
	b.awaitPending(b.pool, 0)
	b.wantTopic(map[string]int64{"a": 100, "b": 1})
}

func TestPreparedTransactionsCountOnceCommitted(t *testing.T) {
	t.Parallel()
	b := newBed(t)
	b.start()
	for _, name := range []string{"kept", "undone"} {
		b.exec(`BEGIN; SELECT fanlane.emit('acme', 'a.b', '` + name + `', '1'); PREPARE TRANSACTION '` + name + `'`)
	}
	b.emit(b.pool, "other", 1)
	b.awaitPending(b.pool, 0)
	b.wantTopic(map[string]int64{"other": 1})

	b.exec(`COMMIT PREPARED 'kept'`)
	b.exec(`ROLLBACK PREPARED 'undone'`)
	b.emit(b.pool, "kept", 1)
	b.emit(b.pool, "undone", 1)
	b.awaitPending(b.pool, 0)
	b.wantTopic(map[string]int64{"other": 1, "kept": 2, "undone": 1})
}

// The relay reads what every emitter writes. Were it serializable too, it could
// be the third party that makes Postgres abort one of them.
func TestRelayTakesNoPartInSerializableConflicts(t *testing.T) {
	t.Parallel()
	b := newBed(t)
	b.cfg.Database.URL += "&default_transaction_isolation=serializable"
	b.exec(`CREATE TABLE prices AS SELECT 1 AS price`)
	b.start()
	serializable := pgx.TxOptions{IsoLevel: pgx.Serializable}

	emitter, err := b.pool.BeginTx(t.Context(), serializable)
	must(t, err)
	_, err = emitter.Exec(t.Context(), `SELECT price FROM prices`)
	must(t, err)
	must(t, pgx.BeginTxFunc(t.Context(), b.pool, serializable, func(tx pgx.Tx) error {
		b.emit(tx, "b", 1)
		_, err := tx.Exec(t.Context(), `UPDATE prices SET price = 2`)
		return err
	}))
	b.awaitPending(b.pool, 0)

	b.emit(emitter, "a", 1)
	must(t, emitter.Commit(t.Context()))
	b.awaitPending(b.pool, 0)
	b.wantTopic(map[string]int64{"a": 1, "b": 1})
}
