package startup

import (
	"io"
	"os"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"golang.org/x/term"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/audit"
)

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
