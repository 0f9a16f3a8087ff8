// Erkb tells the schema of a repository from its source, with no database and no build.
package main

import (
	"os"

	"erkb/cli"
)

func main() { os.Exit(cli.Main(os.Args)) }
