// Package kafka connects to the cluster, and creates and inspects Fanlane's two topics.
package kafka

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
	"github.com/twmb/franz-go/plugin/kzap"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/pasted"
)

// The largest batch of each topic, for its producer and as the topic's limit.
const (
	// MaxEventBytes holds the largest event and is within a broker's default limit.
	MaxEventBytes = 1 << 20
	// MaxDeadLetterBytes holds any record of the events topic, with what a
	// dead letter adds to it.
	MaxDeadLetterBytes = 4 << 20
)

// NewClient returns a client that connects on first use. opts win over its defaults.
// One that consumes is read with Poll.
func NewClient(cfg config.Kafka, log *zap.Logger, opts ...kgo.Opt) (*kgo.Client, error) {
	log, budget := log.Named("kafka"), newFetchBudget()
	all := []kgo.Opt{
		kgo.SeedBrokers(cfg.Brokers...),
		kgo.ClientID("fanlane"),
		kgo.WithLogger(kzap.New(log, kzap.Level(kgo.LogLevelWarn))),
		kgo.ProducerBatchMaxBytes(MaxEventBytes),
		kgo.ProducerBatchCompression(kgo.NoCompression()),
		kgo.WithDecompressor(budget),
		kgo.WithHooks(budget, hangUpLogger{log}, newConnections()),
	}
	if cfg.TLS.Enabled {
		tlsConfig, err := loadTLS(cfg.TLS)
		if err != nil {
			return nil, err
		}
		all = append(all, kgo.DialTLSConfig(tlsConfig))
	}
	if cfg.SASL.Mechanism != "" {
		m, err := mechanism(cfg.SASL)
		if err != nil {
			return nil, err
		}
		all = append(all, kgo.SASL(m))
	}
	cl, err := kgo.NewClient(append(all, opts...)...)
	if err != nil {
		return nil, fmt.Errorf("kafka client: %w", err)
	}
	return cl, nil
}

func loadTLS(cfg config.KafkaTLS) (*tls.Config, error) {
	out := &tls.Config{MinVersion: tls.VersionTLS12, ServerName: cfg.ServerName}
	if cfg.CAFile != "" {
		pem, err := pasted.ReadFile(cfg.CAFile)
		if err != nil {
			return nil, fmt.Errorf("kafka.tls.ca_file: %w", err)
		}
		out.RootCAs = x509.NewCertPool()
		if !out.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("kafka.tls.ca_file: %s holds no PEM certificate", cfg.CAFile)
		}
	}
	if cfg.CertFile != "" {
		cert, certErr := pasted.ReadFile(cfg.CertFile)
		key, keyErr := pasted.ReadFile(cfg.KeyFile)
		pair, err := tls.X509KeyPair(cert, key)
		if err := cmp.Or(certErr, keyErr, err); err != nil {
			return nil, fmt.Errorf("kafka.tls.cert_file and kafka.tls.key_file: %w", err)
		}
		out.Certificates = []tls.Certificate{pair}
	}
	return out, nil
}

func mechanism(cfg config.KafkaSASL) (sasl.Mechanism, error) {
	user, password := cfg.Username, string(cfg.Password)
	switch cfg.Mechanism {
	case "PLAIN":
		return plain.Auth{User: user, Pass: password}.AsMechanism(), nil
	case "SCRAM-SHA-256":
		return scram.Auth{User: user, Pass: password}.AsSha256Mechanism(), nil
	case "SCRAM-SHA-512":
		return scram.Auth{User: user, Pass: password}.AsSha512Mechanism(), nil
	case "OAUTHBEARER":
		return bearerFor(cfg.OAuth), nil
	}
	return nil, fmt.Errorf("kafka.sasl.mechanism: %q is not supported", cfg.Mechanism)
}

func logWarning(cl *kgo.Client, message string, keysAndValues ...any) {
	if log, ok := cl.OptValue(kgo.WithLogger).(kgo.Logger); ok {
		log.Log(kgo.LogLevelWarn, message, keysAndValues...)
	}
}

// CheckJoined fails until a consumer has joined its group. Without this check, a
// consumer that cannot join looks the same as one whose topic is empty.
func CheckJoined(consumer *kgo.Client) error {
	if _, generation := consumer.GroupMetadata(); generation <= 0 {
		return errors.New("not yet in the consumer group")
	}
	return nil
}
