package cli

import (
	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"
)

func tenantsCommand() *cobra.Command {
	list := newAdminRemote("list", "List the tenants", func(r *remote, _ []string) error {
		tenants, err := r.list("/v1/tenants", 0)
		if err != nil {
			return err
		}
		return r.table(tenants, "ID\tORDERING\tRETRY POLICY\tSIGNATURE\tCONTACT\tCREATED\tSUSPENDED\tNAME", func(t gjson.Result) []any {
			return fields(t, "id", "ordering", "retry_policy", "signature_scheme", "contact_email", "created_at", "suspended_at", "name")
		})
	})
	return remoteGroup("tenants", "List the tenants", list)
}
