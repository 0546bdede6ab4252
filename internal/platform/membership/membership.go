// Package membership keeps a service in its consumer group.
package membership

import (
	"errors"
	"slices"

	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/platform/position"
)

// Keep calls member, which joins the group and works until it has left. It calls it again after an
// error for which position.MustRejoin holds, or one of alsoAfter, and returns any other result.
func Keep(log *zap.Logger, member func() error, alsoAfter ...error) error {
	for {
		err := member()
		if !position.MustRejoin(err) && !slices.ContainsFunc(alsoAfter, func(cause error) bool { return errors.Is(err, cause) }) {
			return err
		}
		log.Warn(err.Error() + ": rejoining the group")
	}
}
