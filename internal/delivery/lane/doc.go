// Package lane is the dispatcher's rules as a state machine, with no I/O, clock
// or goroutine of its own.
//
// A lane is the queue of one resource for one destination. It runs from memory
// while it moves, and parks in the backlog when it has to wait. The caller
// drives five loops, and calls one method of the Engine at a time:
//
//	Room, Admit                              records come in (admit.go)
//	Next, Finish                             attempts go out (schedule.go, finish.go)
//	BeginCheckpoint, NextPart, PartWritten   changes are written (checkpoint.go, part.go)
//	Tick, PlanLoads, Loaded                  parked lanes come back (plan.go, load.go)
//	Announce, Heard                          dispatchers divide endpoints' limits (announce.go, limits.go)
//
// ordering.go has the three orderings, and early.go the attempts that come before their time.
//
// The caller must keep PartWritten and Loaded from coming between a backlog lookup
// and the Admit that uses it. Otherwise the engine could forget a lane that has
// just parked, and new events would overtake it.
//
// Memory is three pools: waiting deliveries (queue.go), requests in flight
// (flight.go, cutoff.go) and changes that are not yet written. The first two, and the
// processor (processor.go), are shared fairly between tenants, and then between
// a tenant's destinations.
package lane
