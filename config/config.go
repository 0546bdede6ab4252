// Package config holds Fanlane's settings, and reads them from flags, the
// environment and a YAML file.
package config

import "time"

//go:generate go run ./internal/generate fanlane.example.yaml ../docs/configuration.md

// Config is every setting of every service.
//
// A field is all it takes to add a setting: its key, variable, flag and
// documentation come from the tags. "min" and "max" bound a number, "oneof"
// lists the choices, and a duration without a "min" must be above zero.
type Config struct {
	Database   Database   `mapstructure:"database"`
	Kafka      Kafka      `mapstructure:"kafka"`
	Relay      Relay      `mapstructure:"relay"`
	Dispatcher Dispatcher `mapstructure:"dispatcher"`
	DLQ        DLQ        `mapstructure:"dlq"`
	Log        Log        `mapstructure:"log"`
	Audit      Audit      `mapstructure:"audit"`
	Hold       Hold       `mapstructure:"hold"`
	Breaker    Breaker    `mapstructure:"breaker"`
	Egress     Egress     `mapstructure:"egress"`
	Secrets    Secrets    `mapstructure:"secrets"`
	SMTP       SMTP       `mapstructure:"smtp"`
	API        API        `mapstructure:"api"`
	Portal     Portal     `mapstructure:"portal"`
	Ops        Ops        `mapstructure:"ops"`
	Tracing    Tracing    `mapstructure:"tracing"`
}

// Database is Fanlane's own Postgres.
type Database struct {
	URL Secret `mapstructure:"url" ends:"trim" help:"URL of Fanlane's own database, on Postgres 15 or later. Required."`
}

// Kafka is the cluster and its two topics.
type Kafka struct {
	Brokers           []string      `mapstructure:"brokers" help:"Bootstrap brokers, each as host:port. Required by relay, dispatcher and dlq. With them, api shows lag on its dashboard."`
	EventsTopic       string        `mapstructure:"events_topic" default:"fanlane.events" help:"Topic that carries events."`
	DLQTopic          string        `mapstructure:"dlq_topic" default:"fanlane.dlq" help:"Topic that carries dead letters."`
	Partitions        int           `mapstructure:"partitions" default:"24" min:"1" max:"10000" help:"Partitions of a topic that Fanlane creates, and so the most dispatchers that can work."`
	ReplicationFactor int           `mapstructure:"replication_factor" default:"0" min:"0" max:"32767" help:"Replicas of a topic that Fanlane creates. 0 leaves it to the broker."`
	Retention         time.Duration `mapstructure:"retention" default:"7d" help:"Retention of a topic that Fanlane creates. Kafka keeps bodies this long, even a deleted tenant's."`
	MaxRequestSize    ByteSize      `mapstructure:"max_request_size" default:"100MiB" min:"64KiB" max:"1GiB" help:"Largest request that the brokers take. Fanlane's are within 1 MB anyway, unless a single record is larger."`
	TLS               KafkaTLS      `mapstructure:"tls"`
	SASL              KafkaSASL     `mapstructure:"sasl"`
}

// KafkaTLS encrypts connections to the brokers.
type KafkaTLS struct {
	Enabled    bool   `mapstructure:"enabled" default:"false" help:"Connect to the brokers over TLS."`
	CAFile     string `mapstructure:"ca_file" help:"PEM certificates to trust in place of the system's."`
	CertFile   string `mapstructure:"cert_file" help:"PEM client certificate, for mutual TLS."`
	KeyFile    string `mapstructure:"key_file" help:"PEM key of the client certificate."`
	ServerName string `mapstructure:"server_name" help:"Name to expect in the brokers' certificates, if not the one dialled."`
}

// KafkaSASL authenticates to the brokers.
type KafkaSASL struct {
	Mechanism string     `mapstructure:"mechanism" oneof:"PLAIN SCRAM-SHA-256 SCRAM-SHA-512 OAUTHBEARER" help:"SASL mechanism, if the brokers want one."`
	Username  string     `mapstructure:"username" help:"User, for PLAIN and SCRAM."`
	Password  Secret     `mapstructure:"password" help:"Password of that user."`
	OAuth     KafkaOAuth `mapstructure:"oauth"`
}

