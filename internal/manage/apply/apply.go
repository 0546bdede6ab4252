// Package apply makes event types, retry policies, tenants and endpoints match a YAML file, over the API.
//
// It reads the file by the schemas of the API's requests (file.go), judges it with the server's own checks (plan.go),
// compares it with what exists (compare.go), and only then sends what differs (send.go).
package apply

import (
	"context"
	"errors"
	"fmt"

	"github.com/fanlane/fanlane/internal/platform/wording"
)

// Options say how a file is applied.
type Options struct {
	API    API
	Getenv func(string) string
	// Say prints a line of the report, which holds no secret.
	Say func(string)
	// Save keeps a secret that the API returns only once. If it is nil, the secret is dropped.
	Save func(Generated) error

	DryRun bool
	// UpdateSecrets also sends the write-only values of what exists.
	UpdateSecrets bool
}

// Run applies a file. If its error holds Problems, nothing was written. If ctx ends, no further write begins.
func Run(ctx context.Context, text []byte, o Options) error {
	var problems Problems
	root := parse(text, &problems)
	if root == nil {
		return problems
	}
	f := (&reader{problems: &problems, getenv: o.Getenv}).file(root)
	p := planner{Options: o, problems: &problems}
	err := p.plan(f)
	if err != nil {
		err = fmt.Errorf("reading what exists failed, so nothing was changed: %w", err)
	}
	if len(problems) > 0 {
		return errors.Join(problems.inOrder(), err)
	} else if err != nil {
		return err
	}
	s := sender{Options: o}
	err = s.send(ctx, p.steps)
	for _, note := range p.notes {
		o.Say("note: " + note)
	}
	if s.generated > 0 && o.Save == nil {
		o.Say("note: a generated secret is never printed. --save-secrets FILE keeps it as it is made; afterwards, rotate it to get one that you know")
	}
	if err == nil {
		o.Say(summary(s.changes, p.uncompared, o.DryRun))
	}
	return err
}

func (p *planner) plan(f file) error {
	if err := p.planEventTypes(f.eventTypes); err != nil {
		return err
	}
	if err := p.planPolicies(f.policies); err != nil {
		return err
	}
	for _, e := range f.tenants {
		if err := p.planTenant(e); err != nil {
			return err
		}
	}
	return nil
}

func summary(changes, uncompared int, dryRun bool) string {
	text := "Applied " + wording.Count(changes, "change") + "."
	if changes == 0 {
		text = "Nothing to change."
	} else if dryRun {
		text = "Dry run: " + wording.Count(changes, "change") + " to make."
	}
	if uncompared > 0 {
		text += " Write-only values of what exists were not sent; --update-secrets sends them."
	}
	return text
}
