package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/schema"
	"github.com/fanlane/fanlane/internal/platform/wording"
	"github.com/fanlane/fanlane/internal/publish/outboxstore"
)

const (
	oldestPostgres = 15
	// outboxAgeWarning is far longer than an event stays in an outbox that a relay is draining.
	outboxAgeWarning = time.Minute
)

// database is Fanlane's own, or a source.
type database struct {
	pool    *pgxpool.Pool // nil if the URL is bad
	openErr error

	// examined is closed once the fields below are final.
	examined chan struct{}
	usable   bool // it answers, with the right schema and grants
	clock    *clockSkew

	// waitTimedOut is set if a check gave up waiting for examined.
	waitTimedOut atomic.Bool
}

func newDatabase(ctx context.Context, url config.Secret) *database {
	pool, err := postgres.OpenAny(ctx, string(url), 3)
	return &database{pool: pool, openErr: err, examined: make(chan struct{})}
}

// close does not wait: a half-open connection takes 15 s to close.
func (db *database) close() {
	if db.pool != nil {
		go db.pool.Close()
	}
}

func (db *database) name() string {
	if db.pool == nil {
		return "with a bad URL"
	}
	return outboxstore.New(db.pool).Name()
}

// awaitUsable waits for the database's own checks, and reports whether Fanlane's tables can be read.
func (db *database) awaitUsable(ctx context.Context) bool {
	// Wait only half the remaining time, so that the caller can still run checks that need no database.
	deadline, _ := ctx.Deadline()
	select {
	case <-db.examined:
		return db.usable
	case <-time.After(time.Until(deadline) / 2):
		db.waitTimedOut.Store(true)
		return false
	}
}

func (db *database) examineOwn(ctx context.Context, n reporter) {
	defer close(db.examined)
	role, ok := db.connect(ctx, n, "database.url")
	if !ok {
		return
	}
	if db.clock = db.readClock(ctx, n); db.clock != nil {
		compareWithProcess(n, *db.clock)
	}
	db.checkOwners(ctx, n, "fanlane migrate")
	db.checkPublications(ctx, n)
	db.usable = db.checkGrants(ctx, n, ownRights(role)) && db.checkOwnSchema(ctx, n)
	if db.usable {
		db.checkOutbox(ctx, n)
	}
}

func (db *database) examineSource(ctx context.Context, n reporter, own *database) {
	role, ok := db.connect(ctx, n, "relay.sources")
	if !ok {
		return
	}
	db.checkOwners(ctx, n, "fanlane migrate --outbox-only")
	db.checkPublications(ctx, n)
	if db.checkGrants(ctx, n, sourceRights(role)) && checkSchema(n, schema.CheckOutbox(ctx, db.pool), "The outbox suits this program.") {
		db.checkOutbox(ctx, n)
	}
	if clock := db.readClock(ctx, n); clock != nil && own.awaitUsable(ctx) && own.clock != nil {
		compareWithOwn(n, *clock, *own.clock)
	}
}

func (db *database) connect(ctx context.Context, n reporter, key string) (role string, ok bool) {
	server, err := queries.ServerSettingsRow{}, db.openErr
	if err == nil {
		server, err = queries.New(db.pool).ServerSettings(ctx)
	}
	switch major := server.Version / 10000; {
	case postgres.URLRefused(err):
		n.fail("connection", fmt.Sprintf("No connection to %s: %v.", db.name(), err), "Remove or correct that parameter in "+key+".")
		return "", false
	case err != nil:
		n.fail("connection", fmt.Sprintf("No connection to %s: %v.", db.name(), err),
			"Check the address, database, role and password in "+key+", and that Postgres is up and admits this machine.")
		return "", false
	case major < oldestPostgres:
		n.fail("connection", fmt.Sprintf("This is Postgres %d.", major), fmt.Sprintf("Upgrade to Postgres %d or later.", oldestPostgres))
		return "", false
	case server.Standby:
		n.fail("connection", db.name()+" leads to a standby, which is read-only. Services wait until it leads to the primary.",
			"Give "+key+" the address that follows the primary, or list every server in it: postgres://a,b/database.")
	case server.ReadOnly:
		n.fail("connection", "The database is read-only.", "Point "+key+" at the primary, and turn default_transaction_read_only off.")
	default:
		n.ok("connection", fmt.Sprintf("Postgres %d at %s, as %s.", major, db.name(), server.Role))
	}
	if !server.Fsync || !server.Synchronous {
		n.warn("durability", "A crash of Postgres can undo commits that Fanlane has acted on.", "Turn fsync and synchronous_commit on.")
	}
	return server.Role, true
}

func (db *database) checkOwnSchema(ctx context.Context, n reporter) bool {
	found, err := schema.Read(ctx, db.pool)
	if err == nil {
		err = schema.Check(ctx, db.pool)
	}
	return checkSchema(n, err, found.Describe())
}

func checkSchema(n reporter, err error, okMessage string) bool {
	if errors.Is(err, schema.ErrMismatch) {
		problem, remedy, _ := strings.Cut(strings.TrimPrefix(err.Error(), schema.ErrMismatch.Error()+": "), "; ")
		n.fail("schema", sentence(problem), sentence(remedy))
	} else if n.noError("schema", err) {
		n.ok("schema", okMessage)
	}
	return err == nil
}

func (db *database) checkOutbox(ctx context.Context, n reporter) {
	seconds, err := queries.New(db.pool).OutboxWait(ctx)
	if !n.noError("outbox", err) {
		return
	}
	if waited := time.Duration(seconds) * time.Second; waited > outboxAgeWarning {
		n.warn("outbox", fmt.Sprintf("An event has waited for %s.", waited), "Start a relay that drains this database, or read the log of the one that does.")
	} else {
		n.ok("outbox", "No event has waited long.")
	}
}

// examineRelays compares the sources in the settings with those that relays announce.
func examineRelays(ctx context.Context, n reporter, own *database, names []string) {
	if !own.awaitUsable(ctx) {
		return
	}
	relayed, err := queries.New(own.pool).RelayedSources(ctx)
	if !n.noError("sources", err) {
		return
	}
	without := func(all, some []string) string {
		return strings.Join(slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(some, name) }), ", ")
	}
	idle, unlisted := without(names, relayed), without(relayed, names)
	if idle != "" {
		n.warn("sources", "In the last three minutes, no relay has had "+idle+".", "Start a relay with these settings.")
	}
	if unlisted != "" {
		n.warn("sources", "Relays also drain "+unlisted+", which was not examined.", "Run doctor with the relays' database.url and relay.sources.")
	}
	if idle == "" && unlisted == "" {
		n.ok("sources", "Each outbox has had a relay in the last three minutes.")
	}
}

func sentence(text string) string {
	if text == "" {
		return ""
	}
	return wording.Capital(text) + "."
}
