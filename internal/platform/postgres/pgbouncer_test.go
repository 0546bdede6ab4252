//go:build programs

package postgres_test

import (
	"testing"

	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestAPipelinePreparesNothingThroughPgBouncer(t *testing.T) {
	t.Parallel()
	direct, _ := testbed.EmptyPostgres(t)
	if got := preparedAfterRepeats(t, testbed.PgBouncer(t, direct, 1)); got != 0 {
		t.Errorf("%d prepared statements", got)
	}
}
