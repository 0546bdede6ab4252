// Package config holds Fanlane's settings, and reads them from flags, the
// environment and a YAML file.
package config

import "time"

// Config is every setting of every service.
type Config struct {
	Database   Database   `mapstructure:"database"`
	Kafka      Kafka      `mapstructure:"kafka"`
	Relay      Relay      `mapstructure:"relay"`
	Dispatcher Dispatcher `mapstructure:"dispatcher"`
	DLQ        DLQ        `mapstructure:"dlq"`
	Log        Log        `mapstructure:"log"`
	Hold       Hold       `mapstructure:"hold"`
	Breaker    Breaker    `mapstructure:"breaker"`
	Egress     Egress     `mapstructure:"egress"`
	Secrets    Secrets    `mapstructure:"secrets"`
	SMTP       SMTP       `mapstructure:"smtp"`
	API        API        `mapstructure:"api"`
	Ops        Ops        `mapstructure:"ops"`
}

// Secret is text that is masked when printed. string(s) reveals it.
type Secret string

// Database is Fanlane's own Postgres.
type Database struct {
	URL Secret `mapstructure:"url"`
}

// Kafka is the cluster and its two topics.
type Kafka struct {
	Brokers     []string      `mapstructure:"brokers"`
	EventsTopic string        `mapstructure:"events_topic"`
	DLQTopic    string        `mapstructure:"dlq_topic"`
	Partitions  int           `mapstructure:"partitions"`
	Retention   time.Duration `mapstructure:"retention"`
}

// Relay configures the relay.
type Relay struct {
	Sources []Secret `mapstructure:"sources"`
}

// Dispatcher configures the dispatcher.
type Dispatcher struct {
	Group  string        `mapstructure:"group"`
	Memory ByteSize      `mapstructure:"memory"`
	Drain  time.Duration `mapstructure:"drain"`
}

// ByteSize is a number of bytes, written like 256MiB.
type ByteSize int64

// DLQ configures the dead-letter store.
type DLQ struct {
	Group     string        `mapstructure:"group"`
	Retention time.Duration `mapstructure:"retention"`
}

// Log configures the delivery log.
type Log struct {
	Retention time.Duration `mapstructure:"retention"`
	Keep      string        `mapstructure:"keep"`
}

// Hold limits how long a delivery waits for an endpoint that is not active.
type Hold struct {
	MaxAge time.Duration `mapstructure:"max_age"`
}

// Breaker says when a failing endpoint is disabled.
type Breaker struct {
	Window       int           `mapstructure:"window"`
	FailureRatio float64       `mapstructure:"failure_ratio"`
	For          time.Duration `mapstructure:"for"`
}

// Egress says where webhooks may go, and how they get there.
type Egress struct {
	AllowCIDRs []string `mapstructure:"allow_cidrs"`
	AllowHTTP  bool     `mapstructure:"allow_http"`
	Proxy      Secret   `mapstructure:"proxy"`
	CAFile     string   `mapstructure:"ca_file"`
}

// Secrets says where signing secrets and custom headers are kept.
type Secrets struct {
	Backend       string   `mapstructure:"backend"`
	MasterKey     Secret   `mapstructure:"master_key"`
	OldMasterKeys []Secret `mapstructure:"old_master_keys"`
	Vault         Vault    `mapstructure:"vault"`
}

// Vault is a KV version 2 engine.
type Vault struct {
	Address string `mapstructure:"address"`
	Token   Secret `mapstructure:"token"`
	Mount   string `mapstructure:"mount"`
}

// SMTP is the server that mails notices to tenants.
type SMTP struct {
	Host     string `mapstructure:"host"`
	Port     int    `mapstructure:"port"`
	Username string `mapstructure:"username"`
	Password Secret `mapstructure:"password"`
	From     string `mapstructure:"from"`
	TLS      string `mapstructure:"tls"`
}

// API configures the management API.
type API struct {
	Listen     string `mapstructure:"listen"`
	AdminToken Secret `mapstructure:"admin_token"`
}

// Ops is where a process serves its health and metrics.
type Ops struct {
	Listen string `mapstructure:"listen"`
}
