// Command relay moves committed events from the outboxes to Kafka.
package main

import (
	"os"

	"github.com/fanlane/fanlane/pkg/cli"
)

func main() {
	os.Exit(cli.Run(cli.Relay()))
}
