package audit

import "slices"

// Action says what was done, and to which kind of thing.
type Action string

// Actions lists them all, as docs/audit.md does.
var Actions []string

// ActionsOfTenants lists those that can concern a single tenant.
func ActionsOfTenants() []string {
	general := []Action{
		OperatorTokenCreated, OperatorTokenRevoked, DashboardLinkCreated, RetryPolicyCreated, RetryPolicyUpdated,
		EventTypeCreated, EventTypeUpdated, EventTypeRetired, PartitionsAdopted, SchemaMigrated,
	}
	return slices.DeleteFunc(slices.Clone(Actions), func(name string) bool { return slices.Contains(general, Action(name)) })
}

func action(name string) Action {
	Actions = append(Actions, name)
	return Action(name)
}

// The actions.
var (
	TenantCreated = action("tenant.created")
	TenantUpdated = action("tenant.updated")
	TenantDeleted = action("tenant.deleted")
	TenantErased  = action("tenant.erased")

	APIKeyCreated        = action("api_key.created")
	APIKeyRevoked        = action("api_key.revoked")
	OperatorTokenCreated = action("operator_token.created")
	OperatorTokenRevoked = action("operator_token.revoked")
	PortalLinkCreated    = action("portal_link.created")
	DashboardLinkCreated = action("dashboard_link.created")

	EndpointCreated    = action("endpoint.created")
	EndpointUpdated    = action("endpoint.updated")
	EndpointDeleted    = action("endpoint.deleted")
	EndpointPaused     = action("endpoint.paused")
	EndpointResumed    = action("endpoint.resumed")
	EndpointDisabled   = action("endpoint.disabled")
	EndpointEnabled    = action("endpoint.enabled")
	EndpointBackfilled = action("endpoint.backfilled")
	EndpointReleased   = action("endpoint.released")
	EndpointRetried    = action("endpoint.retried")
	EndpointTested     = action("endpoint.tested")

	SecretRotated = action("secret.rotated")
	SecretRevoked = action("secret.revoked")

	DeliveryRetried   = action("delivery.retried")
	DeliverySkipped   = action("delivery.skipped")
	DeliveryResent    = action("delivery.resent")
	EventReplayed     = action("event.replayed")
	ReplayStarted     = action("replay.started")
	ReplayCancelled   = action("replay.cancelled")
	DeadLettersPurged = action("dead_letters.purged")

	RetryPolicyCreated = action("retry_policy.created")
	RetryPolicyUpdated = action("retry_policy.updated")
	EventTypeCreated   = action("event_type.created")
	EventTypeUpdated   = action("event_type.updated")
	EventTypeRetired   = action("event_type.retired")

	PartitionsAdopted = action("partitions.adopted")
	SchemaMigrated    = action("schema.migrated")
)
