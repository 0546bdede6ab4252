package eventtype

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

var (
	escapeToken   = strings.NewReplacer("~", "~0", "/", "~1")
	unescapeToken = strings.NewReplacer("~1", "/", "~0", "~")
)

func keysOf(a, b object) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}

// lookUp follows a JSON pointer in a fragment, and returns nil if it leads nowhere.
func lookUp(value any, fragment string) any {
	pointer, _ := url.PathUnescape(fragment)
	for _, token := range strings.Split(pointer, "/")[1:] {
		items, _ := value.([]any)
		fields, _ := value.(object)
		value = fields[unescapeToken.Replace(token)]
		if i, err := strconv.Atoi(token); err == nil && i >= 0 && i < len(items) {
			value = items[i]
		}
	}
	return value
}

func same(at string, was, is any) error {
	if canonical(was) == canonical(is) {
		return nil
	}
	return fmt.Errorf("%s changes from %s to %s", at, excerpt(was), excerpt(is))
}

// sameSet takes a lone value as a set of one, and nil as the empty set.
func sameSet(at string, was, is any) error {
	members := func(set any) object {
		items, several := set.([]any)
		if !several && set != nil {
			items = []any{set}
		}
		byText := object{}
		for _, item := range items {
			byText[canonical(item)] = item
		}
		return byText
	}
	before, after := members(was), members(is)
	for _, text := range keysOf(before, after) {
		if _, had := before[text]; !had {
			return fmt.Errorf("%s gains %s", at, excerpt(after[text]))
		} else if _, has := after[text]; !has {
			return fmt.Errorf("%s loses %s", at, excerpt(before[text]))
		}
	}
	return nil
}

func excerpt(value any) string {
	text, _ := json.Marshal(value) // it was decoded from JSON
	return fmt.Sprintf("%.100s", text)
}

// SameJSON reports whether two texts hold the same JSON value, however it is written.
func SameJSON(a, b []byte) bool {
	first, err := parse(a, maxExampleDepth)
	second, other := parse(b, maxExampleDepth)
	return err == nil && other == nil && canonical(first) == canonical(second)
}

// canonical is the same for JSON values that differ only in white space, escapes, the order of keys or the form of numbers.
func canonical(value any) string {
	var parts []string
	switch value := value.(type) {
	case object:
		for _, key := range keysOf(value, nil) {
			parts = append(parts, strconv.Quote(key)+":"+canonical(value[key]))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case []any:
		for _, item := range value {
			parts = append(parts, canonical(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case json.Number:
		if number, ok := new(big.Rat).SetString(string(value)); ok {
			return number.RatString()
		}
	}
	return fmt.Sprintf("%#v", value)
}
