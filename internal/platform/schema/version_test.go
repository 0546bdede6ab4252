package schema_test

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"

	"github.com/fanlane/fanlane/internal/platform/schema"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

const newerFunction = `CREATE OR REPLACE FUNCTION fanlane.sweep_keys(max_rows int) RETURNS bigint LANGUAGE sql AS 'SELECT 99'`

func wantNewerFunction(t *testing.T, db database) {
	t.Helper()
	if value[int](t, db, `SELECT fanlane.sweep_keys(1)`) != 99 {
		t.Error("an older function was put back")
	}
}

func TestEachMigrationNamesItsOldestProgram(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	names, err := filepath.Glob("migrations/*.sql")
	must(t, err)
	for _, name := range names[6:] {
		version, err := goose.NumericComponent(name)
		must(t, err)
		if !value[bool](t, pool, `SELECT EXISTS (SELECT FROM fanlane.compatibility WHERE version = $1)`, version) {
			t.Errorf("%s lacks the line: INSERT INTO fanlane.compatibility (version, oldest_program) VALUES (%d, ...);", name, version)
		}
	}
}

func TestANewerSchemaDecidesWhetherThisProgramRuns(t *testing.T) {
	t.Parallel()
	own := schema.Version()
	for name, c := range map[string]struct {
		oldest []int64 // of each later migration; 0 says nothing
		runs   bool
	}{
		"allowed":                {[]int64{own}, true},
		"allowed twice":          {[]int64{6, own}, true},
		"not allowed":            {[]int64{own + 1}, false},
		"not allowed in between": {[]int64{own + 1, own}, false},
		"silent":                 {[]int64{own, 0}, false},
	} {
		t.Run(name, func(t *testing.T) {
			url, pool := testbed.Postgres(t)
			for _, oldest := range c.oldest {
				testbed.NextMigration(t, pool, oldest)
			}
			exec(t, pool, newerFunction)
			for _, err := range []error{schema.Check(t.Context(), pool), schema.Migrate(t.Context(), url)} {
				if c.runs {
					must(t, err)
				} else {
					wantMismatch(t, err, "upgrade Fanlane")
				}
			}
			wantNewerFunction(t, pool)
		})
	}
}

func TestAnOlderScriptLeavesANewerOutbox(t *testing.T) {
	t.Parallel()
	url, pool := testbed.EmptyPostgres(t)
	installOutbox(t, url)
	exec(t, pool, newerFunction+`; CREATE OR REPLACE FUNCTION fanlane.outbox_revision() RETURNS int RETURN 99`)
	emitter, emitterURL := newRole(t, pool, "emitter")
	must(t, schema.Install(t.Context(), url, schema.Options{OutboxOnly: true, EmitRoles: []string{emitter}}))
	must(t, schema.Migrate(t.Context(), url))
	wantNewerFunction(t, pool)
	exec(t, connect(t, emitterURL), withoutKey)

	exec(t, pool, `CREATE OR REPLACE FUNCTION fanlane.outbox_format() RETURNS int RETURN 99`)
	wantRefusal(t, schema.Migrate(t.Context(), url), "P0001", "newer")
	wantMismatch(t, schema.CheckOutbox(t.Context(), pool), "upgrade Fanlane")
	wantNewerFunction(t, pool)
}

// psql carries on after a statement fails, so a refusal protects only its own statement.
func TestTheOutboxScriptIsOneStatement(t *testing.T) {
	t.Parallel()
	_, pool := testbed.EmptyPostgres(t)
	_, err := begin(t, pool).Prepare(t.Context(), "script", schema.OutboxScript(schema.Options{}))
	must(t, err)
}

func TestAChangedOutboxHasANewRevision(t *testing.T) {
	t.Parallel()
	checksums := map[int]string{1: "bb567826b9d1e5c2", 2: "e69c97fe2ea10a87", 3: "526d0f993b9a110f"}
	_, pool := testbed.Postgres(t)
	text := strings.Split(schema.OutboxScript(schema.Options{}), "$outbox$")[1]
	sum := fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(strings.Fields(text), " "))))
	if revision := value[int](t, pool, `SELECT fanlane.outbox_revision()`); checksums[revision] != sum {
		t.Errorf("the outbox is not revision %d: raise own_revision in install_outbox.sql, and list it here with %s", revision, sum)
	}
}
