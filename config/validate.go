package config

import (
	"errors"
	"fmt"
	"net"
	"net/mail"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/fanlane/fanlane/config/internal/setting"
)

const minMasterKeyBytes = 16

var (
	heloName      = regexp.MustCompile(`^([A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*|\[(IPv6:)?[0-9A-Fa-f:.]+\])$`)
	topicName     = regexp.MustCompile(`^[A-Za-z0-9._-]{1,249}$`)
	saslExtension = regexp.MustCompile(`^[A-Za-z]+=[!-~]+$`)
)

// Require names each of the keys that has no value. The key "secrets" stands
// for whatever the chosen secrets backend needs.
func (c *Config) Require(keys ...string) error {
	if slices.Contains(keys, "secrets") {
		needs := []string{"secrets.master_key"}
		if c.Secrets.Backend == "vault" {
			needs = []string{"secrets.vault.address"}
		}
		keys = slices.Concat(keys, needs)
	}
	var missing []error
	for _, s := range settings {
		if slices.Contains(keys, s.Key) && format(c.field(s), s) == "" {
			missing = append(missing, fmt.Errorf("%s is required: set %s, --%s or the key in the config file", s.Key, setting.Env(s.Key), s.Key))
		}
	}
	return errors.Join(missing...)
}

type problems []error

func (p *problems) unless(ok bool, key, format string, args ...any) {
	if !ok {
		*p = append(*p, fmt.Errorf("%s: %s", key, fmt.Sprintf(format, args...)))
	}
}

func (p *problems) unlessReadable(key, path string) {
	if path != "" {
		_, err := os.ReadFile(path)
		p.unless(err == nil, key, "%v", err)
	}
}

// validate checks the rules that a field's tags cannot express. It refuses a
// setting that would be ignored because another one is missing.
func (c *Config) validate() error {
	var p problems
	c.Kafka.validate(&p)
	c.Egress.validate(&p)
	c.Secrets.validate(&p)
	c.SMTP.validate(&p)
	c.Tracing.validate(&p)
	p.unless(c.Dispatcher.Group != c.DLQ.Group, "dlq.group", "must differ from dispatcher.group")
	p.unless(c.API.Listen == "" || isAddress(c.API.Listen), "api.listen", "%q is not host:port", c.API.Listen)
	p.unless(c.Ops.Listen == "" || isAddress(c.Ops.Listen), "ops.listen", "%q is not host:port", c.Ops.Listen)
	validatePublicURL(&p, c.API.PublicURL)
	c.Portal.validate(&p, c.API.PublicURL)
	for _, cidr := range c.API.TrustedProxies {
		_, err := netip.ParsePrefix(cidr)
		p.unless(err == nil, "api.trusted_proxies", "%q is not a network like 10.0.0.0/8", cidr)
	}
	token := string(c.API.AdminToken)
	p.unless(token == strings.TrimSpace(token), "api.admin_token", "begins or ends with white space, which HTTP cannot carry")
	return errors.Join(p...)
}

func (k *Kafka) validate(p *problems) {
	for _, broker := range k.Brokers {
		p.unless(isAddress(broker), "kafka.brokers", "%q is not host:port", broker)
	}
	p.unless(topicName.MatchString(k.EventsTopic), "kafka.events_topic", "%q is not a topic name", k.EventsTopic)
	p.unless(topicName.MatchString(k.DLQTopic), "kafka.dlq_topic", "%q is not a topic name", k.DLQTopic)
	p.unless(k.EventsTopic != k.DLQTopic, "kafka.dlq_topic", "must differ from kafka.events_topic")

	p.unless(k.TLS.Enabled || k.TLS == KafkaTLS{}, "kafka.tls.enabled", "must be true for the other kafka.tls keys to apply")
	p.unless((k.TLS.CertFile == "") == (k.TLS.KeyFile == ""), "kafka.tls.cert_file", "goes together with kafka.tls.key_file")
	p.unlessReadable("kafka.tls.ca_file", k.TLS.CAFile)
	p.unlessReadable("kafka.tls.cert_file", k.TLS.CertFile)
	p.unlessReadable("kafka.tls.key_file", k.TLS.KeyFile)
	k.SASL.validate(p)
}

