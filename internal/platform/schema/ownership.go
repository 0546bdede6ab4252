package schema

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/platform/postgres"
)

// Stray is a table, view or function that belongs to another role than the rest of
// the schema. Postgres gives whatever a login creates to that login, and not to the
// owner of which it is a member. Its names are quoted for SQL.
type Stray struct {
	Kind, Name    string
	Holder, Owner string
	// Day is set for a day's partition, and Parent too while that is attached.
	Day    bool
	Parent string
	// Mine is set if the current role is the holder. ActsAsHolder and ActsAsOwner
	// say whose rights it has.
	Mine, ActsAsHolder, ActsAsOwner bool
	// OwnerLocked is set if the owner can neither dump nor change it.
	OwnerLocked bool
}

// The schema's owner is that of the log, or that of the outbox where there is no log.
const straysQuery = `
WITH objects AS (
    SELECT 'TABLE' AS kind, c.relname, format('fanlane.%I', c.relname) AS name, c.relowner AS holder, c.oid
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE n.nspname = 'fanlane' AND c.relkind IN ('r', 'p', 'v')
    UNION ALL
    SELECT 'FUNCTION', '', format('fanlane.%I(%s)', p.proname, oidvectortypes(p.proargtypes)), p.proowner, NULL
    FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace WHERE n.nspname = 'fanlane' AND p.prokind = 'f'
)
SELECT o.kind, o.name, o.holder::regrole::text, main.owner::regrole::text, o.relname ~ '_[0-9]{8}$',
    coalesce((SELECT p.name FROM pg_inherits i JOIN objects p ON p.oid = i.inhparent WHERE i.inhrelid = o.oid), ''),
    pg_get_userbyid(o.holder) = current_user, pg_has_role(o.holder, 'USAGE'), pg_has_role(main.owner, 'USAGE'),
    NOT pg_has_role(main.owner, o.holder, 'USAGE')
FROM objects o, (SELECT holder FROM objects WHERE relname IN ('event_log', 'outbox') ORDER BY relname LIMIT 1) AS main (owner)
WHERE o.holder <> main.owner ORDER BY o.name`

// Strays lists what does not belong to the schema's owner.
func Strays(ctx context.Context, pool *pgxpool.Pool) ([]Stray, error) {
	rows, _ := pool.Query(ctx, straysQuery) // the rows carry the error
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Stray])
}

// HandOver is the statement that gives it to the owner. It takes the rights of both roles.
func (s Stray) HandOver() string {
	return fmt.Sprintf("ALTER %s %s OWNER TO %s", s.Kind, s.Name, s.Owner)
}

// restoreOwner gives the owner what this login has created, and the day partitions that any login has.
func restoreOwner(ctx context.Context, pool *pgxpool.Pool) error {
	strays, err := Strays(ctx, pool)
	if err != nil {
		return fmt.Errorf("read the owners of the tables: %w", err)
	}
	var created []string
	for _, s := range strays {
		switch {
		case !s.ActsAsOwner:
		case s.Day && s.ActsAsHolder:
			err = alter(ctx, pool, statements(s.HandOver()))
		case s.Day && s.Parent != "":
			err = alter(ctx, pool, s.replaceWithCopy)
		case s.Mine:
			created = append(created, s.HandOver())
		}
		if err != nil {
			return fmt.Errorf("give %s, which belongs to %s, to %s: %w", s.Name, s.Holder, s.Owner, err)
		}
	}
	// These move together, because a function may run with its owner's rights on the others.
	if len(created) > 0 {
		if err := alter(ctx, pool, statements(created...)); err != nil {
			return fmt.Errorf("give what this login has created to %s: %w", strays[0].Owner, err)
		}
	}
	return nil
}

type change func(context.Context, pgx.Tx) error

// alter makes a change in one transaction, which gives way to running services as a migration does.
func alter(ctx context.Context, pool *pgxpool.Pool, apply change) error {
	return untilLocked(ctx, func() error {
		return postgres.InTxWithTimeout(ctx, pool, postgres.ScanTimeout, func(ctx context.Context, tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, `SET LOCAL lock_timeout = '300ms'`); err != nil {
				return err
			}
			return apply(ctx, tx)
		})
	})
}

// replaceWithCopy serves where the holder's login is not to be had. The owner cannot
// take the partition over, but may read it through its parent, and drop it.
func (s Stray) replaceWithCopy(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(ctx, "LOCK "+s.Parent); err != nil {
		return err
	}
	var name, bounds, rows, identity string
	err := tx.QueryRow(ctx, `SELECT quote_ident(c.relname), pg_get_expr(c.relpartbound, c.oid), pg_get_partition_constraintdef(c.oid),
		CASE p.relreplident WHEN 'f' THEN 'FULL' ELSE 'DEFAULT' END
		FROM pg_class c, pg_class p WHERE c.oid = to_regclass($1) AND c.relispartition AND p.oid = to_regclass($2)`,
		s.Name, s.Parent).Scan(&name, &bounds, &rows, &identity)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil // retention has detached it meanwhile
	}
	if err != nil {
		return err
	}
	return statements(
		"CREATE TABLE fanlane.day_copy (LIKE "+s.Parent+" INCLUDING DEFAULTS INCLUDING CONSTRAINTS INCLUDING COMPRESSION INCLUDING STORAGE)",
		"INSERT INTO fanlane.day_copy SELECT * FROM "+s.Parent+" WHERE "+rows,
		"DROP TABLE "+s.Name,
		"ALTER TABLE fanlane.day_copy RENAME TO "+name,
		s.HandOver()+", REPLICA IDENTITY "+identity,
		"ALTER TABLE "+s.Parent+" ATTACH PARTITION "+s.Name+" "+bounds,
	)(ctx, tx)
}

func statements(texts ...string) change {
	return func(ctx context.Context, tx pgx.Tx) error {
		_, err := tx.Exec(ctx, strings.Join(texts, ";"))
		return err
	}
}
