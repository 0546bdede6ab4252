package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"
)

const (
	// DefaultRounds is how often a figure is measured.
	DefaultRounds = 3
	roundTime     = 4 * time.Second
)

// errUnsupported means that a build lacks a feature which a scenario uses.
var errUnsupported = errors.New("the build lacks the feature")

// session is what every scenario and both builds share.
type session struct {
	Options
	servers   *servers
	receiver  *receiver
	builds    []*build          // this one, and the other if there is one
	baselines map[int]*Baseline // by the number of endpoints
	measured  map[string]measurement
	profiled  int // spans so far
}

// measurement is what each build got in a scenario.
type measurement struct {
	this, other turns
	substituted bool // other has the results of the scenario's substitute
}

// turns has the results of each turn of one build. Every turn has the same cases.
type turns [][]Result

// run is one build's turn at a scenario. Nothing of it outlasts the turn, neither a
// process nor a database or a topic, so the build that waits cannot disturb the other.
type run struct {
	*session
	build    *build
	scenario string
	rounds   int // within this turn
}

func startSession(ctx context.Context, opts Options) (*session, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	s := &session{Options: opts, builds: []*build{{thisBuild, self}}, baselines: map[int]*Baseline{}, measured: map[string]measurement{}}
	if opts.Against != "" {
		s.builds = append(s.builds, &build{otherBuild, opts.Against})
	}
	if s.receiver, err = newReceiver(opts.TLS); err != nil {
		return nil, err
	}
	s.servers, err = startServers(ctx, opts)
	return s, err
}

func (s *session) close() {
	s.receiver.close()
	s.servers.close()
}

// measure runs a scenario only once in a session, as others may be compared with it.
func (s *session) measure(ctx context.Context, sc scenario) (measurement, error) {
	m, done := s.measured[sc.name]
	if done {
		return m, nil
	}
	count, rounds := s.Rounds, 1
	if sc.oneTurn {
		count, rounds = 1, s.Rounds
	}
	order := slices.Clone(s.builds)
	for turn := range count {
		for _, b := range order {
			r := &run{session: s, build: b, scenario: sc.name, rounds: rounds}
			r.progress("turn %d of %d", turn+1, count)
			if err := r.takeTurn(ctx, sc, &m); err != nil {
				return m, fmt.Errorf("%s: %w", r.label(), err)
			}
		}
		// Neither build always goes first, or a machine that drifts would favour one.
		slices.Reverse(order)
	}
	s.measured[sc.name] = m
	return m, nil
}

func (r *run) takeTurn(ctx context.Context, sc scenario, m *measurement) error {
	if r.build.name == thisBuild {
		return m.this.add(ctx, r, sc.run)
	}
	if !m.substituted {
		if err := m.other.add(ctx, r, sc.run); !errors.Is(err, errUnsupported) {
			return err
		}
	}
	if sc.instead == nil {
		r.progress("%v", errUnsupported)
		return nil
	}
	r.progress("%v, so it runs %s", errUnsupported, sc.instead.name)
	r.scenario, m.substituted = sc.instead.name, true
	return m.other.add(ctx, r, sc.instead.run)
}

func (t *turns) add(ctx context.Context, r *run, scenario func(*run, context.Context) ([]Result, error)) error {
	results, err := scenario(r, ctx)
	if err != nil {
		return err
	}
	for i := range results {
		results[i].Scenario = r.scenario
	}
	*t = append(*t, results)
	return nil
}

// of returns a case's result in each turn.
func (t turns) of(name string) (results []Result) {
	for _, result := range slices.Concat(t...) {
		if result.Case == name {
			results = append(results, result)
		}
	}
	return results
}

// middles returns the median turn of each case.
func (t turns) middles() (results []Result) {
	if len(t) == 0 {
		return nil
	}
	for _, first := range t[0] {
		results = append(results, middle(t.of(first.Case), byRatio))
	}
	return results
}

func (r *run) label() string {
	if r.Against == "" {
		return r.scenario
	}
	return r.scenario + ", " + r.build.name + " build"
}

func (r *run) progress(format string, args ...any) {
	r.Progress(r.label() + ": " + fmt.Sprintf(format, args...))
}

// median runs the turn's rounds, and returns the middle one by key.
func (r *run) median(key func(Result) float64, round func() (Result, error)) (Result, error) {
	results := make([]Result, r.rounds)
	for i := range results {
		if r.rounds > 1 {
			r.progress("round %d of %d", i+1, r.rounds)
		}
		var err error
		if results[i], err = round(); err != nil {
			return Result{}, err
		}
	}
	return middle(results, key), nil
}
