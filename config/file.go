package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fanlane/fanlane/config/internal/setting"
)

// readFile returns a YAML file's values by their dotted keys. Each stays the
// text that was written, because YAML would read the token 0123 as the number 83.
func readFile(path string) (map[string]any, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("config file: %w", err)
	}
	f := file{path: path, values: map[string]any{}}
	for documents := yaml.NewDecoder(bytes.NewReader(content)); ; {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			return f.values, errors.Join(f.problems...)
		} else if err != nil && strings.Contains(err.Error(), "unknown anchor") {
			// The library's message repeats the value, which may be a secret.
			return nil, fmt.Errorf("%s: a value begins with * and names no anchor: put it in quotes", path)
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		f.read("", document.Content[0])
	}
}

type file struct {
	path     string
	values   map[string]any
	problems []error
}

func (f *file) read(key string, node *yaml.Node) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	isValue := slices.ContainsFunc(settings, func(s setting.Setting) bool {
		return key == s.Key || s.Secret && key == s.FileKey()
	})
	isSection := key == "" || slices.ContainsFunc(settings, func(s setting.Setting) bool {
		return strings.HasPrefix(s.Key, key+".")
	})
	switch {
	case !isValue && !isSection:
		f.refuse(node, "unknown key %q", key)
	case isValue && (!strings.HasPrefix(node.ShortTag(), "!!") || node.Anchor != "" && node.ShortTag() == "!!null"):
		f.refuse(node, "%s begins with ! or &, which YAML does not read as text: put it in quotes", key)
	case node.ShortTag() == "!!null":
	case isSection:
		f.readSection(key, node)
	case f.values[key] != nil:
		f.refuse(node, "%s is set twice", key)
	case node.Kind == yaml.ScalarNode:
		f.values[key] = node.Value
	default:
		var items []string
		if node.Decode(&items) != nil || strings.HasSuffix(key, "_file") {
			f.refuse(node, "%s cannot take this form of value", key)
		}
		f.values[key] = items
	}
}

func (f *file) readSection(key string, node *yaml.Node) {
	if node.Kind != yaml.MappingNode {
		f.refuse(node, "%s must hold lines of the form key: value", cmp.Or(key, "the file"))
		return
	}
	var children map[string]yaml.Node
	if err := node.Decode(&children); err != nil {
		f.refuse(node, "%v", err)
	}
	for i := 0; i+1 < len(node.Content); i += 2 {
		name, value := node.Content[i], node.Content[i+1]
		if comment, _, _ := strings.Cut(name.LineComment+value.LineComment, " "); value.ShortTag() == "!!null" && hexColour.MatchString(comment) &&
			strings.TrimPrefix(key+"."+name.Value, ".") == "portal.accent" {
			f.refuse(name, "portal.accent begins with #, which YAML reads as a comment: put it in quotes")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(children)) {
		f.read(strings.TrimPrefix(key+"."+name, "."), new(children[name]))
	}
}

func (f *file) refuse(node *yaml.Node, format string, args ...any) {
	f.problems = append(f.problems, fmt.Errorf("%s:%d: %s", f.path, node.Line, fmt.Sprintf(format, args...)))
}
