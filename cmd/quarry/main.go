// Quarry learns tile maps from examples, generates new ones, and proves that they
// can be played. Run it with --help for its commands.
package main

import (
	"os"

	"github.com/quarry-maps/quarry/internal/cli"
)

func main() { os.Exit(cli.Main()) }