// KafkaOAuth is how OAUTHBEARER gets its tokens, by the client credentials grant.
type KafkaOAuth struct {
	TokenURL     string `mapstructure:"token_url" help:"URL of the token endpoint. Required for OAUTHBEARER."`
	ClientID     string `mapstructure:"client_id" help:"Client id at the token endpoint. Required for OAUTHBEARER."`
	ClientSecret Secret `mapstructure:"client_secret" help:"Secret of that client. Required for OAUTHBEARER."`
	Scope        string `mapstructure:"scope" help:"Scopes to ask for, separated by spaces."`
	Extensions   string `mapstructure:"extensions" help:"SASL extensions to send with the token, like logicalCluster=lkc-1,identityPoolId=pool-1."`
}

// Relay configures the relay.
type Relay struct {
	Sources []Secret `mapstructure:"sources" ends:"trim" separator:" " help:"URLs of application databases whose outboxes are relayed too."`
}

// Dispatcher configures the dispatcher.
type Dispatcher struct {
	Group  string        `mapstructure:"group" default:"fanlane-dispatcher" help:"Consumer group of the dispatchers."`
	Memory ByteSize      `mapstructure:"memory" default:"256MiB" min:"16MiB" help:"Memory that one dispatcher plans its work around."`
	Drain  time.Duration `mapstructure:"drain" default:"5s" help:"How long requests in flight get to finish at a stop or a rebalance."`
	// The least SessionTimeout outlasts a dispatcher's lease, so one that was frozen wakes unable to send.
	SessionTimeout time.Duration `mapstructure:"session_timeout" default:"8s" min:"8s" max:"1h" help:"How long a dispatcher that has died keeps its partitions. The brokers limit the choice."`
}

// DLQ configures the dead-letter store.
type DLQ struct {
	Group          string        `mapstructure:"group" default:"fanlane-dlq" help:"Consumer group of the dlq service."`
	Retention      time.Duration `mapstructure:"retention" default:"90d" help:"How long dead letters are kept."`
	SessionTimeout time.Duration `mapstructure:"session_timeout" default:"10s" min:"6s" max:"1h" help:"How long a dlq service that has died keeps its partitions. The brokers limit the choice."`
}

// Log configures the delivery log, and the lines that a process writes.
type Log struct {
	Retention time.Duration `mapstructure:"retention" default:"72h" help:"How long the delivery log is kept."`
	Keep      string        `mapstructure:"keep" default:"all" oneof:"all failures" help:"What the delivery log records. With failures, a delivery that succeeds at once is left out."`
	Level     string        `mapstructure:"level" default:"info" oneof:"debug info warn error" help:"Least severe line that the process writes to standard error."`
	Format    string        `mapstructure:"format" default:"auto" oneof:"auto json console" help:"Form of those lines. With auto, console on a terminal and JSON elsewhere."`
}

// Audit configures the log of who changed what.
type Audit struct {
	Retention time.Duration `mapstructure:"retention" default:"400d" help:"How long the audit log's entries are kept. The api service deletes older ones."`
}

// Hold limits how long a delivery waits for an endpoint that is not active.
type Hold struct {
	MaxAge time.Duration `mapstructure:"max_age" default:"30d" help:"How long a delivery is held for a paused or disabled endpoint or a suspended tenant, or waits to be pulled, before it becomes a dead letter. Under strict ordering any wait counts, and the endpoint is disabled first."`
}

// Breaker says when a failing endpoint is disabled.
type Breaker struct {
	Window       int           `mapstructure:"window" default:"100" min:"1" max:"10000" help:"How many of an endpoint's latest attempts the breaker looks at."`
	FailureRatio float64       `mapstructure:"failure_ratio" default:"0.5" min:"0" max:"1" help:"Share of failures among them above which the endpoint is failing."`
	For          time.Duration `mapstructure:"for" default:"1h" min:"0s" help:"How long an endpoint may be failing before it is disabled. One whose latest attempt succeeded is spared, and ten successes in a row end the period."`
}

// Egress says where webhooks may go, and how they get there.
type Egress struct {
	AllowCIDRs []string `mapstructure:"allow_cidrs" help:"Networks that endpoints may be on although they are not public, like 10.20.0.0/16."`
	AllowHTTP  bool     `mapstructure:"allow_http" default:"false" help:"Allow endpoints without TLS."`
	Proxy      Secret   `mapstructure:"proxy" ends:"trim" help:"URL of a proxy for webhooks. HTTPS_PROXY and its kin are not used for them."`
	CAFile     string   `mapstructure:"ca_file" help:"PEM certificates to trust for endpoints."`
}

