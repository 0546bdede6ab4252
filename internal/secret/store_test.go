package secret

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

const oldKey, newKey = "the first master key", "the second master key"

type database struct {
	*testing.T
	pool *pgxpool.Pool
}

func newDatabase(t *testing.T) database {
	_, pool := testbed.Postgres(t)
	return database{t, pool}
}

func (d database) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d database) open(cfg config.Secrets) *Store {
	d.Helper()
	s, err := Open(d.Context(), cfg, d.pool)
	d.must(err)
	return s
}

func (d database) sealing(master config.Secret, old ...config.Secret) *Store {
	return d.open(config.Secrets{Backend: "database", MasterKey: master, OldMasterKeys: old})
}

func (d database) put(s *Store, tenant, value string) (id string) {
	d.Helper()
	d.must(pgx.BeginFunc(d.Context(), d.pool, func(tx pgx.Tx) (err error) {
		id, err = s.Put(d.Context(), tx, tenant, []byte(value))
		return err
	}))
	return id
}

func (d database) release(s *Store, id string) {
	d.Helper()
	d.must(pgx.BeginFunc(d.Context(), d.pool, func(tx pgx.Tx) error { return s.Release(d.Context(), tx, id) }))
}

func (d database) exec(sql string, args ...any) int64 {
	d.Helper()
	tag, err := d.pool.Exec(d.Context(), sql, args...)
	d.must(err)
	return tag.RowsAffected()
}

func (d database) reads(s *Store, id, want string) {
	d.Helper()
	if got, err := s.Get(d.Context(), id); err != nil || string(got) != want {
		d.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func (d database) fails(s *Store, id, want string) {
	d.Helper()
	if got, err := s.Get(d.Context(), id); err == nil || !strings.Contains(err.Error(), want) {
		d.Errorf("got %q, %v; want an error with %q", got, err, want)
	}
}

func TestSealedValueOpensOnlyInItsRow(t *testing.T) {
	t.Parallel()
	d := newDatabase(t)
	s := d.sealing(oldKey)
	id, copied, moved := d.put(s, "acme", "top secret"), d.put(s, "acme", "x"), d.put(s, "acme", "y")
	if d.exec("SELECT FROM fanlane.secrets WHERE position('top secret' IN sealed) > 0") != 0 {
		t.Error("the value is readable in its row")
	}
	d.exec("UPDATE fanlane.secrets SET sealed = (SELECT sealed FROM fanlane.secrets WHERE id = $1) WHERE id = $2", id, copied)
	d.exec("UPDATE fanlane.secrets SET tenant = 'other' WHERE id = $1", moved)
	d.reads(s, id, "top secret")
	d.fails(s, copied, "another row")
	d.fails(s, moved, "another row")
	d.fails(s, "sec_none", ErrNotFound.Error())
	d.fails(d.sealing(newKey), id, "secrets.old_master_keys")
}

func TestMasterKeyChangesStepByStep(t *testing.T) {
	t.Parallel()
	d := newDatabase(t)
	before, prepared, switched := d.sealing(oldKey), d.sealing(oldKey, newKey), d.sealing(newKey, oldKey)
	var ids []string
	for range batchSize + 1 {
		ids = append(ids, d.put(before, "acme", "value"))
	}
	readsAll := func(s *Store) {
		t.Helper()
		for _, id := range ids {
			d.reads(s, id, "value")
		}
	}
	d.must(prepared.Maintain(t.Context()))
	readsAll(before)

	var rollout sync.WaitGroup
	for _, s := range []*Store{prepared, switched} {
		rollout.Go(func() {
			if err := errors.Join(s.Maintain(t.Context()), s.Maintain(t.Context())); err != nil {
				t.Error(err)
			}
		})
		rollout.Go(func() { readsAll(s) })
	}
	rollout.Wait()
	ids = append(ids, d.put(prepared, "acme", "value"))

	tooEarly := d.sealing(newKey)
	if err := tooEarly.Maintain(t.Context()); err == nil || tooEarly.stale.Load() == 0 {
		t.Errorf("without the old key: %v, with %d left", err, tooEarly.stale.Load())
	}

	core, logs := observer.New(zap.InfoLevel)
	go switched.Run(t.Context(), zap.New(core))
	testbed.Eventually(t, "the end of resealing", func() bool { return logs.FilterMessageSnippet("every secret").Len() == 1 })
	readsAll(d.sealing(newKey))
}

func TestReleasedValueIsKeptForAWhile(t *testing.T) {
	t.Parallel()
	d := newDatabase(t)
	s := d.sealing(oldKey)
	released, current := d.put(s, "acme", "released"), d.put(s, "acme", "current")
	d.release(s, released)

	d.must(s.Maintain(t.Context()))
	d.reads(s, released, "released")

	d.exec("UPDATE fanlane.secrets SET released_at = released_at - interval '11 minutes'")
	d.must(s.Maintain(t.Context()))
	d.fails(s, released, ErrNotFound.Error())
	d.reads(s, current, "current")
}

func TestEraseTenant(t *testing.T) {
	t.Parallel()
	d := newDatabase(t)
	s := d.sealing(oldKey)
	erased, kept := d.put(s, "acme", "erased"), d.put(s, "other", "kept")
	d.reads(s, erased, "erased")
	d.must(s.EraseTenant(t.Context(), "acme"))
	d.fails(s, erased, ErrNotFound.Error())
	d.reads(s, kept, "kept")

	d.exec("INSERT INTO fanlane.secrets (id, tenant) VALUES ('sec_vault', 'other')")
	if err := s.EraseTenant(t.Context(), "other"); !errors.Is(err, errNoVault) {
		t.Errorf("erasing a value that is out of reach: %v", err)
	}
}

func TestFailedReadsAreCachedUntilTheOutageEnds(t *testing.T) {
	t.Parallel()
	var (
		calls atomic.Int64
		up    atomic.Bool
	)
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		if !up.Load() {
			http.Error(w, `{"errors":["Vault is sealed"]}`, http.StatusServiceUnavailable)
			return
		}
		_, _ = w.Write([]byte(`{"data":{"data":{"value":"aGk="}}}`))
	}))
	defer mock.Close()
	d := newDatabase(t)
	s := d.open(config.Secrets{Backend: "vault", Vault: config.Vault{Address: mock.URL, Token: "token"}})
	d.exec("INSERT INTO fanlane.secrets (id, tenant) VALUES ('sec_1', 'acme')")

	var readers sync.WaitGroup
	for range 50 {
		readers.Go(func() {
			for range 20 {
				d.fails(s, "sec_1", "Vault is sealed")
			}
		})
	}
	readers.Wait()
	if calls.Load() > 10 {
		t.Errorf("1000 reads made %d calls", calls.Load())
	}
	up.Store(true)
	testbed.Eventually(t, "a read", func() bool {
		_, err := s.Get(t.Context(), "sec_1")
		return err == nil
	})
	up.Store(false)
	d.reads(s, "sec_1", "hi")
}

