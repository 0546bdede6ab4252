package bench

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"testing"
)

func compression(t *testing.T, text []byte) float64 {
	t.Helper()
	var packed bytes.Buffer
	w, err := flate.NewWriter(&packed, flate.DefaultCompression)
	must(t, err)
	_, err = w.Write(text)
	must(t, err)
	must(t, w.Close())
	return float64(len(text)) / float64(packed.Len())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPayloadsAreVariedJSONOfAboutOneKiB(t *testing.T) {
	t.Parallel()
	const count = 500
	var all []byte
	for n := range count {
		text := payload(n, payloadSize)
		var compact bytes.Buffer
		must(t, json.Compact(&compact, text))
		if !bytes.Equal(compact.Bytes(), payload(n, payloadSize)) || bytes.Contains(text, []byte(`"resource_id":`)) {
			t.Fatalf("payload %d is not compact, varies between calls, or would be counted as an event: %s", n, text)
		}
		all = append(all, text...)
	}
	mean, alone, together := len(all)/count, compression(t, payload(0, payloadSize)), compression(t, all)
	t.Logf("%d bytes, %.2f alone, %.2f together: %s", mean, alone, together, payload(0, payloadSize))
	if mean < 950 || mean > 1100 || alone < 1.3 || alone > 1.9 || together < 2.5 || together > 4 {
		t.Errorf("the mean size is %d; one compresses %.2f times, and all together %.2f times", mean, alone, together)
	}
}
