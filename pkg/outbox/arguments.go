package outbox

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/jackc/pgx/v5/pgconn"
)

const argumentCount = 8

var argumentNames = [argumentCount]string{
	"tenant", "type", "resource_id", "data", "idempotency_key", "api_version", "callback_url", "traceparent",
}

// arguments lists what fanlane.emit takes, with "" for NULL. The limits are
// the database's to check; this refuses only what cannot be sent there as text.
func (e *Event) arguments() ([argumentCount]string, error) {
	callback := e.CallbackURL
	if !isText(callback) {
		// In quotes it is text that can be stored, and never a URL.
		callback = strconv.Quote(callback)
	}
	values := [...]string{e.Tenant, e.Type, e.ResourceID, string(e.Data), e.IdempotencyKey, e.APIVersion, callback, e.Traceparent}
	for i, value := range values {
		if !isText(value) {
			return values, &pgconn.PgError{
				Severity: "ERROR",
				Code:     "22023",
				Message:  argumentNames[i] + " must be valid UTF-8 with no NUL byte",
			}
		}
	}
	return values, nil
}

func isText(s string) bool { return utf8.ValidString(s) && strings.IndexByte(s, 0) < 0 }

func nilIfEmpty(value *string) *string {
	if *value == "" {
		return nil
	}
	return value
}

var arrayEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// arrayLiteral writes a Postgres text[] as text, which every driver of database/sql can carry.
func arrayLiteral(values []*string) string {
	elements := make([]string, len(values))
	for i, value := range values {
		if elements[i] = "NULL"; value != nil {
			elements[i] = `"` + arrayEscaper.Replace(*value) + `"`
		}
	}
	return "{" + strings.Join(elements, ",") + "}"
}
