package dispatcher

import (
	"sync/atomic"
	"time"
)

// clockTolerance is the difference from Postgres that is not worth correcting.
const clockTolerance = 50 * time.Millisecond

// clock tells Postgres's time. Due times are written by one dispatcher and read
// by another, so they cannot be on either one's own clock.
type clock struct {
	offset atomic.Int64
}

func (c *clock) now() time.Time {
	return time.Now().Add(time.Duration(c.offset.Load()))
}

// observe takes a reading that Postgres made between asked and answered, both
// on this clock. Only what lies outside that span is an error of the clock, so
// a slow answer moves nothing.
func (c *clock) observe(asked, reading, answered time.Time) {
	if ahead := asked.Sub(reading); ahead > clockTolerance {
		c.offset.Add(-int64(ahead))
	} else if behind := reading.Sub(answered); behind > clockTolerance {
		c.offset.Add(int64(behind))
	}
}
