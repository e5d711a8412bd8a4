// Refgate is a Kubernetes ingress controller for Kong Gateway that holds only the Secrets that are referenced.
package main

import (
	"fmt"
	"os"

	"github.com/refgate/refgate/internal/cli"
)

func main() {
	if err := cli.NewCommand(os.Args[0]).Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "refgate:", err)
		os.Exit(cli.ExitStatus(err))
	}
}
