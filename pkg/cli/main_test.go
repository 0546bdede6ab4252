package cli

import (
	"testing"

	"github.com/fanlane/fanlane/pkg/internal/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }
