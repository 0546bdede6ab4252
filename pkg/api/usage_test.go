package api

import "testing"

func TestReadingUsage(t *testing.T) {
	t.Parallel()
	f := start(t)
	acme, other := f.newTenant("acme"), f.newTenant("other")
	f.must(201, "POST /v1/tenants", object{"id": "-x", "name": `=SUM(1,"2")`})
	f.exec(`INSERT INTO fanlane.usage VALUES ('acme', '2026-11-30', 1, 2, 3, 4), ('acme', '2026-12-01', 10, 20, 30, 40),
		('acme', '2027-01-01', 100, 200, 300, 400), ('-x', '2026-12-31', 5, 6, 7, 8)`)
	f.exec(`INSERT INTO fanlane.usage_increments VALUES (DEFAULT, '{acme,typo}', '{2026-12-01,2026-12-01}', '{1000,9}', '{0,0}', '{0,0}', '{1,0}')`)

	const path, december = "/v1/tenants/acme/usage", "?since=2026-12-01&until=2027-01-01"
	want := `{"data":[{"day":"2026-12-01","events":1010,"deliveries":20,"delivered":30,"attempts":41}],` +
		`"total":{"events":1010,"deliveries":20,"delivered":30,"attempts":41}}` + "\n"
	equal(t, "December", f.must(200, "GET "+path+december).raw, want)
	equal(t, "its own", acme.must(200, "GET /v1/usage"+december).raw, want)
	other.must(200, "GET /v1/usage").has(object{"data": "[]", "total.events": 0})
	other.refused(403, "admin_only", "GET "+path)
	for query, days := range map[string]string{
		"":                  "[2026-11-30 2026-12-01 2027-01-01]",
		"?until=2026-12-01": "[2026-11-30]",
		"?since=2026-12-01T23:00:00Z&until=2027-01-01T00:00:01Z":      "[2026-12-01 2027-01-01]",
		"?since=2026-12-01T00:30:00+01:00&until=2026-12-01T00:00:00Z": "[2026-11-30]",
	} {
		equal(t, query, f.all(path+query, "day"), days)
	}
	f.refused(400, "invalid_time", "GET "+path+"?since=2026-12-01&until=2026-12-01")
	f.refused(400, "invalid_time", "GET "+path+"?since=December")
	f.refused(404, "not_found", "GET /v1/tenants/typo/usage")

	b := f.browser()
	b.signIn("")
	b.must(200, "GET /dashboard/usage"+december).says("acme 1,010 20 30 41", `=SUM(1,"2") 5 6 7 8`, "Events1,015")
	b.must(200, "GET /dashboard/tenants/acme/usage"+december).says("2026-12-01 1,010 20 30 41")
	equal(t, "all tenants' file", b.must(200, "GET /dashboard/usage.csv"+december).raw,
		"tenant,name,events,deliveries,delivered,attempts\nacme,,1010,20,30,41\n'-x,\"'=SUM(1,\"\"2\"\")\",5,6,7,8\n")
	equal(t, "one tenant's file", b.must(200, "GET /dashboard/tenants/acme/usage.csv"+december).raw,
		"tenant,day,events,deliveries,delivered,attempts\nacme,2026-12-01,1010,20,30,41\n")
}
