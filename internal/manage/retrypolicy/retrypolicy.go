// Package retrypolicy manages the retry policies that operators define.
package retrypolicy

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/delivery/retry"
	"github.com/fanlane/fanlane/internal/delivery/routing"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

const (
	maxDelays      = 100
	maxJitter      = 10
	defaultTimeout = request.Duration(30 * time.Second)
	maxTimeout     = request.Duration(5 * time.Minute)
)

var validName = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)

// RetryRules is what an operator says about a policy.
type RetryRules struct {
	Delays         []request.Duration `json:"delays" nullable:"false" doc:"The wait before each retry. Empty means a single attempt."`
	Jitter         []float64          `json:"jitter,omitempty" doc:"The least and greatest factor on a delay. Default [1, 1]."`
	Timeout        *request.Duration  `json:"timeout,omitempty" doc:"The deadline of one attempt. Default 30s."`
	RetryOn        retry.On           `json:"retry_on,omitempty" enum:"any,transient" doc:"Default any."`
	DisableOn410   bool               `json:"disable_on_410" required:"false"`
	RetryAfter     bool               `json:"retry_after" required:"false" doc:"Whether Retry-After can lengthen a delay."`
	Breaker        bool               `json:"breaker" required:"false" doc:"Whether lasting failure disables an endpoint."`
	WakeOnRecovery bool               `json:"wake_on_recovery" required:"false" doc:"Whether waiting lanes are tried early when a failing endpoint accepts a request again."`
}

// RetryPolicy is a named set of rules.
type RetryPolicy struct {
	Name    string `json:"name"`
	BuiltIn bool   `json:"built_in"`
	RetryRules
}

// Named returns the policy that the rules make, as it is stored, or says what is wrong with it. It writes nothing.
func (r RetryRules) Named(name string) (RetryPolicy, error) {
	if isBuiltIn(name) {
		return RetryPolicy{}, request.Conflict("built_in_policy", "%s is built in and cannot be changed: choose another name", name)
	}
	if r.Jitter == nil {
		r.Jitter = []float64{1, 1}
	}
	r.Timeout = cmp.Or(r.Timeout, new(defaultTimeout))
	r.RetryOn = cmp.Or(r.RetryOn, retry.Any)
	if err := r.check(name); err != nil {
		return RetryPolicy{}, err
	}
	r.Timeout, r.Delays = new(r.Timeout.AsStored()), slices.Clone(r.Delays)
	for i, delay := range r.Delays {
		r.Delays[i] = delay.AsStored()
	}
	return RetryPolicy{Name: name, RetryRules: r}, nil
}

// Put creates or replaces a custom policy.
func Put(ctx context.Context, pool *pgxpool.Pool, name string, r RetryRules) (RetryPolicy, error) {
	policy, err := r.Named(name)
	if err != nil {
		return policy, err
	}
	return policy, pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) (err error) {
		if err := queries.New(tx).LockRetryPolicy(ctx, name); err != nil {
			return err
		}
		entry := audit.Entry{Action: audit.RetryPolicyUpdated, Target: name, New: policy.RetryRules}
		if entry.Old, err = storedRules(ctx, tx, name); err != nil {
			return err
		} else if entry.Old == nil {
			entry.Action = audit.RetryPolicyCreated
		}
		if err := policy.store(ctx, tx, name); err != nil {
			return err
		}
		return audit.Write(ctx, tx, entry)
	})
}

// storedRules is nil if no policy has the name.
func storedRules(ctx context.Context, tx pgx.Tx, name string) (any, error) {
	all, err := routing.Policies(ctx, tx)
	if i := slices.IndexFunc(all, func(p retry.Policy) bool { return p.Name == name }); i >= 0 {
		return describe(all[i]).RetryRules, nil
	}
	return nil, err
}

