package admintoken

import (
	"errors"
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fanlane/fanlane/config"
)

func from(peer string, forwarded ...string) *http.Request {
	return &http.Request{RemoteAddr: peer, Header: http.Header{"X-Forwarded-For": forwarded}}
}

func expect(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestTriesRunOutAndComeBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, r := NewGuard(config.API{AdminToken: "short"}), from("192.0.2.1:1")
		for range 10 {
			expect(t, "the right token", g.CheckSignIn(r, "short"), nil)
			expect(t, "a wrong one", g.CheckSignIn(r, "wrong"), ErrWrong)
		}
		for range 100 {
			expect(t, "an eleventh", g.CheckSignIn(r, "wrong"), ErrThrottled)
		}
		expect(t, "the right token, too soon", g.CheckSignIn(r, "short"), ErrThrottled)
		expect(t, "the same on the API", g.CheckBearer(r, "short"), ErrThrottled)
		time.Sleep(TryEvery + time.Millisecond)
		expect(t, "the right token, later", g.CheckSignIn(r, "short"), nil)
	})
}

func TestStrangersCannotStopAnApplication(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := from("192.0.2.1:1")
		guess := func(g *Guard) {
			for i := range 50 {
				_, _ = g.CheckSignIn(r, "wrong"), g.CheckBearer(r, fmt.Sprint(i))
			}
		}
		const long = "twenty-bytes-of-text"
		safe := NewGuard(config.API{AdminToken: long})
		guess(safe)
		expect(t, "a safe token", safe.CheckBearer(r, long), nil)

		short := NewGuard(config.API{AdminToken: "short"})
		for range 50 {
			expect(t, "an old token", short.CheckBearer(r, "old"), ErrWrong)
		}
		expect(t, "a short token beside an old one", short.CheckBearer(r, "short"), nil)
		guess(short)
		expect(t, "a client that has had it", short.CheckBearer(r, "short"), nil)
		expect(t, "its wrong token", short.CheckBearer(r, "new"), ErrWrong)
	})
}

func TestManyAddressesGetBoundedTries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, judged := NewGuard(config.API{AdminToken: "short"}), 0
		for i := range 1 << 16 {
			if errors.Is(g.CheckSignIn(from(fmt.Sprintf("[2001:db8:%x::1]:1", i)), "wrong"), ErrWrong) {
				judged++
			}
		}
		if judged > budgets*tries || judged < budgets {
			t.Errorf("%d guesses were judged", judged)
		}
	})
}

func TestOnlyATrustedProxyNamesTheClient(t *testing.T) {
	g := NewGuard(config.API{TrustedProxies: []string{"198.51.100.0/24"}})
	for r, want := range map[*http.Request]string{
		from("192.0.2.1:1", "192.0.2.9"):                                    "192.0.2.1",
		from("198.51.100.1:1"):                                              "198.51.100.1",
		from("198.51.100.1:1", "192.0.2.9, 192.0.2.1"):                      "192.0.2.1",
		from("198.51.100.1:1", "192.0.2.9", "192.0.2.1:80, 198.51.100.2"):   "192.0.2.1",
		from("198.51.100.1:1", "192.0.2.9, unknown"):                        "198.51.100.1",
		from("[::ffff:198.51.100.1]:1", "2001:db8:0:1:aaaa:bbbb:cccc:dddd"): "2001:db8:0:1::",
	} {
		if got := g.client(r).String(); got != want {
			t.Errorf("%s %v: got %s, want %s", r.RemoteAddr, r.Header, got, want)
		}
	}
}
