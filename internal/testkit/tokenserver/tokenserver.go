// Package tokenserver is the OAuth2 token endpoint for the brokers of package apachekafka.
package tokenserver

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

// Server grants unsigned JWTs for client credentials. The client id is the Kafka user.
type Server struct {
	*httptest.Server
	Secret string // of every client

	lifetime time.Duration
	mu       sync.Mutex
	tokens   []string
	fault    http.HandlerFunc
}

// Start starts one on loopback, whose tokens last for lifetime.
func Start(lifetime time.Duration) *Server {
	s := &Server{Secret: rand.Text() + "+/=", lifetime: lifetime}
	s.Server = httptest.NewServer(http.HandlerFunc(s.serve))
	return s
}

// Tokens lists those granted so far.
func (s *Server) Tokens() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.tokens)
}

// Fail has fault answer every request, until it is called with nil.
func (s *Server) Fail(fault http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fault = fault
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fault != nil {
		s.fault(w, r)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	client, secret, _ := r.BasicAuth()
	if secret != url.QueryEscape(s.Secret) || r.PostFormValue("grant_type") != "client_credentials" {
		// Like a careless server, it repeats what it was sent.
		w.WriteHeader(http.StatusUnauthorized)
		fmt.Fprintf(w, `{"error": "invalid_client", "error_description": %q}`, secret+r.PostFormValue("client_secret"))
		return
	}
	claims, _ := json.Marshal(map[string]any{
		"sub": client, "scope": strings.Fields(r.PostFormValue("scope")), "jti": rand.Text(), "exp": float64(time.Now().Add(s.lifetime).UnixMilli()) / 1000,
	})
	encode := base64.RawURLEncoding.EncodeToString
	token := encode([]byte(`{"alg":"none"}`)) + "." + encode(claims) + "."
	s.tokens = append(s.tokens, token)
	fmt.Fprintf(w, `{"access_token": %q, "token_type": "Bearer", "expires_in": %.0f}`, token, s.lifetime.Seconds())
}
