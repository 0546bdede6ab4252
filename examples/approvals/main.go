// Approvals plays both sides of an approval flow against a running Fanlane: the
// service that emits an action's events, and the requester that waits for them.
package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/pkg/signature"
)

func main() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	err := run(ctx)
	cancel()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	if os.Getenv("FANLANE_API_URL") == "" {
		return errors.New("start fanlane dev, then: set -a; . .fanlane/env")
	}
	tenant, secret := "approvals-"+rand.Text()[:8], rand.Text()
	if err := createTenant(ctx, tenant, secret); err != nil {
		return err
	}
	db, err := pgx.Connect(ctx, os.Getenv("FANLANE_DATABASE_URL"))
	if err != nil {
		return err
	}
	defer db.Close(ctx)
	if _, err := db.Exec(ctx, createActions); err != nil {
		return err
	}

	verifier, err := signature.NewVerifier(signature.Config{Scheme: signature.Split, Keys: []string{secret}})
	if err != nil {
		return err
	}
	ln, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	g := &gate{out: os.Stdout, waiting: map[string]request{}}
	server := &http.Server{Handler: verifier.Middleware(g), ReadTimeout: 30 * time.Second}
	go func() { _ = server.Serve(ln) }()
	return errors.Join(play(ctx, actions{db, tenant}, g, "http://"+ln.Addr().String()), server.Shutdown(ctx))
}

func play(ctx context.Context, a actions, g *gate, callbackURL string) error {
	const command, first, second = "refund order 42", "first@example.com", "second@example.com"
	for _, story := range []struct {
		title  string
		review func(id string) error
	}{
		{"Two reviewers approve", func(id string) error {
			return errors.Join(a.requestContext(ctx, id), a.approve(ctx, id, first), a.approve(ctx, id, second))
		}},
		{"The command is edited, then an administrator overrides", func(id string) error {
			return errors.Join(a.approve(ctx, id, first), a.edit(ctx, id, "refund every order"), a.override(ctx, id))
		}},
		{"Nobody answers", func(id string) error { return a.expire(ctx, id) }},
	} {
		fmt.Println(story.title)
		id, err := a.create(ctx, command, callbackURL)
		if err != nil {
			return err
		}
		verdict := g.await(id, 1, command)
		if err := story.review(id); err != nil {
			return err
		}
		if a.override(ctx, id) == nil {
			return errors.New("an action was resolved twice")
		}
		select {
		case allowed := <-verdict:
			fmt.Printf("  go ahead: %t\n", allowed)
		case <-ctx.Done():
			return errors.New("no verdict came, so nothing runs")
		}
	}
	return nil
}

func createTenant(ctx context.Context, id, secret string) error {
	body, err := json.Marshal(map[string]string{"id": id, "secret": secret, "signature_scheme": "split", "retry_policy": "patient"})
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, os.Getenv("FANLANE_API_URL")+"/v1/tenants", bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Authorization", "Bearer "+os.Getenv("FANLANE_API_ADMIN_TOKEN"))
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusCreated {
		problem, _ := io.ReadAll(io.LimitReader(resp.Body, 4096))
		return fmt.Errorf("create a tenant: %s: %s", resp.Status, problem)
	}
	return nil
}
