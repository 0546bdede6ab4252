package main

import (
	"go/parser"
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestReasonsAreFollowedThroughTheirCallers(t *testing.T) {
	t.Parallel()
	s := newScanner(map[string][]string{"shop: setting.Name": {"size"}})
	for _, source := range []string{
		`package shop
		const shared = "from_package"
		func (s *Shop) refuse(field string) error { return request.Invalid("invalid_"+field, "no") }
		func (s *Shop) check(setting Setting) {
			const local = "from_function"
			_, _, _ = s.refuse("colour"), s.refuse(setting.Name), other.Invalid("not_a_reason")
			_, _, _ = request.Invalid(local), request.Invalid(shared), request.Invalid(guess())
		}
		var errKeyed = &request.Error{Message: "no", Reason: "keyed"}`,
		`package request
		func Invalid(reason, format string) error { return &Error{KindInvalid, reason, format} }`,
	} {
		file, err := parser.ParseFile(s.positions, "shop.go", source, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		s.files = append(s.files, file)
	}
	if err := s.scan(); err == nil || !strings.HasPrefix(err.Error(), "shop.go:7:") || strings.Count(err.Error(), "cannot tell") != 1 {
		t.Errorf("got %v, want one refusal of line 7", err)
	}
	want := []string{"from_function", "from_package", "invalid_colour", "invalid_size", "keyed"}
	if got := slices.Sorted(maps.Keys(s.reasons)); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
