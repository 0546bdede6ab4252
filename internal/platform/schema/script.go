// Package schema installs Fanlane's database objects, and checks that a
// database has the ones that this binary was built for.
package schema

import (
	"embed"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

var (
	// A change to these files raises the revision in install_outbox.sql.
	//go:embed outbox
	outboxFiles embed.FS
	//go:embed install_outbox.sql
	installOutboxSQL string
)

const emitGrants = `
GRANT USAGE ON SCHEMA fanlane TO %[1]s;
GRANT EXECUTE ON FUNCTION
    fanlane.emit(text, text, text, text, text, text, text, text),
    fanlane.emit(text, text, text, json, text, text, text, text),
    fanlane.emit(text, text, text, jsonb, text, text, text, text),
    fanlane.emit_batch, fanlane.emitted
TO %[1]s;
`

const relayGrants = `
GRANT USAGE ON SCHEMA fanlane TO %[1]s;
GRANT SELECT, DELETE ON fanlane.outbox TO %[1]s;
GRANT EXECUTE ON FUNCTION fanlane.next_batch, fanlane.await_batch, fanlane.sweep_keys, fanlane.outbox_format TO %[1]s;
`

// Options says what to install, and for whom.
type Options struct {
	// OutboxOnly leaves out all that an application's database does not need.
	OutboxOnly bool
	// EmitRoles may emit, and RelayRoles may drain the outbox.
	EmitRoles, RelayRoles []string
}

// OutboxScript is the SQL that installs the outbox and grants the roles their
// rights. It can be run again, and leaves transactions to whoever runs it.
func OutboxScript(opts Options) string {
	return strings.Replace(installOutboxSQL, "{outbox}", outboxSQL(), 1) + grants(opts)
}

// outboxSQL joins the files in the order of their names. Reading embedded files cannot fail.
func outboxSQL() string {
	files, _ := outboxFiles.ReadDir("outbox")
	texts := make([]string, len(files))
	for i, file := range files {
		text, _ := outboxFiles.ReadFile("outbox/" + file.Name())
		texts[i] = string(text)
	}
	return strings.Join(texts, "\n")
}

func grants(opts Options) string {
	var script strings.Builder
	for _, role := range opts.EmitRoles {
		fmt.Fprintf(&script, emitGrants, pgx.Identifier{role}.Sanitize())
	}
	for _, role := range opts.RelayRoles {
		fmt.Fprintf(&script, relayGrants, pgx.Identifier{role}.Sanitize())
	}
	return script.String()
}
