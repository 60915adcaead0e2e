// Bowerbird is a focused image crawler and search engine.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"bowerbird/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills at once
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}
