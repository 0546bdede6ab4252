package deliverylog

import (
	"encoding/hex"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/fanlane/fanlane/internal/delivery/send"
)

func pack(plain string) []byte {
	return compress([]string{plain}, func(to []byte, part string) []byte { return append(to, part...) })
}

// Stored packs hold these bytes.
func TestTheFormatOfExchangesNeverChanges(t *testing.T) {
	t.Parallel()
	const stored = "\x00\x00\x00\x00" + "\x04data\x02at\x04A:b\n\x02\x00\xff"
	want := send.Exchange{Recipe: "data", RequestHeaders: "at", ResponseHeaders: []byte("A:b\n"), Response: []byte("\x00\xff")}
	if got := appendExchange(appendExchange(nil, &send.Exchange{}), &want); string(got) != stored {
		t.Errorf("wrote %q", got)
	}
	if got, err := Exchange(pack(stored), 2); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v, %v", got, err)
	}
	if _, err := Exchange(pack(stored[:len(stored)-1]), 2); !errors.Is(err, errDamaged) {
		t.Errorf("when cut short: %v", err)
	}
}

func TestAStoredPackOpensAndADamagedOneIsRefused(t *testing.T) {
	t.Parallel()
	want := strings.Repeat(`{"amount":100}`, 20)
	stored, _ := hex.DecodeString("1f8b08000000000000ff001600e9ff9802347b22616d6f756e74223a3130307d110e1500fa0300b3ab00ba16000000")
	if got, err := decompress(stored); err != nil || string(got) != want {
		t.Fatalf("read %q, %v from what is now written as %x", got, err, pack(want))
	}
	const gzipHeader = 10 // whose time and system say nothing about the content
	for i := gzipHeader; i < len(stored); i++ {
		flipped := slices.Clone(stored)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, stored[:i]} {
			if got, err := decompress(damaged); !errors.Is(err, errDamaged) && string(got) != want {
				t.Errorf("damaged at byte %d, it read %q, %v", i, got, err)
			}
		}
	}
}

func TestAPackThatUnfoldsBeyondTheLimitIsRefused(t *testing.T) {
	t.Parallel()
	if got, err := decompress(pack(strings.Repeat("a", maxUnpackedBytes+1))); !errors.Is(err, errDamaged) {
		t.Errorf("read %d bytes, %v", len(got), err)
	}
}
