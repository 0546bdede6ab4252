package doctor

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/webhook"
	"github.com/fanlane/fanlane/internal/manage/admintoken"
	"github.com/fanlane/fanlane/internal/platform/logo"
	"github.com/fanlane/fanlane/internal/platform/pasted"
	"github.com/fanlane/fanlane/internal/platform/startup"
)

const settingsSubject = "settings"

// LoadFailures turns an error from loading the settings into findings.
func LoadFailures(err error) []Finding {
	n := reporter{new(findingList), settingsSubject}
	for problem := range strings.Lines(err.Error()) {
		n.fail("validity", problem, "Correct it in the file, variable or flag. `fanlane serve --help` describes every setting.")
	}
	return n.list.read()
}

// Settings checks the loaded settings and the FANLANE_ environment variables.
func Settings(cfg *config.Config, environ []string) []Finding {
	n := reporter{new(findingList), settingsSubject}
	if sender, err := webhook.NewClient(cfg.Egress, nil, webhook.Sockets{}); err != nil {
		n.fail("egress", fmt.Sprintf("No webhook can be sent: %v.", err), "Correct that egress setting.")
	} else {
		sender.Close()
		n.ok("validity", "They are valid.")
	}
	if unknown := unknownVariables(environ); len(unknown) > 0 {
		n.warn("variables", "No setting reads "+strings.Join(unknown, ", ")+".", "Check the spelling: the key a.b_c is FANLANE_A_B_C.")
	}

	n.openFiles(cfg.Dispatcher.Memory, startup.OpenFileLimit())
	n.portal(cfg)
	n.pastedSecret("api.admin_token", cfg.API.AdminToken)
	n.pastedSecret("kafka.sasl.password", cfg.Kafka.SASL.Password)
	n.pastedSecret("kafka.sasl.oauth.client_secret", cfg.Kafka.SASL.OAuth.ClientSecret)
	n.pastedSecret("secrets.vault.token", cfg.Secrets.Vault.Token)
	n.pastedSecret("smtp.password", cfg.SMTP.Password)

	const generate = "Set one from `openssl rand -base64 32`."
	if token := cfg.API.AdminToken; token == "" {
		n.warn("admin token", "api.admin_token is not set, and api needs it.", generate)
	} else if len(token) < admintoken.SafeLength {
		n.warn("admin token", "api.admin_token is short enough to be guessed.", generate)
	}
	if cfg.Kafka.SASL.Mechanism == "PLAIN" && !cfg.Kafka.TLS.Enabled {
		n.warn("kafka password", "SASL PLAIN without TLS sends the password in the clear.", "Set kafka.tls.enabled.")
	}
	if cfg.Egress.AllowHTTP {
		n.warn("plain HTTP", "Webhooks may travel unencrypted.", "In production, unset egress.allow_http.")
	}
	for _, cidr := range cfg.Egress.AllowCIDRs {
		if network, err := netip.ParsePrefix(cidr); err == nil && reachesThisMachine(network) {
			n.warn("egress", "egress.allow_cidrs lets any tenant reach loopback or link-local addresses.", "In production, list only the networks of your own receivers.")
			break
		}
	}
	return n.list.read()
}

func (n reporter) portal(cfg *config.Config) {
	if path := cfg.Portal.LogoFile; path != "" {
		if _, _, err := logo.Read(path); err != nil {
			n.fail("logo", fmt.Sprintf("api would not start here: %v.", err), "Correct portal.logo_file.")
		}
	}
	if len(cfg.Portal.FrameAncestors) > 0 && cfg.API.PublicURL == "" {
		n.warn("framing", "Behind a proxy that sends no X-Forwarded-Proto: https, nobody can frame the portal.", "Set api.public_url.")
	}
}

// pastedSecret only warns, because what looks like a slip can be a part of the secret.
func (n reporter) pastedSecret(key string, secret config.Secret) {
	if err := cmp.Or(pasted.CheckOneLine(string(secret)), pasted.CheckEnds(string(secret))); err != nil {
		n.warn(key, fmt.Sprintf("It %v, and is used as written.", err), "If that is not a part of the secret, remove it from the file, variable or flag.")
	}
}

// openFiles can judge only the limit that doctor itself runs under.
func (n reporter) openFiles(memory config.ByteSize, limit int) {
	requests := lane.MostRequests(int64(memory))
	if needed := webhook.FilesFor(requests); limit < needed {
		n.warn("open files", fmt.Sprintf("Under this limit of %d open files, a dispatcher has at most %d requests in flight, where its memory allows %d.",
			limit, webhook.SocketsFor(limit, int64(memory)).InFlight, requests),
			fmt.Sprintf("Raise the dispatcher's hard limit to %d or more, with `ulimit -n` or LimitNOFILE.", needed))
	} else {
		n.ok("open files", fmt.Sprintf("A dispatcher needs %d, and this limit allows that.", needed))
	}
}

func reachesThisMachine(network netip.Prefix) bool {
	return slices.ContainsFunc([]string{"127.0.0.0/8", "::1/128", "169.254.0.0/16", "fe80::/10"}, func(near string) bool {
		return network.Overlaps(netip.MustParsePrefix(near))
	})
}

func unknownVariables(environ []string) (unknown []string) {
	known := map[string]bool{"FANLANE_API_URL": true} // from fanlane dev, for scripts
	flags := new(pflag.FlagSet)
	config.AddFlags(flags)
	flags.VisitAll(func(f *pflag.Flag) { known["FANLANE_"+strings.ToUpper(strings.ReplaceAll(f.Name, ".", "_"))] = true })
	for _, variable := range environ {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "FANLANE_") && !known[name] {
			unknown = append(unknown, name)
		}
	}
	slices.Sort(unknown)
	return unknown
}
