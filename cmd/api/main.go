// Command api serves the management API.
package main

import (
	"os"

	"github.com/fanlane/fanlane/pkg/cli"
)

func main() {
	os.Exit(cli.Run(cli.API()))
}
