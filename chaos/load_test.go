//go:build chaos

package chaos

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/fanlane/fanlane/internal/dev/checker"
	"github.com/fanlane/fanlane/internal/testkit/rig"
	"github.com/fanlane/fanlane/pkg/outbox"
)

const (
	writers     = 2 // for each tenant
	emitTimeout = 5 * time.Second
	// maxPending bounds the deliveries that wait, and so the time that a slow machine
	// needs to catch up.
	maxPending = 50_000
)

var errRolledBack = errors.New("rolled back on purpose")

// tenant is a customer, and the traffic that it gets.
type tenant struct {
	id         string
	overHTTP   bool
	rate       int // events a second
	batch      int // events a transaction
	resources  int
	behaviours []behaviour
	inArrays   []behaviour // of further endpoints, which take arrays
	pulls      bool        // it has a pull endpoint too
	filters    bool        // and a slow one that gets only what passes evenFilter

	endpoints []string
	filtered  string // not among them
	queue     *rig.Queue
}

// load is the application that emits the events.
type load struct {
	db             *pgxpool.Pool
	ingest         sync.RWMutex // held for reading by each request, and for writing by a failover
	serial         atomic.Int64
	expected       atomic.Int64 // deliveries of the events that surely committed
	unknownCommits atomic.Int64
}

// registerTenants registers tenants whose traffic comes to about 1,700 deliveries a second.
func (env *testEnv) registerTenants() {
	env.tenants = []*tenant{
		{id: "shop", rate: 160, batch: 8, resources: 200, behaviours: append(slices.Repeat([]behaviour{healthy}, 9), flaky)},
		{id: "bank", rate: 20, batch: 2, resources: 100, behaviours: []behaviour{healthy, slow, flaky, failing}, inArrays: []behaviour{slow, flaky, failing}, pulls: true, filters: true},
		{id: "forum", overHTTP: true, rate: 10, batch: 1, resources: 30, behaviours: []behaviour{healthy, flaky, failing}},
	}
	env.receivers.lanes, env.receivers.late = map[lane][]time.Time{}, map[delivery][]arrival{}
	api := env.rig.Start("api")
	defer api.Stop()
	env.rig.Admin.Put("/v1/retry-policies/brisk", rig.Fields{
		"delays": []string{"50ms", "200ms", "800ms"}, "jitter": []float64{0.8, 1.2}, "timeout": "30s", "retry_on": "any",
	})
	for _, tn := range env.tenants {
		owner := env.rig.Tenant(tn.id, rig.Fields{"retry_policy": "brisk"})
		for _, behave := range tn.behaviours {
			tn.endpoints = append(tn.endpoints, env.register(owner, behave, nil, ""))
		}
		for _, behave := range tn.inArrays {
			tn.endpoints = append(tn.endpoints, env.register(owner, behave, rig.Fields{"max_events": 20}, ""))
		}
		if tn.filters {
			tn.filtered = env.register(owner, slow, nil, evenFilter)
		}
		if tn.pulls {
			tn.queue = owner.Queue(nil)
			tn.endpoints = append(tn.endpoints, tn.queue.ID)
		}
	}

	// The timeout frees the resources of a transaction that was left half-open.
	var err error
	env.load.db, err = pgxpool.New(env.t.Context(),
		viaProxy(env.postgres[0], appServer, env.appURL)+"&pool_max_conns=16&connect_timeout=5&idle_in_transaction_session_timeout=5s")
	rig.Must(env.t, err)
	env.t.Cleanup(env.load.db.Close)
}

// underLoad emits for as long as work runs.
func (env *testEnv) underLoad(ctx context.Context, work func(context.Context) error) error {
	var over atomic.Bool
	group, ctx := errgroup.WithContext(ctx)
	for _, tn := range env.tenants {
		emit, every := env.emitInTransaction, time.Second*time.Duration(writers*tn.batch)/time.Duration(tn.rate)
		if tn.overHTTP {
			emit = env.emitOverHTTP
		}
		for writer := range writers {
			group.Go(func() error {
				// A writer that was held up catches up, at no more than twice its pace.
				for due := time.Now(); !over.Load(); due = due.Add(every) {
					err := sleep(ctx, max(time.Until(due), every/2))
					if err == nil && env.load.expected.Load()-env.receivers.begun.Load() < maxPending {
						err = emit(ctx, tn, writer)
					}
					if err != nil {
						return err
					}
				}
				return nil
			})
		}
	}
	group.Go(func() error {
		defer over.Store(true)
		return work(ctx)
	})
	return group.Wait()
}

