package dispatcher

import (
	"cmp"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/fanlane/fanlane/config"
)

// consumerSettings says how a member reads the events topic.
func consumerSettings(cfg *config.Config) []kgo.Opt {
	return []kgo.Opt{
		kgo.FetchMaxBytes(int32(min(cfg.Dispatcher.Memory/64, 32<<20))),
		kgo.FetchMaxWait(2 * time.Second),
		// Partitions that were added get an owner soon enough for their adoption.
		kgo.MetadataMaxAge(15 * time.Second),
		kgo.SessionTimeout(cmp.Or(cfg.Dispatcher.SessionTimeout, config.Default().Dispatcher.SessionTimeout)),
		kgo.RebalanceTimeout(cfg.Dispatcher.Drain + stopAllowance + callTimeout),
	}
}