func (r RetryRules) store(ctx context.Context, tx pgx.Tx, name string) error {
	delays := make([]int64, len(r.Delays))
	for i, delay := range r.Delays {
		delays[i] = delay.Millis()
	}
	return queries.New(tx).PutRetryPolicy(ctx, queries.PutRetryPolicyParams{
		Name: name, DelaysMs: delays, JitterMin: r.Jitter[0], JitterMax: r.Jitter[1], TimeoutMs: r.Timeout.Millis(),
		RetryOn: string(r.RetryOn), DisableOn410: r.DisableOn410, RetryAfter: r.RetryAfter, Breaker: r.Breaker, WakeOnRecovery: r.WakeOnRecovery,
	})
}

func (r RetryRules) check(name string) error {
	const reason = "invalid_retry_policy"
	switch {
	case !validName.MatchString(name):
		return request.Invalid(reason, "a policy's name must match %s", validName)
	case len(r.Delays) > maxDelays:
		return request.Invalid(reason, "a policy has at most %d delays", maxDelays)
	case len(r.Jitter) != 2 || r.Jitter[0] <= 0 || r.Jitter[0] > r.Jitter[1] || r.Jitter[1] > maxJitter:
		return request.Invalid(reason, "jitter must be [least, greatest], above 0 and at most %d", maxJitter)
	case *r.Timeout <= 0 || *r.Timeout > maxTimeout:
		return request.Invalid(reason, "timeout must be above 0s and at most %s", maxTimeout)
	case r.RetryOn != retry.Any && r.RetryOn != retry.Transient:
		return request.Invalid(reason, "retry_on must be %s or %s", retry.Any, retry.Transient)
	}
	for _, delay := range r.Delays {
		if err := delay.Check("a delay"); err != nil {
			return err
		}
	}
	return nil
}

// List returns the built-in policies and then the custom ones, by name.
func List(ctx context.Context, pool *pgxpool.Pool, page request.Page) (request.List[RetryPolicy], error) {
	w, err := page.Window()
	if err != nil {
		return request.List[RetryPolicy]{}, err
	}
	all, err := routing.Policies(ctx, pool)
	order := func(p, q request.Position) int { return cmp.Or(cmp.Compare(q.Rank, p.Rank), cmp.Compare(p.ID, q.ID)) }
	all = slices.DeleteFunc(all, func(p retry.Policy) bool { return order(position(p), w.After) <= 0 })
	slices.SortFunc(all, func(p, q retry.Policy) int { return order(position(p), position(q)) })
	return request.NewList(w, all, func(p retry.Policy) (RetryPolicy, request.Position) { return describe(p), position(p) }), err
}

func position(p retry.Policy) request.Position {
	if isBuiltIn(p.Name) {
		return request.Position{Rank: 1, ID: p.Name}
	}
	return request.Position{ID: p.Name}
}

// CheckExists refuses the name of an unknown policy. An empty name selects the default. No
// policy is ever deleted, so the answer holds for a later transaction.
func CheckExists(ctx context.Context, pool *pgxpool.Pool, name string) error {
	all, err := routing.Policies(ctx, pool)
	if err == nil && name != "" && !slices.ContainsFunc(all, func(p retry.Policy) bool { return p.Name == name }) {
		return request.Invalid("unknown_retry_policy", "retry_policy names no policy")
	}
	return err
}

func isBuiltIn(name string) bool {
	return slices.ContainsFunc(retry.BuiltIn(), func(p retry.Policy) bool { return p.Name == name })
}

func describe(p retry.Policy) RetryPolicy {
	delays := make([]request.Duration, len(p.Delays))
	for i, delay := range p.Delays {
		delays[i] = request.Duration(delay)
	}
	return RetryPolicy{Name: p.Name, BuiltIn: isBuiltIn(p.Name), RetryRules: RetryRules{
		Delays: delays, Jitter: p.Jitter[:], Timeout: new(request.Duration(p.Timeout)), RetryOn: p.RetryOn,
		DisableOn410: p.DisableOn410, RetryAfter: p.RetryAfter, Breaker: p.Breaker, WakeOnRecovery: p.WakeOnRecovery,
	}}
}
