package deliverylog

import (
	"errors"
	"reflect"
	"testing"

	"github.com/fanlane/fanlane/internal/delivery/send"
)

// Stored packs hold these bytes.
func TestTheFormatOfExchangesNeverChanges(t *testing.T) {
	t.Parallel()
	const stored = "\x00\x00\x00\x00" + "\x04data\x02at\x04A:b\n\x02\x00\xff"
	want := send.Exchange{Recipe: "data", RequestHeaders: "at", ResponseHeaders: []byte("A:b\n"), Response: []byte("\x00\xff")}
	if got := appendExchange(appendExchange(nil, &send.Exchange{}), &want); string(got) != stored {
		t.Errorf("wrote %q", got)
	}
	if got, err := Exchange(compress([]byte(stored)), 2); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v, %v", got, err)
	}
	if _, err := Exchange(compress([]byte(stored[:len(stored)-1])), 2); !errors.Is(err, errDamaged) {
		t.Errorf("when cut short: %v", err)
	}
}
