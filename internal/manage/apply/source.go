package apply

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxFileBytes bounds a file.
	MaxFileBytes = 8 << 20
	// maxExpanded bounds a file with its aliases written out. Each key and value counts as its text and nodeBytes.
	maxExpanded = 64 << 20
	nodeBytes   = 16
)

// parse returns the one document of a YAML file, or nil if it has added a problem.
func parse(text []byte, problems *Problems) *yaml.Node {
	if len(text) > MaxFileBytes {
		problems.add(1, "the file is larger than %d MiB: split it", MaxFileBytes>>20)
		return nil
	}
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // the parser refuses what is left of bad text
	all, err := documents(text)
	switch {
	case err != nil:
		problems.explainSyntax(text, err)
	case len(all) == 0:
		problems.add(1, "the file is empty")
	case len(all) > 1:
		problems.add(all[1].Line, "a second document begins here: a file holds one")
	default:
		measure := expansion{sizes: map[*yaml.Node]int{}}
		if measure.of(all[0]) <= maxExpanded {
			return all[0]
		}
		problems.add(measure.line, "an alias holds itself, or the aliases expand to more than %d MiB", maxExpanded>>20)
	}
	return nil
}

// documents leaves out the empty ones, such as the one after a closing ---.
func documents(text []byte) (all []*yaml.Node, err error) {
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		if !isBlank(document.Content[0]) {
			all = append(all, document.Content[0])
		}
	}
}

var (
	libraryPrefix  = regexp.MustCompile(`^yaml: (line \d+: )?`)
	variableInFlow = regexp.MustCompile(`[\[{,:]\s*[^"'\s]*\$\{`)
)

// explainSyntax names the first line up to which the file gives the same error. The
// library names no line for some errors, and for others the one where the enclosing block began.
func (p *Problems) explainSyntax(text []byte, failure error) {
	starts := []int{0}
	for line := range bytes.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	number := 1 + sort.Search(len(starts)-2, func(i int) bool {
		_, err := documents(text[:starts[i+1]])
		return err != nil && err.Error() == failure.Error()
	})
	line := string(text[starts[number-1]:starts[number]])
	message := libraryPrefix.ReplaceAllString(failure.Error(), "")
	switch indentation := line[:len(line)-len(strings.TrimLeft(line, " \t-"))]; {
	case !utf8.ValidString(line) || strings.ContainsRune(line, 0):
		message = "save it as UTF-8, or as UTF-16 with a byte order mark"
	case strings.Contains(message, "unknown anchor"): // The library repeats the value, which may be a secret.
		message = "a value begins with * and names no anchor: put it in quotes"
	case strings.Contains(indentation, "\t"):
		message = "indent with spaces, not with a tab"
	case strings.Contains(message, "expected ','") && variableInFlow.MatchString(line):
		message += `; between brackets or braces, "${NAME}" needs quotes`
	}
	p.add(number, "not valid YAML: %s", message)
}

// expansion measures a document with its aliases written out, without writing them.
type expansion struct {
	sizes map[*yaml.Node]int // of the anchors
	line  int                // where it became too large
}

func (e *expansion) of(node *yaml.Node) int {
	if node.Kind == yaml.AliasNode {
		return e.sizes[node.Alias]
	}
	if node.Anchor != "" {
		e.sizes[node] = maxExpanded // for an alias within it
	}
	size := nodeBytes + len(node.Value)
	for _, child := range node.Content {
		if size += e.of(child); size > maxExpanded {
			e.line = max(e.line, child.Line)
			break
		}
	}
	if node.Anchor != "" {
		e.sizes[node] = size
	}
	return size
}

// followed returns what an alias stands for.
func followed(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

// isBlank reports whether nothing at all was written, as after a bare "key:".
func isBlank(node *yaml.Node) bool { return isNull(node) && node.Value == "" }
