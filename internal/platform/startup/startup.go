// Package startup turns a command line into settings and a logger, and reports the
// binary's version.
package startup

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"golang.org/x/term"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/audit"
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

// Logger writes to out. After 100 lines with the same message in a second it keeps
// one in 100, so that a failing endpoint cannot flood the log. It keeps all of the audit log's.
func Logger(cfg config.Log, out io.Writer) *zap.Logger {
	encoding := zap.NewProductionEncoderConfig()
	encoding.EncodeTime = zapcore.RFC3339NanoTimeEncoder
	encoding.EncodeDuration = zapcore.StringDurationEncoder
	encoder := zapcore.NewJSONEncoder(encoding)
	if cfg.Format == "console" || cfg.Format == "auto" && IsTerminal(out) {
		encoding.EncodeTime = zapcore.TimeEncoderOfLayout(time.TimeOnly + ".000")
		encoding.EncodeLevel = zapcore.CapitalLevelEncoder
		encoding.ConsoleSeparator = "  "
		encoder = zapcore.NewConsoleEncoder(encoding)
	}
	level, _ := zapcore.ParseLevel(cfg.Level) // checked with the other settings
	core := zapcore.NewCore(encoder, zapcore.Lock(zapcore.AddSync(out)), level)
	return zap.New(sampler{zapcore.NewSamplerWithOptions(core, time.Second, 100, 100), core})
}

// sampler passes the audit log's lines round the core that drops some.
type sampler struct {
	zapcore.Core
	all zapcore.Core
}

func (s sampler) With(fields []zapcore.Field) zapcore.Core {
	return sampler{s.Core.With(fields), s.all.With(fields)}
}

func (s sampler) Check(line zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if line.Message == audit.LogMessage {
		return s.all.Check(line, checked)
	}
	return s.Core.Check(line, checked)
}

// IsTerminal says whether a person is reading out.
func IsTerminal(out io.Writer) bool {
	f, ok := out.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}
