// Command fanlane holds every service and tool in one program.
package main

import (
	"os"

	"github.com/fanlane/fanlane/pkg/cli"
	"github.com/fanlane/fanlane/pkg/dev"
)

func main() {
	os.Exit(cli.Run(cli.Fanlane(dev.Command(), dev.BenchCommand())))
}
