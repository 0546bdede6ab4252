package dlq

import (
	"testing"

	"github.com/fanlane/fanlane/internal/event"
)

func TestOnlyAnotherProducersReasonIsCountedAsOther(t *testing.T) {
	for reason, want := range map[event.Reason]string{event.Exhausted: "exhausted", event.Skipped: "skipped", "made_up": "other"} {
		if got := reasonLabel(reason); got != want {
			t.Errorf("%s has the label %s, want %s", reason, got, want)
		}
	}
}
