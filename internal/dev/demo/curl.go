package demo

import "github.com/fanlane/fanlane/internal/dev/stack"

// curl is a POST as one line for a shell.
func (d *demo) curl(tenant, path, body string) string {
	line := "curl -X POST " + stack.ShellQuote(d.stack.APIURL()+path) + " -H " + stack.ShellQuote("Authorization: Bearer "+string(d.stack.Config.API.AdminToken))
	if tenant != "" {
		line += " -H " + stack.ShellQuote("Fanlane-Tenant: "+tenant)
	}
	if body != "" {
		line += " -H 'Content-Type: application/json' -d " + stack.ShellQuote(body)
	}
	return line
}
