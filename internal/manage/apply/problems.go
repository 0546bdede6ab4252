package apply

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fanlane/fanlane/internal/platform/wording"
)

// Problem is a fault of a file. Its message holds no secret.
type Problem struct {
	Line    int
	Message string
}

// Problems are all the faults of a file, which is then not applied at all.
type Problems []Problem //nolint:errname // it is a list first, and an error only if it is not empty

func (p Problems) Error() string {
	return "the file has " + wording.Count(len(p), "problem") + ", so nothing was changed"
}

func (p *Problems) add(line int, format string, args ...any) {
	*p = append(*p, Problem{line, fmt.Sprintf(format, args...)})
}

// inOrder lists a fault once, even if it is under an anchor that is used many times.
func (p Problems) inOrder() Problems {
	slices.SortFunc(p, func(a, b Problem) int { return cmp.Or(a.Line-b.Line, strings.Compare(a.Message, b.Message)) })
	return slices.Compact(p)
}