func TestOpenNamesTheBadSetting(t *testing.T) {
	t.Parallel()
	for want, cfg := range map[string]config.Secrets{
		"secrets.backend":         {Backend: "file"},
		"secrets.master_key":      {MasterKey: "fifteen bytes.."},
		"secrets.old_master_keys": {MasterKey: oldKey, OldMasterKeys: []config.Secret{"short"}},
		"secrets.vault.address":   {Backend: "vault", Vault: config.Vault{Address: "vault:8200", Token: "t"}},
	} {
		if _, err := Open(t.Context(), cfg, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s named", err, want)
		}
	}
}

func TestAValueThatAnotherProcessRemovedIsForgotten(t *testing.T) {
	t.Parallel()
	d := newDatabase(t)
	api, dispatcher := d.sealing(oldKey), d.sealing(oldKey)
	erased, unread, kept := d.put(api, "gone", "a"), d.put(api, "gone", "b"), d.put(api, "acme", "c")
	d.reads(dispatcher, erased, "a")
	d.reads(dispatcher, kept, "c")
	d.must(api.EraseTenant(t.Context(), "gone"))

	removed, err := dispatcher.ForgetRemoved(t.Context(), []string{unread, kept})
	d.must(err)
	if len(removed) != 2 || !removed[erased] || !removed[unread] {
		t.Errorf("removed: %v", removed)
	}
	if _, err := dispatcher.Get(t.Context(), erased); !errors.Is(err, ErrNotFound) {
		t.Errorf("reading an erased value gave %v", err)
	}
	d.exec(`UPDATE fanlane.secrets SET sealed = 'damaged'`)
	d.reads(dispatcher, kept, "c")
}