// Secrets says where signing secrets, custom headers and credentials are kept.
type Secrets struct {
	Backend       string   `mapstructure:"backend" default:"database" oneof:"database vault" help:"Where signing secrets, custom headers and credentials are kept."`
	MasterKey     Secret   `mapstructure:"master_key" ends:"keep" help:"Random text of 16 bytes or more that seals secrets. Required by dispatcher and api under the database backend."`
	OldMasterKeys []Secret `mapstructure:"old_master_keys" ends:"keep" help:"Other master keys that may open secrets while the key is being changed."`
	Vault         Vault    `mapstructure:"vault"`
}

// Vault is a KV version 2 engine.
type Vault struct {
	Address string `mapstructure:"address" help:"URL of Vault or of a Vault Proxy, which may be unix:///path. Required under the vault backend."`
	Token   Secret `mapstructure:"token" ends:"trim" help:"Vault token, which is renewed while Vault allows. Its file is read again for each call. Leave it unset behind a Vault Proxy with auto-auth."`
	// TokenFile is where Token is read again from. Load sets it from secrets.vault.token_file.
	TokenFile string `mapstructure:"-"`
	Namespace string `mapstructure:"namespace" help:"Vault namespace of the mount, such as admin/payments."`
	Mount     string `mapstructure:"mount" default:"secret" help:"Mount path of a KV version 2 engine."`
}

// SMTP is the server that mails notices to tenants.
type SMTP struct {
	Host     string `mapstructure:"host" help:"Mail server for notices to tenants. Without one, no mail is sent."`
	Port     int    `mapstructure:"port" default:"587" min:"1" max:"65535" help:"Port of the mail server."`
	Username string `mapstructure:"username" help:"User on the mail server, if it wants one."`
	Password Secret `mapstructure:"password" help:"Password of that user."`
	From     string `mapstructure:"from" help:"Sender of the notices. Required with a mail server."`
	TLS      string `mapstructure:"tls" default:"starttls" oneof:"starttls tls none" help:"How the connection to the mail server is encrypted."`
	HELO     string `mapstructure:"helo" help:"Name to greet the mail server with. Unset, it is the host's name if that is a full one, and otherwise its address."`
}

// API configures the management API.
type API struct {
	Listen         string   `mapstructure:"listen" default:"127.0.0.1:8080" help:"Address of the HTTP API, the portal and the dashboard."`
	PublicURL      string   `mapstructure:"public_url" help:"Where browsers reach api, like https://webhooks.example.com or https://example.com/webhooks. Sign-in links begin with it, and under https cookies are Secure. Unset, it is taken from each request."`
	AdminToken     Secret   `mapstructure:"admin_token" help:"Bearer token of the operator. Required by api."`
	RateLimit      int      `mapstructure:"rate_limit" default:"1000" min:"0" help:"Requests a second that one tenant's API keys may make to each api process. 0 is no limit. An operator's token has none."`
	TrustedProxies []string `mapstructure:"trusted_proxies" help:"Networks of the proxies in front of api, like 10.0.0.0/8. Behind them, failed sign-ins are counted by the address in X-Forwarded-For. Unset, all clients of a proxy count as one."`
}

// Portal brands the customers' pages, and lets your own pages frame them.
type Portal struct {
	Name           string   `mapstructure:"name" help:"Name in the portal's header and titles, in place of Fanlane's. At most 60 characters."`
	LogoFile       string   `mapstructure:"logo_file" help:"PNG, JPEG, GIF, WebP or SVG of at most 512 KiB for the portal's header. api reads it at start."`
	Accent         string   `mapstructure:"accent" help:"Colour of the portal's buttons and links, like #0b7a5c. In YAML it needs quotes."`
	FrameAncestors []string `mapstructure:"frame_ancestors" help:"Origins that may frame the portal, like https://app.example.com or https://*.example.com. It takes HTTPS, except on localhost."`
}

// Ops is where a process serves its health and metrics.
type Ops struct {
	Listen string `mapstructure:"listen" help:"Address of /healthz, /readyz and /metrics; port 0 takes a free one. Unset, it is on 127.0.0.1: serve 9470, relay 9471, dispatcher 9472, dlq 9473, api 9474."`
}

// Tracing is where the relay and the dispatcher send OpenTelemetry spans.
type Tracing struct {
	Endpoint    string   `mapstructure:"endpoint" help:"URL of a collector that takes OTLP over HTTP, like http://localhost:4318. Without one, the OTEL_* variables apply."`
	Headers     []Secret `mapstructure:"headers" ends:"trim" help:"Headers for the collector, each as name=value."`
	SampleRatio float64  `mapstructure:"sample_ratio" default:"0" min:"0" max:"1" help:"Share of the events without a traceparent for which the relay begins a trace."`
}
