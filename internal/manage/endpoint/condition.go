package endpoint

import (
	"strings"

	"github.com/fanlane/fanlane/internal/delivery/breaker"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
)

// Condition is an endpoint's state and health in one word.
type Condition string

// The conditions.
const (
	Disabled     Condition = "disabled"
	Paused       Condition = "paused"
	Suspended    Condition = "suspended"
	Enabling     Condition = "enabling"
	Failing      Condition = "failing"
	SomeFailures Condition = "some_failures"
	Untried      Condition = "untried"
	Healthy      Condition = "healthy"
)

// Condition summarises the endpoint's state and health.
func (e Endpoint) Condition() Condition {
	switch {
	case e.Status == endpointstore.Disabled:
		return Disabled
	case e.Status == endpointstore.Paused:
		return Paused
	case e.Suspended:
		return Suspended
	case e.HeldSince != nil:
		return Enabling
	case e.Health.Failing:
		return Failing
	case e.Health.FailureRatio >= 0.05:
		return SomeFailures
	case e.Health.RecentAttempts == 0:
		return Untried
	}
	return Healthy
}

// HealthOf is what the breaker's record of recent attempts says by itself.
func HealthOf(recent string) Health {
	return Health{
		RecentAttempts: len(recent),
		FailureRatio:   float64(strings.Count(recent, string(breaker.Failed))) / float64(max(len(recent), 1)),
		FailuresInARow: len(recent) - len(strings.TrimRight(recent, string(breaker.Failed))),
		Failing:        breaker.Failing(recent),
	}
}
