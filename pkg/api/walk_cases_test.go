package api

import (
	"maps"
	"strings"
)

// This file says who may do what, by the names of the walk's visitors. It is
// written from docs/access.md, and uses nothing that a route or a page declares.
const (
	admins    = "admin_token admin"
	operators = admins + " operate"
	readers   = operators + " read"

	// Acme's own credentials join those in its part of the API, and in its portal.
	andKey   = " key"
	andLink  = " link"
	andLinks = " link read-only"
	everyone = readers + " emit portal key link read-only other-key other-link nobody"
)

// step is what a request does for those who may make it.
type step struct {
	who    string
	status int
	action string // of its one audit entry, if it makes one
	body   string // JSON, or a form, with the words of scene.fill
	given  string // what must be so first, for scene.prepare
}

const (
	anEventBody = `{"tenant":"acme","type":"a.b","resource_id":"r","data":"` + payloadMark + `"}`
	aHeader     = `"headers":{"X-Key":"` + headerMark + `$n"}`
)

var routeSteps = map[string]step{
	"GET /openapi.json": {who: everyone, status: 200},

	"POST /v1/events":       {admins + " emit", 202, "", anEventBody, ""},
	"POST /v1/events/batch": {admins + " emit", 202, "", `{"events":[` + anEventBody + `]}`, ""},

	"POST /v1/operator-tokens":           {admins, 201, "operator_token.created", `{"name":"ci","role":"read"}`, ""},
	"GET /v1/operator-tokens":            {who: readers, status: 200},
	"DELETE /v1/operator-tokens/{id}":    {admins, 204, "operator_token.revoked", "", ""},
	"POST /v1/dashboard-links":           {admins, 201, "dashboard_link.created", `{"role":"read"}`, ""},
	"POST /v1/tenants/{id}/portal-links": {admins + " portal", 201, "portal_link.created", `{"actor":"ann"}`, ""},

	"POST /v1/tenants":                          {admins, 201, "tenant.created", `{"id":"new$n","secret":"` + importedSecret + `"}`, ""},
	"GET /v1/tenants":                           {who: readers, status: 200},
	"GET /v1/tenants/{id}":                      {who: readers, status: 200},
	"PATCH /v1/tenants/{id}":                    {admins, 200, "tenant.updated", `{"name":"$n","limits":{"max_endpoints":5},"suspended":true}`, "a spare tenant"},
	"DELETE /v1/tenants/{id}":                   {admins, 204, "tenant.deleted", "", "a spare tenant"},
	"GET /v1/tenants/{id}/usage":                {who: readers, status: 200},
	"POST /v1/tenants/{id}/api-keys":            {admins, 201, "api_key.created", "", ""},
	"GET /v1/tenants/{id}/api-keys":             {who: readers, status: 200},
	"DELETE /v1/tenants/{id}/api-keys/{key_id}": {admins, 204, "api_key.revoked", "", ""},

	"GET /v1/retry-policies":        {who: readers, status: 200},
	"PUT /v1/retry-policies/{name}": {admins, 200, "retry_policy.created", `{"delays":["1s"]}`, ""},
	"PUT /v1/event-types/{type}":    {admins, 200, "event_type.updated", `{"description":"$n","example":"` + payloadMark + `"}`, ""},
	"DELETE /v1/event-types/{type}": {admins, 204, "event_type.retired", "", ""},
	"GET /v1/event-types":           {who: readers + andKey, status: 200},
	"GET /v1/asyncapi.json":         {who: readers + andKey, status: 200},
	"GET /v1/audit":                 {who: readers + andKey, status: 200},
	"GET /v1/usage":                 {who: readers + andKey, status: 200},

	"POST /v1/webhooks":               {admins + andKey, 201, "endpoint.created", `{"url":"$url","own_secret":true,` + aHeader + `}`, ""},
	"POST /v1/webhooks/preview":       {readers + andKey, 200, "", `{"event_id":"$event"}`, ""},
	"GET /v1/webhooks":                {who: readers + andKey, status: 200},
	"GET /v1/webhooks/{id}":           {who: readers + andKey, status: 200},
	"PATCH /v1/webhooks/{id}":         {admins + andKey, 200, "endpoint.updated", `{"url":"$url/next","auth":{"basic":{"username":"u","password":"` + headerMark + `"}},` + aHeader + `}`, ""},
	"DELETE /v1/webhooks/{id}":        {admins + andKey, 204, "endpoint.deleted", "", ""},
	"POST /v1/webhooks/{id}/pull":     {admins + andKey, 200, "", `{"wait":"0s"}`, "a pull endpoint"},
	"POST /v1/webhooks/{id}/test":     {operators + andKey, 200, "endpoint.tested", "", ""},
	"POST /v1/webhooks/{id}/pause":    {operators + andKey, 200, "endpoint.paused", "", ""},
	"POST /v1/webhooks/{id}/resume":   {operators + andKey, 200, "endpoint.resumed", "", "pause"},
	"POST /v1/webhooks/{id}/disable":  {operators + andKey, 200, "endpoint.disabled", "", ""},
	"POST /v1/webhooks/{id}/enable":   {operators + andKey, 200, "endpoint.enabled", "", "disable"},
	"POST /v1/webhooks/{id}/retry":    {operators + andKey, 202, "endpoint.retried", "", "a waiting delivery"},
	"POST /v1/webhooks/{id}/backfill": {operators + andKey, 202, "endpoint.backfilled", `{"since":"1h"}`, "a dead letter"},
	"GET /v1/webhooks/{id}/lanes":     {who: readers + andKey, status: 200},

	"POST /v1/webhooks/secrets/rotate":    {admins + andKey, 200, "secret.rotated", "", ""},
	"DELETE /v1/webhooks/secrets/retired": {admins + andKey, 200, "secret.revoked", "", "a retired key"},
	"GET /v1/webhooks/secrets/status":     {who: readers + andKey, status: 200},

	"GET /v1/webhooks/deliveries":              {who: readers + andKey, status: 200},
	"GET /v1/webhooks/deliveries/{id}":         {who: readers + andKey, status: 200},
	"POST /v1/webhooks/deliveries/{id}/resend": {operators + andKey, 202, "delivery.resent", "", ""},
	"POST /v1/webhooks/deliveries/{id}/retry":  {operators + andKey, 202, "delivery.retried", "", "a waiting delivery"},
	"POST /v1/webhooks/deliveries/{id}/skip":   {operators + andKey, 202, "delivery.skipped", "", "a waiting delivery"},
	"GET /v1/webhooks/dead-letters":            {who: readers + andKey, status: 200},
	"GET /v1/webhooks/dead-letters/{id}":       {who: readers + andKey, status: 200},
	"POST /v1/webhooks/dead-letters/replay":    {operators + andKey, 202, "replay.started", `{"event_id":"$event"}`, ""},
	"GET /v1/replays/{id}":                     {who: readers + andKey, status: 200},
	"DELETE /v1/replays/{id}":                  {operators + andKey, 200, "replay.cancelled", "", ""},
	"GET /v1/events":                           {who: readers + andKey, status: 200},
	"GET /v1/events/{id}":                      {who: readers + andKey, status: 200},
	"POST /v1/events/{id}/replay":              {operators + andKey, 202, "event.replayed", `{"endpoint_id":"$endpoint"}`, ""},
}

