package config

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

const day = 24 * time.Hour

var (
	durationTerm = regexp.MustCompile(`(\d+(?:\.\d+)?)(ms|s|m|h|d)`)
	durationForm = regexp.MustCompile(`^(?:` + durationTerm.String() + `)+$`)
	byteSizeForm = regexp.MustCompile(`^\d+(?:\.\d+)? ?[A-Za-z]+$`)
)

// ParseDuration reads a duration such as 200ms, 1.5h, 90d or 1d12h. The units
// are ms, s, m, h and d. A bare number is refused, and so is a negative one.
func ParseDuration(text string) (time.Duration, error) {
	text = strings.TrimSpace(text)
	if !durationForm.MatchString(text) {
		return 0, fmt.Errorf("%.40q is not a duration: write a number and a unit (ms, s, m, h or d), like 30s or 90d", text)
	}
	var total time.Duration
	for _, term := range durationTerm.FindAllStringSubmatch(text, -1) {
		unit, times := term[2], int64(1)
		if unit == "d" {
			unit, times = "h", 24
		}
		d, err := time.ParseDuration(term[1] + unit)
		if err != nil || int64(d) > int64(math.MaxInt64-total)/times {
			return 0, fmt.Errorf("%.40q is too long a duration", text)
		}
		total += d * time.Duration(times)
	}
	return total, nil
}

// FormatDuration writes a duration in the largest unit that gives a whole
// number, so that ParseDuration reads it back. Up to 72h it stays in hours.
func FormatDuration(d time.Duration) string {
	switch {
	case d == 0:
		return "0s"
	case d%day == 0 && d > 3*day:
		return fmt.Sprintf("%dd", d/day)
	case d%time.Hour == 0:
		return fmt.Sprintf("%dh", d/time.Hour)
	case d%time.Minute == 0:
		return fmt.Sprintf("%dm", d/time.Minute)
	case d%time.Second == 0:
		return fmt.Sprintf("%ds", d/time.Second)
	}
	millis := fmt.Sprintf("%d.%06d", d/time.Millisecond, (d % time.Millisecond).Abs())
	return strings.TrimSuffix(strings.TrimRight(millis, "0"), ".") + "ms"
}

// ByteSize is a number of bytes, written like 256MiB.
type ByteSize int64

func parseByteSize(text string) (ByteSize, error) {
	n, err := humanize.ParseBytes(text)
	if err != nil || !byteSizeForm.MatchString(text) {
		return 0, fmt.Errorf("%q is not a size: write a number and a unit, like 256MiB", text)
	}
	if n > math.MaxInt64 {
		return 0, errors.New("the size is too large")
	}
	return ByteSize(n), nil
}