func (s *KafkaSASL) validate(p *problems) {
	switch {
	case s.Mechanism == "OAUTHBEARER":
		p.unless(s.Username == "" && s.Password == "", "kafka.sasl.username", "and kafka.sasl.password do not apply to OAUTHBEARER")
		s.OAuth.validate(p)
	case s.OAuth != KafkaOAuth{}:
		p.unless(false, "kafka.sasl.mechanism", "must be OAUTHBEARER for the kafka.sasl.oauth keys to apply")
	case *s != KafkaSASL{}:
		p.unless(s.Mechanism != "", "kafka.sasl.mechanism", "is required for SASL")
		p.unless(s.Username != "", "kafka.sasl.username", "is required for SASL")
		p.unless(s.Password != "", "kafka.sasl.password", "is required for SASL")
	}
}

func (o *KafkaOAuth) validate(p *problems) {
	u, err := url.Parse(o.TokenURL)
	p.unless(err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && u.User == nil && !u.Query().Has("client_secret"),
		"kafka.sasl.oauth.token_url", "must be a URL like https://login.example.com/oauth2/token, without credentials")
	p.unless(o.ClientID != "", "kafka.sasl.oauth.client_id", "is required for OAUTHBEARER")
	p.unless(o.ClientSecret != "", "kafka.sasl.oauth.client_secret", "is required for OAUTHBEARER")
	for _, pair := range split(o.Extensions, ",") {
		p.unless(saslExtension.MatchString(pair) && !strings.HasPrefix(pair, "auth="), "kafka.sasl.oauth.extensions",
			"%q is not name=value, with a name of letters other than auth", pair)
	}
}

func (e *Egress) validate(p *problems) {
	for _, cidr := range e.AllowCIDRs {
		_, err := netip.ParsePrefix(cidr)
		p.unless(err == nil, "egress.allow_cidrs", "%q is not a network like 10.20.0.0/16", cidr)
	}
	p.unless(e.Proxy == "" || isURL(string(e.Proxy)), "egress.proxy", "is not a URL like http://proxy.example.com:3128")
	p.unlessReadable("egress.ca_file", e.CAFile)
}

func (s *Secrets) validate(p *problems) {
	p.unless(s.MasterKey == "" || len(s.MasterKey) >= minMasterKeyBytes, "secrets.master_key",
		"must be at least %d bytes; openssl rand -base64 32 makes one", minMasterKeyBytes)
	for i, key := range s.OldMasterKeys {
		p.unless(len(key) >= minMasterKeyBytes, "secrets.old_master_keys",
			"key %d is shorter than %d bytes; commas separate the keys of a flag or a variable, so put one that has a comma in a file", i+1, minMasterKeyBytes)
	}
	p.unless(s.Vault.Address == "" || isURL(s.Vault.Address) || strings.HasPrefix(s.Vault.Address, "unix:///"),
		"secrets.vault.address", "is not a URL like https://vault.example.com:8200")
}

func (s *SMTP) validate(p *problems) {
	if s.Host == "" {
		p.unless(s.From == "" && s.Username == "" && s.Password == "" && s.HELO == "", "smtp.host", "is required for the other smtp keys to apply")
		return
	}
	_, err := mail.ParseAddress(s.From)
	p.unless(err == nil, "smtp.from", "must be a mail address when smtp.host is set")
	p.unless(s.HELO == "" || heloName.MatchString(s.HELO), "smtp.helo", "is not a name like hooks.example.com, or an address like [192.0.2.1]")
	p.unless(!isAddress(s.Host), "smtp.host", "takes no port: that is smtp.port")
	p.unless(s.Password == "" || s.Username != "", "smtp.username", "is required with smtp.password")
}

func (t *Tracing) validate(p *problems) {
	if t.Endpoint == "" {
		inEnvironment := os.Getenv("OTEL_EXPORTER_OTLP_ENDPOINT")+os.Getenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")+os.Getenv("OTEL_TRACES_EXPORTER") != ""
		p.unless(inEnvironment || len(t.Headers) == 0 && t.SampleRatio == 0, "tracing.endpoint", "is required for the other tracing keys to apply")
	} else {
		u, err := url.Parse(t.Endpoint)
		p.unless(err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && u.User == nil && u.RawQuery == "",
			"tracing.endpoint", "is not a URL like http://localhost:4318; credentials go in tracing.headers")
	}
	for i, header := range t.Headers {
		name, value, found := strings.Cut(string(header), "=")
		p.unless(found && httpguts.ValidHeaderFieldName(name) && httpguts.ValidHeaderFieldValue(value),
			"tracing.headers", "item %d is not name=value", i+1)
	}
}

func isAddress(text string) bool {
	host, port, err := net.SplitHostPort(text)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	return err == nil && !strings.ContainsAny(host, " ,/")
}

func isURL(text string) bool {
	u, err := url.Parse(text)
	return err == nil && u.Scheme != "" && u.Host != ""
}
