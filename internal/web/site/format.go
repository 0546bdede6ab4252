package site

import (
	"bytes"
	"encoding/json"
	"html/template"
	"net/url"
	"strings"
	"time"

	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/platform/wording"
	"github.com/fanlane/fanlane/internal/web/format"
)

var functions = template.FuncMap{
	"asset":             func(name string) string { return builtIn[name].url },
	"capital":           wording.Capital,
	"segment":           url.PathEscape,
	"join":              strings.Join,
	"now":               time.Now,
	"list":              func(items ...string) []string { return items },
	"number":            wording.Number,
	"count":             wording.Count,
	"percent":           wording.Percent,
	"span":              wording.Span,
	"millis":            wording.Millis,
	"ago":               func(t time.Time) string { return wording.Ago(time.Since(t)) },
	"timestamp":         timestamp,
	"iso":               func(t time.Time) string { return t.UTC().Format(time.RFC3339) },
	"text":              func(s string) string { return strings.ToValidUTF8(s, "\uFFFD") },
	"value":             valueText,
	"indent":            indent,
	"str":               request.OrZero[string],
	"outcome":           outcome,
	"reason":            format.Reason,
	"status":            format.Status,
	"deadLetterOutcome": format.DeadLetterOutcome,
	"job":               format.Job,
	"ordering":          format.Ordering,
	"condition":         format.Condition,
	"waitsFor":          format.WaitsFor,
}

// timestamp leaves the year out of a time that is close to now.
func timestamp(t time.Time) string {
	if time.Since(t).Abs() > 30*24*time.Hour || t.UTC().Year() != time.Now().UTC().Year() {
		return t.UTC().Format("Jan 2, 2006, 15:04:05 UTC")
	}
	return t.UTC().Format("Jan 2, 15:04:05 UTC")
}

// outcome takes the optional fields that deliveries, attempts and dead letters have.
func outcome(failure *string, code any) string {
	status := 0
	switch code := code.(type) {
	case *int:
		status = request.OrZero(code)
	case *int32:
		status = int(request.OrZero(code))
	}
	return format.Outcome(request.OrZero(failure), status)
}

// valueText is empty for a field without a value, and JSON for one that is not text.
func valueText(value any) (string, error) {
	if text, isText := value.(string); isText || value == nil {
		return text, nil
	}
	encoded, err := json.Marshal(value)
	return string(encoded), err
}

// indent lays JSON out without changing a token. It returns "" for anything
// else, and where deep nesting would make the result huge.
func indent(body string) string {
	var out bytes.Buffer
	if len(body) > 64<<10 || strings.Count(body, "[")+strings.Count(body, "{") > 500 || json.Indent(&out, []byte(body), "", "  ") != nil {
		return ""
	}
	return out.String()
}
