package bench

import (
	"net/http"
	"slices"
	"strings"
	"testing"
)

func TestOriginsSpeakTLSAndSomeHTTP2(t *testing.T) {
	t.Parallel()
	r, err := newReceiver(true)
	must(t, err)
	defer r.close()
	box := r.open("shop", &inbox{failEvery: 3})
	client := &http.Client{Transport: r.transport()}
	var answers []string
	for _, n := range []int{0, 1, 2, 0} {
		origin, err := r.origin(n)
		must(t, err)
		req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, origin+"/shop/0/0", strings.NewReader("{}"))
		must(t, err)
		resp, err := client.Do(req)
		must(t, err)
		must(t, resp.Write(new(strings.Builder)))
		must(t, resp.Body.Close())
		answers = append(answers, resp.Proto+" "+resp.Status[:3])
	}
	if want := []string{"HTTP/1.1 503", "HTTP/1.1 200", "HTTP/2.0 200", "HTTP/1.1 503"}; !slices.Equal(answers, want) {
		t.Errorf("got %v, want %v", answers, want)
	}
	if accepted, handshakes := box.count(), r.handshakes.Load(); accepted != 2 || handshakes != 3 {
		t.Errorf("counted %d accepted and %d handshakes, want 2 and 3", accepted, handshakes)
	}
}
