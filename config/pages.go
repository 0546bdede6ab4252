package config

import "regexp"

var (
	publicURL = regexp.MustCompile(`^https?://(?:[A-Za-z0-9._-]+|\[[0-9A-Fa-f:.]+\])(?::[0-9]{1,5})?(/[^?#]*)?$`)
	// A public path needs no escaping in a URL, a page or a cookie, and no browser or proxy would normalise it.
	publicPath = regexp.MustCompile(`^(/\.*[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*/?$`)
)

func validatePublicURL(p *problems, address string) {
	parts := publicURL.FindStringSubmatch(address)
	p.unless(address == "" || parts != nil, "api.public_url",
		"is not a URL like https://webhooks.example.com or https://example.com/webhooks, without credentials, a query or a fragment")
	if parts != nil {
		p.unless(publicPath.MatchString(parts[1]), "api.public_url",
			"the path %q may have only letters, digits and - _ . ~ between single slashes, and no segment of dots alone", parts[1])
	}
}
