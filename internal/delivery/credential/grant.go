package credential

import "time"

// Grant is the Authorization header of a request.
type Grant struct {
	Header string
	Echoes

	renewAt time.Time // zero if it has no known end
}

func newGrant(header string, secrets ...string) *Grant {
	return &Grant{Header: header, Echoes: EchoesOf(secrets...)}
}
