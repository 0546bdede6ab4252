package webhook

import (
	"context"
	"slices"
	"strings"
	"time"
)

// ForgetEvery is how often a process calls ForgetRemoved.
const ForgetEvery = time.Minute

// ForgetRemoved drops the keys, custom headers, credentials and tokens whose secrets
// are no longer stored. Certificates go by themselves, with their connections.
func (c *Client) ForgetRemoved(ctx context.Context) error {
	var held []string
	for key := range c.templates.Keys {
		held = append(held, key.secrets()...)
	}
	for key := range c.signIns.Keys {
		held = append(held, key.secrets()...)
	}
	removed, err := c.secrets.ForgetRemoved(ctx, held)
	isRemoved := func(id string) bool { return removed[id] }
	for key := range c.templates.Keys {
		if slices.ContainsFunc(key.secrets(), isRemoved) {
			c.templates.Delete(key)
		}
	}
	for key := range c.signIns.Keys {
		if slices.ContainsFunc(key.secrets(), isRemoved) {
			c.signIns.Delete(key)
		}
	}
	return err
}

func (k templateKey) secrets() []string { return strings.Fields(k.secretIDs + " " + k.headersID) }
func (k signInKey) secrets() []string   { return strings.Fields(k.authID + " " + k.tlsID) }
