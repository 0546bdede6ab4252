package apply

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/platform/wording"
)

// Generated is a secret that Fanlane has made up. Without a uid it is the tenant's.
type Generated struct {
	Tenant        string `json:"tenant"`
	UID           string `json:"uid,omitempty"`
	SigningSecret string `json:"signing_secret,omitempty"`
	APIKey        string `json:"api_key,omitempty"`
}

// StopError ends a run that has begun to write.
type StopError struct {
	Problem       // at which it stopped
	Applied, Left int
}

func (e *StopError) Error() string {
	return fmt.Sprintf("stopped after %s, with %d to go: run it again to continue", wording.Count(e.Applied, "change"), e.Left)
}

// sender makes the requests of a plan, one at a time, and reports each as it ends.
type sender struct {
	Options
	changes, generated int
}

// reply has what matters of the answer to any step.
type reply struct {
	ID            string               `json:"id"`
	APIKey        string               `json:"api_key"`
	SigningSecret string               `json:"signing_secret"`
	OwnSecret     bool                 `json:"own_secret"`
	Unchanged     bool                 `json:"unchanged"`
	Ping          *endpoint.PingResult `json:"ping"`
}

func (s *sender) send(ctx context.Context, steps []step) error {
	for i, step := range steps {
		stop := func(line, done int, format string, args ...any) error {
			return &StopError{Problem{line, fmt.Sprintf(format, args...)}, s.changes, len(steps) - i - done}
		}
		if s.DryRun {
			s.report("would "+step.verb, step, step.generates)
			continue
		}
		if ctx.Err() != nil {
			return stop(step.entry.line, 0, "interrupted before it could %s %s", step.verb, step.subject)
		}
		var r reply
		raw, err := s.API.Call(step.Request)
		if err == nil {
			err = json.Unmarshal(raw, &r)
		}
		if refusal := refusalOf(err); refusal.Status >= http.StatusBadRequest && refusal.Status < http.StatusInternalServerError {
			return stop(step.entry.lineOf(refusal), 0, "could not %s %s: %v", step.verb, step.subject, err)
		} else if errors.Is(err, context.Canceled) {
			return stop(step.entry.line, 0, "interrupted before it could %s %s", step.verb, step.subject)
		} else if err != nil {
			return stop(step.entry.line, 0, "the request to %s %s failed, and may or may not have taken effect: %v", step.verb, step.subject, err)
		}
		if err := s.finish(step, r); err != nil {
			return stop(step.entry.line, 1, "saving what was generated for %s failed, so it is lost: %v", step.subject, err)
		}
	}
	return nil
}

// finish saves before it prints, since a closed pipe ends the process.
func (s *sender) finish(step step, r reply) (err error) {
	if r.Unchanged {
		return nil
	}
	if secret := (Generated{Tenant: step.Tenant, SigningSecret: r.SigningSecret, APIKey: r.APIKey}); s.Save != nil && r.SigningSecret+r.APIKey != "" {
		if step.entry.kind == tenants {
			secret.Tenant = step.entry.name
		} else if r.OwnSecret || step.verb == "rotate" {
			secret.UID = step.entry.name
		}
		err = s.Save(secret)
	}
	if step.entry.kind == endpoints && step.verb == "create" {
		step.details = append(step.details, r.ID)
	}
	switch ping := r.Ping; {
	case ping == nil:
	case ping.StatusCode != nil:
		step.details = append(step.details, fmt.Sprintf("its ping got %d", *ping.StatusCode))
	case ping.Error != nil:
		step.details = append(step.details, "its ping failed ("+*ping.Error+")")
	}
	s.report(step.verb+"d", step, r.SigningSecret != "")
	return err
}

func (s *sender) report(verb string, step step, generated bool) {
	if s.changes++; generated {
		s.generated++
		step.details = append(step.details, "with a generated secret")
	}
	line := verb + " " + step.subject
	if len(step.details) > 0 {
		line += ": " + strings.Join(step.details, ", ")
	}
	s.Say(line)
}

// lineOf returns the line of the field that a refusal is about, or else the entry's.
func (e *entry) lineOf(refusal Refusal) int {
	for _, name := range e.given() {
		if strings.HasPrefix(refusal.Detail, name+":") || strings.HasSuffix(refusal.Reason, "_"+name) {
			return e.lines[name]
		}
	}
	return e.line
}
