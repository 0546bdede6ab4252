// Command dlq stores dead letters, and lists, replays, exports and purges them.
package main

import (
	"os"

	"github.com/fanlane/fanlane/pkg/cli"
)

func main() {
	os.Exit(cli.Run(cli.DLQ()))
}
