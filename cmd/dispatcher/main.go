// Command dispatcher delivers events from Kafka to endpoints.
package main

import (
	"os"

	"github.com/fanlane/fanlane/pkg/cli"
)

func main() {
	os.Exit(cli.Run(cli.Dispatcher()))
}
