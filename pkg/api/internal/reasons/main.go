// Command reasons lists the error reasons that the code can give, for the OpenAPI document.
//
// It starts at the types that hold a reason. A function that passes one of its parameters
// there takes a reason too, so its callers are read in turn.
package main

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fanlane/fanlane/internal/delivery/egress"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
)

// computed has the values of the expressions that are neither a constant nor a parameter, by package.
func computed() map[string][]string {
	// Forms refuse other settings by name too, but no reply of the API does.
	var forRequests []string
	for _, s := range endpointstore.Declared {
		if s.ForRequests {
			forRequests = append(forRequests, s.Name)
		}
	}
	return map[string][]string{
		"endpointstore: s.Name":    forRequests,
		"endpoint: refusal.Reason": {egress.InvalidURL, egress.HTTPSRequired, egress.CredentialsInURL, egress.Blocked},
		// These pass on a reason that is listed where it was made.
		"request: refusal.Reason": nil,
		"api: refusal.Reason":     nil,
	}
}

// aboveTheAPI are the wings whose errors never become a reply.
var aboveTheAPI = []string{"web", "dev", "testkit"}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: reasons ROOT OUTPUT")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(root, output string) error {
	s := newScanner(computed())
	parse := func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(aboveTheAPI, entry.Name()):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		var file *ast.File
		file, err = parser.ParseFile(s.positions, path, nil, parser.SkipObjectResolution)
		s.files = append(s.files, file)
		return err
	}
	if err := errors.Join(filepath.WalkDir(root+"/internal", parse), filepath.WalkDir(root+"/pkg/api", parse)); err != nil {
		return err
	}
	if err := s.scan(); err != nil {
		return err
	}
	return os.WriteFile(output, []byte(strings.Join(slices.Sorted(maps.Keys(s.reasons)), "\n")+"\n"), 0o644)
}

func newScanner(computed map[string][]string) *scanner {
	return &scanner{
		positions: token.NewFileSet(), computed: computed, reasons: map[string]bool{},
		takers: map[taker]bool{{name: "request.Error", index: 1}: true, {name: "api.problemDetails"}: true},
	}
}
