// Command generate writes the example file and the reference page from the
// tags of config.Config.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"os"
	"reflect"
	"strings"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/config/internal/setting"
)

const (
	exampleHeader = `# Every Fanlane setting, at its default. Copy this file, keep the keys that you
# change, and pass it with --config or FANLANE_CONFIG. Flags and environment
# variables win over it; see docs/configuration.md.
#
# Generated from config.go by "make generate".
`
	tableMarker = "<!-- The rest is generated from config/config.go by \"make generate\". -->\n"
	lineWidth   = 80
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: generate EXAMPLE PAGE")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(examplePath, pagePath string) error {
	settings := setting.Of(reflect.TypeFor[config.Config]())
	page, err := os.ReadFile(pagePath)
	if err != nil {
		return err
	}
	prose, _, _ := strings.Cut(string(page), tableMarker)
	return errors.Join(
		os.WriteFile(examplePath, []byte(example(settings)), 0o644),
		os.WriteFile(pagePath, []byte(prose+tableMarker+table(settings)), 0o644),
	)
}

func example(settings []setting.Setting) string {
	var out strings.Builder
	out.WriteString(exampleHeader)
	opened := map[string]bool{}
	for _, s := range settings {
		path := strings.Split(s.Key, ".")
		depth := len(path) - 1
		for i := range depth {
			if section := strings.Join(path[:i+1], "."); !opened[section] {
				opened[section] = true
				fmt.Fprintf(&out, "\n%s%s:\n", strings.Repeat("  ", i), path[i])
			}
		}
		indent, value := strings.Repeat("  ", depth), cmp.Or(s.Default, `""`)
		if s.List {
			value = "[]"
		}
		fmt.Fprintf(&out, "%s%s%s: %s\n", comment(indent, s.Describe()), indent, path[depth], value)
		if s.Secret {
			fmt.Fprintf(&out, "%s# %s_file: /run/secrets/%s\n", indent, path[depth], strings.ReplaceAll(s.Key, ".", "_"))
		}
	}
	return out.String()
}

func comment(indent, text string) string {
	var out strings.Builder
	line := indent + "#"
	for word := range strings.FieldsSeq(text) {
		if len(line)+1+len(word) > lineWidth {
			out.WriteString(line + "\n")
			line = indent + "#"
		}
		line += " " + word
	}
	return out.String() + line + "\n"
}

func table(settings []setting.Setting) string {
	var out strings.Builder
	out.WriteString("\n| Key | Type | Default | Meaning |\n|---|---|---|---|\n")
	for _, s := range settings {
		kind, value, meaning := s.Kind(), "", s.Describe()
		if s.List && s.Secret {
			kind = "secret list"
		}
		if s.Default != "" {
			value = "`" + s.Default + "`"
		}
		if s.Max != "" {
			meaning += fmt.Sprintf(" From %s to %s.", s.Min, s.Max)
		} else if s.Min != "" {
			meaning += " At least " + s.Min + "."
		}
		fmt.Fprintf(&out, "| `%s` | %s | %s | %s |\n", s.Key, kind, value, meaning)
	}
	return out.String()
}