// Where pages are mounted.
const (
	inDashboard = "/dashboard"
	inTenant    = "/dashboard/tenants/{tenant}"
	inPortal    = "/portal/{tenant}"
)

var pageSteps = merged(
	mounted(map[string]step{
		"GET /portal":             {who: everyone, status: 401},
		"POST /dashboard/sign-in": {who: readers, status: 303, body: "token=$bearer"},
	}, ""),
	mounted(map[string]step{
		"GET ":       {who: readers + andLinks, status: 200},
		"GET /find":  {who: readers + andLinks, status: 200},
		"GET /audit": {who: readers + andLinks, status: 200},

		"GET /dead-letters":         {who: readers + andLinks, status: 200},
		"GET /dead-letters/{id}":    {who: readers + andLinks, status: 200},
		"GET /dead-letters/replay":  {who: operators + andLink, status: 200},
		"POST /dead-letters/replay": {operators + andLink, 303, "replay.started", "tenant=acme&event=$event", ""},
		"GET /replays/{id}":         {who: readers + andLinks, status: 200},
		"POST /replays/{id}/cancel": {operators + andLink, 303, "replay.cancelled", "", ""},
	}, inDashboard, inTenant, inPortal),
	mounted(map[string]step{
		"GET /timeline":                {who: readers + andLinks, status: 200, body: "resource=$resource"},
		"GET /events/{id}":             {who: readers + andLinks, status: 200},
		"POST /events/{id}/replay":     {operators + andLink, 303, "event.replayed", "endpoint=$endpoint", ""},
		"GET /deliveries":              {who: readers + andLinks, status: 200},
		"GET /deliveries/{id}":         {who: readers + andLinks, status: 200},
		"POST /deliveries/{id}/resend": {operators + andLink, 303, "delivery.resent", "", ""},
		"POST /deliveries/{id}/retry":  {operators + andLink, 303, "delivery.retried", "", "a waiting delivery"},
		"POST /deliveries/{id}/skip":   {operators + andLink, 303, "delivery.skipped", "", "a waiting delivery"},
		"GET /endpoints/{id}":          {who: readers + andLinks, status: 200},
		"POST /endpoints/{id}/pause":   {operators + andLink, 303, "endpoint.paused", "", ""},
		"POST /endpoints/{id}/resume":  {operators + andLink, 303, "endpoint.resumed", "", "pause"},
		"POST /endpoints/{id}/enable":  {operators + andLink, 303, "endpoint.enabled", "", "disable"},
		"POST /endpoints/{id}/retry":   {operators + andLink, 303, "endpoint.retried", "", "a waiting delivery"},
	}, inTenant, inPortal),
	mounted(map[string]step{
		"POST /sign-out": {who: readers + andLinks, status: 303},
	}, inDashboard, inPortal),
	mounted(map[string]step{
		"GET /usage":     {who: readers, status: 200},
		"GET /usage.csv": {who: readers, status: 200},
	}, inDashboard, inTenant),
	mounted(map[string]step{
		"GET /endpoints":           {who: readers, status: 200},
		"GET /tenants":             {who: readers, status: 200},
		"GET /tokens":              {who: readers, status: 200},
		"POST /tokens":             {admins, 200, "operator_token.created", "name=ci&role=read", ""},
		"POST /tokens/{id}/revoke": {admins, 303, "operator_token.revoked", "", ""},
	}, inDashboard),
	mounted(map[string]step{
		"POST /portal":          {who: readers, status: 303},
		"POST /limits":          {admins, 303, "tenant.updated", "max_endpoints=5", "a spare tenant"},
		"POST /suspend":         {admins, 303, "tenant.updated", "", "a spare tenant"},
		"POST /lift-suspension": {admins, 303, "tenant.updated", "", "a suspended tenant"},
	}, inTenant),
	mounted(map[string]step{
		"GET /endpoints/new":          {who: admins + andLink, status: 200},
		"POST /endpoints/new":         {admins + andLink, 303, "endpoint.created", "url=$url&ping=on&headers=X-Key:" + headerMark, ""},
		"GET /endpoints/{id}/edit":    {who: admins + andLink, status: 200},
		"POST /endpoints/{id}/edit":   {admins + andLink, 303, "endpoint.updated", "url=$url/next&headers=X-Key:" + headerMark + "$n", ""},
		"GET /endpoints/{id}/delete":  {who: admins + andLink, status: 200},
		"POST /endpoints/{id}/delete": {admins + andLink, 303, "endpoint.deleted", "", ""},
		"POST /endpoints/{id}/test":   {operators + andLink, 303, "endpoint.tested", "", ""},
		"GET /secret":                 {who: readers + andLinks, status: 200},
		"POST /secret":                {admins + andLink, 200, "secret.rotated", "", ""},
		"POST /secret/revoke":         {admins + andLink, 303, "secret.revoked", "", "a retired key"},
		"GET /event-types":            {who: readers + andLinks, status: 200},
		"GET /event-types/{type}":     {who: readers + andLinks, status: 200},
	}, inPortal),
)

// mounted puts steps below some prefixes. No portal link counts in the dashboard.
func mounted(steps map[string]step, prefixes ...string) map[string]step {
	all := map[string]step{}
	for _, prefix := range prefixes {
		for pattern, s := range steps {
			if strings.HasPrefix(prefix, inDashboard) {
				s.who, _, _ = strings.Cut(s.who, andLink)
			}
			all[strings.Replace(pattern, " ", " "+prefix, 1)] = s
		}
	}
	return all
}

func merged(groups ...map[string]step) map[string]step {
	all := map[string]step{}
	for _, group := range groups {
		maps.Copy(all, group)
	}
	return all
}
