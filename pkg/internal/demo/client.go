package demo

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/fanlane/fanlane/pkg/internal/stack"
)

type object = map[string]any

// client calls the API as the operator.
type client struct {
	url, token string
	http       *http.Client
}

func newClient(url, token string) *client {
	return &client{url: url, token: token, http: &http.Client{Transport: new(http.Transport), Timeout: 30 * time.Second}}
}

// call acts for a tenant, unless that is empty. in and out may be nil.
func (c *client) call(ctx context.Context, tenant, method, path string, in, out any) error {
	var body bytes.Buffer
	if in != nil {
		if err := json.NewEncoder(&body).Encode(in); err != nil {
			return err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, c.url+path, &body)
	if err != nil {
		return err
	}
	req.Header.Set("Authorization", "Bearer "+c.token)
	req.Header.Set("Content-Type", "application/json")
	if tenant != "" {
		req.Header.Set("Fanlane-Tenant", tenant)
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusMultipleChoices {
		problem, _ := io.ReadAll(io.LimitReader(resp.Body, 4096))
		return fmt.Errorf("%s %s: %s: %s", method, path, resp.Status, problem)
	}
	if out == nil {
		return nil
	}
	return json.NewDecoder(resp.Body).Decode(out)
}

// curl is a POST as one line for a shell.
func (c *client) curl(tenant, path, body string) string {
	line := "curl -X POST " + stack.ShellQuote(c.url+path) + " -H " + stack.ShellQuote("Authorization: Bearer "+c.token)
	if tenant != "" {
		line += " -H " + stack.ShellQuote("Fanlane-Tenant: "+tenant)
	}
	if body != "" {
		line += " -H 'Content-Type: application/json' -d " + stack.ShellQuote(body)
	}
	return line
}
