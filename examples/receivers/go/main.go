// A receiver that verifies each webhook, drops repeats and notices gaps.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/fanlane/fanlane/pkg/signature"
)

type event struct {
	ID         string          `json:"id"`
	Type       string          `json:"type"`
	ResourceID string          `json:"resource_id"`
	Sequence   int64           `json:"sequence"`
	Data       json.RawMessage `json:"data"`
}

// inbox is kept in memory here. A real one is two tables, written in the
// transaction that acts on the event.
type inbox struct {
	mu     sync.Mutex
	seen   map[string]bool  // by event id
	latest map[string]int64 // the highest sequence, by resource
}

func (in *inbox) accept(e event) string {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.seen[e.ID] {
		return "repeat"
	}
	latest := in.latest[e.ResourceID]
	in.seen[e.ID], in.latest[e.ResourceID] = true, max(latest, e.Sequence)
	switch {
	case e.Sequence > latest+1:
		return "gap" // something was missed: fetch the resource's present state
	case e.Sequence <= latest:
		return "late" // a resend: do not let it overwrite newer state
	default:
		return "next"
	}
}

func (in *inbox) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var e event
	if err := json.NewDecoder(r.Body).Decode(&e); err != nil {
		http.Error(w, "not an event", http.StatusBadRequest)
		return
	}
	if e.Type != "webhook.ping" {
		fmt.Println(in.accept(e), e.Type, e.ResourceID, e.Sequence)
	}
	w.WriteHeader(http.StatusNoContent)
}

func main() {
	verifier, err := signature.NewVerifier(signature.Config{Keys: []string{os.Getenv("WEBHOOK_SECRET")}})
	if err != nil {
		log.Fatal("WEBHOOK_SECRET: ", err)
	}
	ln, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:"+cmp.Or(os.Getenv("PORT"), "9000"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("listening on http://%s\n", ln.Addr())
	server := http.Server{
		Handler:     verifier.Middleware(&inbox{seen: map[string]bool{}, latest: map[string]int64{}}),
		ReadTimeout: 30 * time.Second,
	}
	log.Fatal(server.Serve(ln))
}
