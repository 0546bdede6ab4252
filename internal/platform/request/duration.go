package request

import (
	"time"

	"github.com/fanlane/fanlane/config"
)

// Duration is written as in the configuration: 200ms, 72h, 7d.
type Duration time.Duration

// Millis is the Duration of a stored number of milliseconds.
func Millis(ms int64) Duration { return Duration(time.Duration(ms) * time.Millisecond) }

// Millis is the stored form of d. It rounds up, as zero has a meaning of its own.
func (d Duration) Millis() int64 {
	ms := time.Duration(d).Milliseconds()
	if Millis(ms) < d {
		ms++
	}
	return ms
}

// AsStored is d as it is read back.
func (d Duration) AsStored() Duration { return Millis(d.Millis()) }

func (d Duration) String() string { return config.FormatDuration(time.Duration(d)) }

// MarshalText implements encoding.TextMarshaler.
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := config.ParseDuration(string(text))
	*d = Duration(parsed)
	return err
}

// MaxDuration bounds every delay, window and grace period.
const MaxDuration = Duration(366 * 24 * time.Hour)

// Check refuses a duration that is negative or above MaxDuration.
func (d Duration) Check(name string) error {
	if d < 0 || d > MaxDuration {
		return Invalid("invalid_duration", "%s must be between 0s and %s", name, MaxDuration)
	}
	return nil
}
