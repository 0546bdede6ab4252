package apply

import (
	"encoding/json"
	"errors"
	"fmt"
)

// API is Fanlane's HTTP API, under an operator's token. What it refuses is a *Refusal.
type API interface {
	Call(Request) (json.RawMessage, error)
	// List returns the items of all the pages at a path.
	List(path, tenant string) ([]json.RawMessage, error)
}

// Request is a call of the API.
type Request struct {
	Method, Path string
	Tenant       string // that it acts for, if any
	Body         []byte
}

// Refusal is a problem document.
type Refusal struct { //nolint:errname // an answer, not a failure to get one
	Status         int
	Reason, Detail string
}

func (r *Refusal) Error() string { return fmt.Sprintf("%s (%d %s)", r.Detail, r.Status, r.Reason) }

// refusalOf is zero for any other error.
func refusalOf(err error) Refusal {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return *refusal
	}
	return Refusal{}
}

func list[T any](api API, path, tenant string) (items []T, err error) {
	raw, err := api.List(path, tenant)
	if err != nil {
		return nil, err
	}
	err = convert(raw, &items)
	return items, err
}

func listBy[T any](api API, path string, name func(T) string) (map[string]T, error) {
	items, err := list[T](api, path, "")
	byName := make(map[string]T, len(items))
	for _, item := range items {
		byName[name(item)] = item
	}
	return byName, err
}
