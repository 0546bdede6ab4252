// Package startup turns a command line into settings and a logger, and reports the
// binary's version.
package startup

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/postgres"
)

// ConfigError is a mistake in the settings, which the operator has to fix.
type ConfigError struct{ Err error }

func (e ConfigError) Error() string { return postgres.Redact(e.Err.Error()) }
func (e ConfigError) Unwrap() error { return e.Err }

// Load overlays cfg with the operator's settings and checks the result.
func Load(cfg *config.Config, flags *pflag.FlagSet, required ...string) error {
	if err := cfg.Load(flags); err != nil {
		return ConfigError{err}
	}
	problems := []error{cfg.Require(required...)}
	if cfg.Database.URL != "" {
		problems = append(problems, checkURL("database.url", &cfg.Database.URL))
	}
	for i := range cfg.Relay.Sources {
		problems = append(problems, checkURL(fmt.Sprintf("relay.sources, item %d", i+1), &cfg.Relay.Sources[i]))
	}
	if err := errors.Join(problems...); err != nil {
		return ConfigError{err}
	}
	return nil
}

// checkURL also drops the white space that a pasted URL brings along.
func checkURL(key string, url *config.Secret) error {
	*url = config.Secret(strings.TrimSpace(string(*url)))
	if err := postgres.CheckURL(string(*url)); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}
