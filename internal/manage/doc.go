// Package manage is the logic behind the API's settings: tenants, endpoints, retry policies,
// event types and tokens. Its package apply makes them match a file.
//
// It may import history and the wings below it.
package manage
