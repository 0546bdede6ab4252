package config

import (
	"testing"
	"time"
)

func TestParseDuration(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]time.Duration{
		"0s": 0, "200ms": 200 * time.Millisecond, "5m": 5 * time.Minute, "1.5h": 90 * time.Minute,
		"90d": 2160 * time.Hour, "1d12h": 36 * time.Hour, "0.5d": 12 * time.Hour,
	} {
		if got, err := ParseDuration(text); got != want || err != nil {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "0", "90", "-1s", "1w", "5us", "d", "1 d", "1h30", "1e3s", "106752d", "100000d100000d"} {
		if got, err := ParseDuration(text); err == nil {
			t.Errorf("%q: got %v, want an error", text, got)
		}
	}
}

func TestFormatDuration(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"0s", "0.5ms", "1500ms", "90s", "5m", "24h", "72h", "7d", "100h"} {
		if d, _ := ParseDuration(text); FormatDuration(d) != text {
			t.Errorf("%q came back as %q", text, FormatDuration(d))
		}
	}
}

func FuzzDurationRoundTrip(f *testing.F) {
	f.Add("1d12h")
	f.Add("106751d0.001ms")
	f.Fuzz(func(t *testing.T, text string) {
		d, err := ParseDuration(text)
		if err != nil {
			return
		}
		if again, err := ParseDuration(FormatDuration(d)); d < 0 || again != d || err != nil {
			t.Errorf("%q is %v, and comes back as %v, %v", text, d, again, err)
		}
	})
}