// emitInTransaction emits in the application's database. Writers contend for the same
// resources, and now and then roll back.
func (env *testEnv) emitInTransaction(ctx context.Context, tn *tenant, _ int) error {
	ctx, cancel := context.WithTimeout(ctx, emitTimeout)
	defer cancel()
	events := make([]outbox.Event, tn.batch)
	for i := range events {
		events[i] = outbox.Event{Tenant: tn.id, Type: rig.DefaultType, ResourceID: fmt.Sprint("r", rand.IntN(tn.resources)), Data: env.data()}
	}
	var ids []string
	var order int64
	err := pgx.BeginFunc(ctx, env.load.db, func(tx pgx.Tx) error {
		emitted, err := outbox.EmitBatch(ctx, tx, events)
		if err != nil {
			return err
		}
		if rand.IntN(50) == 0 {
			return errRolledBack
		}
		// The resources are locked until the commit, so this is commit order.
		ids, order = emitted, env.load.serial.Add(int64(len(events)))-int64(len(events))
		return nil
	})
	for i, id := range ids {
		env.committed(tn, checker.Event{ID: id, Resource: events[i].ResourceID, Order: order + int64(i), Data: events[i].Data, CommitUnknown: err != nil})
	}
	return nil
}

// emitOverHTTP emits over HTTP, and repeats a request under its idempotency key until it
// is answered. Each writer has resources of its own, and so knows their order.
func (env *testEnv) emitOverHTTP(ctx context.Context, tn *tenant, writer int) error {
	env.load.ingest.RLock()
	defer env.load.ingest.RUnlock()
	e := checker.Event{Resource: fmt.Sprint("r", writer, "-", rand.IntN(tn.resources/writers)), Order: env.load.serial.Add(1), Data: env.data()}
	body := fmt.Sprintf(`{"tenant":%q,"type":%q,"resource_id":%q,"idempotency_key":"%d","data":%s}`, tn.id, rig.DefaultType, e.Resource, e.Order, e.Data)
	header := http.Header{"Authorization": {"Bearer " + env.rig.Admin.Token}, "Content-Type": {"application/json"}}
	return await(ctx, "the API to take an event", func() bool {
		ctx, cancel := context.WithTimeout(ctx, emitTimeout)
		defer cancel()
		status, reply, err := rig.Fetch(ctx, http.MethodPost, "http://"+env.apiAddress+"/v1/events", header, body)
		if err != nil || status == http.StatusServiceUnavailable {
			return false
		}
		if status != http.StatusAccepted {
			env.t.Errorf("POST /v1/events: %d %s", status, reply)
			return false
		}
		e.ID = gjson.Get(reply, "id").Str
		env.committed(tn, e)
		return true
	})
}

// data returns a unique payload whose bytes would change if it were re-encoded.
func (env *testEnv) data() []byte {
	size := rand.IntN(300)
	if rand.IntN(500) == 0 {
		size += 64 << 10
	}
	return fmt.Appendf(nil, `{"z": %d.10,  "a":"<é>\u0000%s"}`, env.load.serial.Add(1), strings.Repeat("x", size))
}

// evenFilter passes half of the events. On the large ones it is too costly for routing, so their attempts decide.
const evenFilter = `size(data.a) % 2 == 0`

func passesEvenFilter(data []byte) bool {
	return utf8.RuneCountInString(gjson.GetBytes(data, "a").Str)%2 == 0
}

func (env *testEnv) committed(tn *tenant, e checker.Event) {
	e.Resource, e.Destinations = tn.id+"/"+e.Resource, tn.endpoints
	if tn.filters && passesEvenFilter(e.Data) {
		e.Destinations = append(slices.Clip(e.Destinations), tn.filtered)
	}
	env.rig.Ledger.Committed(e)
	if e.CommitUnknown {
		env.load.unknownCommits.Add(1)
	} else {
		env.load.expected.Add(int64(len(e.Destinations)))
	}
}
