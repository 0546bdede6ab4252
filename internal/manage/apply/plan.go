package apply

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fanlane/fanlane/internal/platform/request"
)

// planner compares a file with what the API shows, and lists the requests that would make them match.
type planner struct {
	Options
	problems *Problems
	policies map[string]bool // the names that exist once the file's are made

	steps      []step
	notes      []string
	uncompared int // the entries whose write-only values are not sent
}

// step is one request that writes.
type step struct {
	Request
	entry   *entry
	verb    string // create, update or rotate
	subject string
	details []string
	// generates says that Fanlane is expected to make up a signing secret.
	generates bool
}

// unnamed stands in for a name that is at fault, so that an entry's other fields are judged too.
const unnamed = "unnamed"

// checkFields reports each field of e that check refuses, and removes it. It finds them by adding one field
// after another in the order of their declaration, in which a field follows those that it depends on.
// Its last call of check is with the fields that remain.
func (p *planner) checkFields(e *entry, check func(object) error) {
	all := e.given()
	if size := len(encode(e.object(all...))); size > request.MaxBodyBytes {
		p.problems.add(e.line, "this %s takes %d bytes as JSON, and a request may have %d", e.noun, size, request.MaxBodyBytes)
	}
	if check(e.object(all...)) == nil {
		return
	}
	var accepted []string
	refusals := map[string]error{}
	// The second round accepts a field that a later one has made right.
	for _, name := range slices.Concat(all, all) {
		if !slices.Contains(accepted, name) {
			if refusals[name] = check(e.object(append(accepted, name)...)); refusals[name] == nil {
				accepted = append(accepted, name)
			}
		}
	}
	for name, err := range refusals {
		if err != nil {
			p.problems.add(e.lines[name], "%s", e.explain(name, err))
			delete(e.values, name)
		}
	}
	_ = check(e.object(accepted...)) // they have passed
}

// explain names the field of a refusal, and puts each variable's name back in place of its value.
func (e *entry) explain(name string, err error) string {
	message := err.Error()
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		message = "a number is out of range"
	}
	// The checks of these repeat no value, and a short one could be mistaken for a part of the message.
	if !e.writeOnly(name) && name != "url" {
		message = strings.NewReplacer(e.values[name].variables...).Replace(message)
	}
	if !strings.Contains(message, name) {
		return name + ": " + message
	}
	return message
}

// require reports the fields that a new entry lacks.
func (p *planner) require(e *entry, names ...string) {
	for _, name := range names {
		if name != e.key && !e.gives(name) {
			p.problems.add(e.line, "this %s is new, so it needs %s", e.noun, name)
		}
	}
}

func (p *planner) checkPolicy(name string) error {
	if name != "" && !p.policies[name] {
		return fmt.Errorf("retry_policy %q is neither in the file nor known to the API", name)
	}
	return nil
}

// convert reads one form of a JSON value as another.
func convert(from, into any) error { return json.Unmarshal(encode(from), into) }

func objectOf(value any) (fields object) {
	_ = convert(value, &fields) // a struct or a map is an object
	return fields
}
