package lane

// tenant is what the engine knows of one while it has destinations in memory.
type tenant struct {
	name           string
	destinations   deterministicMap[string, *destination]
	queued, flight int64   // its bytes in those pools
	failureRatio   float64 // the share of its recent attempts that failed

	ready      priorityQueue[*destination] // have a lane that can send; least in flight first
	readyEntry queueEntry
	attempts   list[*Attempt] // in flight, and not cut off
	turnover   turnover
	// recentByTick counts its requests in flight from the last two ticks, and peakRecent is their peak in this one.
	recentByTick [2]int
	peakRecent   int
	starts       int // of requests, in this tick

	readApart      bool // from other tenants, since a read that it was in failed
	loadTurn       loadTurn
	loadRound      loadRound // of its destinations
	loadsByWaiting bool      // the order of its latest load
	loadedRows     int64     // since the last checkpoint began
}
