package egress

import (
	"context"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// MaxURLBytes is the length of the longest URL that is accepted.
const MaxURLBytes = 2048

var (
	// Underscores and doubled hyphens break the standard, but are in use.
	hostProfile = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false))
	hostName    = regexp.MustCompile(`^([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?$`)
)

// Parse applies the rules that need no lookup, and fails with a *Refusal. The
// result is ASCII throughout and has no fragment. Its RawPath is always set,
// to the path as it was written.
func (r *Rules) Parse(rawURL string) (*url.URL, error) {
	if len(rawURL) > MaxURLBytes {
		return nil, &Refusal{InvalidURL, fmt.Sprintf("the URL is longer than %d bytes", MaxURLBytes)}
	}
	if !utf8.ValidString(rawURL) || strings.ContainsFunc(rawURL, isSpaceOrControl) {
		return nil, &Refusal{InvalidURL, "the URL has a space or a control character in or around it"}
	}
	rawURL, _, _ = strings.Cut(rawURL, "#")
	u, err := url.Parse(rawURL)
	switch {
	case err != nil || u.Scheme == "" || u.Hostname() == "":
		return nil, &Refusal{InvalidURL, "expected a URL such as https://example.com/webhooks"}
	case u.Scheme != "https" && (u.Scheme != "http" || !r.allowHTTP):
		return nil, &Refusal{HTTPSRequired, "the URL must begin with https://"}
	case u.User != nil:
		return nil, &Refusal{CredentialsInURL, "put credentials in a custom header, not in the URL"}
	}
	if u.Host, err = asciiAuthority(u); err != nil {
		return nil, err
	}
	if _, err := r.resolveWithoutDNS(u.Hostname()); err != nil {
		return nil, err
	}
	if u.RawPath == "" {
		u.RawPath = u.EscapedPath()
	}
	u.RawPath, u.RawQuery = escapeNonASCII(u.RawPath), escapeNonASCII(u.RawQuery)
	return u, nil
}

// CheckForm returns a *Refusal for a URL that no settings would admit. It looks nothing up.
func CheckForm(_ context.Context, rawURL string) error {
	widest := Rules{allowHTTP: true, allowed: []netip.Prefix{netip.MustParsePrefix("0.0.0.0/0"), netip.MustParsePrefix("::/0")}}
	_, err := widest.Parse(rawURL)
	return err
}

func isSpaceOrControl(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

// asciiAuthority maps the host before any rule reads it, so that full-width
// digits and the like cannot disguise an address.
func asciiAuthority(u *url.URL) (string, error) {
	host := u.Hostname()
	if addr, err := netip.ParseAddr(host); err == nil && addr.Is6() {
		host = "[" + host + "]"
	} else if host, err = hostProfile.ToASCII(host); err != nil || len(host) > 254 || !hostName.MatchString(host) {
		return "", &Refusal{InvalidURL, "the host is not a valid name or address"}
	}
	if u.Port() == "" {
		return host, nil
	}
	if port, err := strconv.ParseUint(u.Port(), 10, 16); err != nil || port == 0 {
		return "", &Refusal{InvalidURL, "the port must be from 1 to 65535"}
	}
	return host + ":" + u.Port(), nil
}

// escapeNonASCII encodes the bytes that a request line cannot carry, and no others.
func escapeNonASCII(s string) string {
	escaped := make([]byte, 0, len(s))
	for _, b := range []byte(s) {
		if b < utf8.RuneSelf {
			escaped = append(escaped, b)
		} else {
			escaped = fmt.Appendf(escaped, "%%%02X", b)
		}
	}
	return string(escaped)
}
