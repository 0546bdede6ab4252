package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync"
)

// request is what the requester stored when it asked for approval.
type request struct {
	version     int
	fingerprint string
	verdict     chan bool // receives once
}

// gate is the requester's callback. Nothing runs until it says so.
type gate struct {
	out     io.Writer
	mu      sync.Mutex
	waiting map[string]request // by action id
}

func (g *gate) await(id string, version int, command string) <-chan bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.waiting[id] = request{version, fingerprint(command), make(chan bool, 1)}
	return g.waiting[id].verdict
}

// allows lists what must hold, so that anything unforeseen is a no.
func (r request) allows(s state) bool {
	return s.Status == "resolved" && s.ResolvedBy == "user" && s.Version == r.version && s.Fingerprint == r.fingerprint
}

// ServeHTTP answers 2xx to a refusal too: the status says that the event
// arrived, not what was made of it.
func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var event struct {
		Type       string `json:"type"`
		ResourceID string `json:"resource_id"`
		Data       state  `json:"data"`
	}
	if err := json.NewDecoder(r.Body).Decode(&event); err != nil {
		http.Error(w, "not an approval event", http.StatusBadRequest)
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	fmt.Fprintf(g.out, "  %-29s version %d, %s\n", event.Type, event.Data.Version, event.Data.Status)
	if stored, ok := g.waiting[event.ResourceID]; ok && event.Type == "action.resolved" {
		delete(g.waiting, event.ResourceID) // so a repeat cannot run the command twice
		stored.verdict <- stored.allows(event.Data)
	}
	w.WriteHeader(http.StatusNoContent)
}
