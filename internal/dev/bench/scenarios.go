package bench

import "context"

type scenario struct {
	name string
	run  func(*run, context.Context) ([]Result, error)
	// oneTurn is for a scenario that takes long to set up. Each build runs it once, with
	// all of its rounds. Any other is run anew for each round, by the builds in turn.
	oneTurn bool
	// onlyByName leaves it out of a run that does not ask for it.
	onlyByName bool
	// figures are those in which two builds are compared.
	figures []figure
	// instead is what the other build runs if it lacks the scenario's feature.
	instead *substitute
}

// substitute is a scenario with one result, which stands in for one case of another.
type substitute struct {
	name, forCase string
	run           func(*run, context.Context) ([]Result, error)
	target        float64 // the least ratio of the two rates
}

func drainScenario() scenario {
	return scenario{name: "drain", run: (*run).drain, figures: []figure{rate.atLeast(1.3), processorEach, logBytes.atMost(0.5), walBytes}}
}

func scenarios() []scenario {
	throughput, delays := []figure{rate, processorEach}, []figure{p50, p99}
	return []scenario{
		drainScenario(),
		{name: "fanout", run: (*run).fanout, figures: []figure{rate.atLeast(1.25), processorEach, logBytes.atMost(0.5), walBytes}},
		{name: "ingest", run: (*run).ingest, figures: []figure{rate.atLeast(1.5), accepted, processorEach}},
		{
			name: "batch", run: (*run).batch, figures: []figure{rate, accepted, processorEach},
			instead: &substitute{name: "ingest", run: (*run).ingest, target: 3},
		},
		{name: "emit", run: (*run).emit, figures: []figure{anyRate}},
		{name: "latency", run: (*run).latency, figures: []figure{
			p50.atMost(0.55, fromIngest, fromCommit), p99.atMost(0.55, fromIngest, fromCommit),
			stackCores.atMost(0.5, fromIngest, fromCommit), cores.atMost(0.5, fromIngest, fromCommit),
			statements.atMost(0.5, fromCommit), queries.atMost(0.5, fromCommit),
		}},
		{name: "failures", run: (*run).failures, figures: []figure{rate, processorEach, walBytes}},
		{name: "quiet", run: (*run).quiet, figures: []figure{p50, p99, handshakes, stackCores, cores}},
		{name: "isolation", run: (*run).isolation, oneTurn: true, figures: delays},
		{name: "recovery", run: (*run).recovery, figures: throughput},
		{name: "backlog", run: (*run).backlog, oneTurn: true, figures: []figure{peakMemory}},
		{name: "endpoints", run: (*run).endpoints, oneTurn: true, figures: []figure{rate, processorEach, peakMemory}},
		{name: "slow", run: (*run).slow, figures: throughput},
		{
			name: "arrays", run: (*run).arrays, figures: throughput,
			instead: &substitute{name: "drain", forCase: "drain", run: (*run).drain, target: 2},
		},
		{name: "expressions", run: (*run).expressions, figures: throughput},
		{name: "snapshot", run: (*run).snapshot, oneTurn: true, figures: throughput},
		{name: "largelog", run: (*run).largeLog, oneTurn: true, figures: []figure{rate, processorEach, walBytes}},
		{name: "growth", run: (*run).growth, oneTurn: true, onlyByName: true, figures: []figure{anyRate, ownRatio}},
		{name: "dispatchers", run: (*run).dispatchers, oneTurn: true, onlyByName: true, figures: []figure{ownRatio}},
		{name: "soak", run: (*run).soak, oneTurn: true, onlyByName: true, figures: []figure{ownRatio}},
	}
}

// Scenarios lists the names that Options takes.
func Scenarios() (names []string) {
	for _, s := range scenarios() {
		names = append(names, s.name)
	}
	return names
}
