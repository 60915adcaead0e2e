package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"bowerbird/store"
)

func (a *app) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "check",
		Short:   "Verify the database and every stored file",
		Example: "  bowerbird check",
		Args:    takes(0, 0),
		RunE: runs(func(ctx context.Context, _ []string) error {
			return a.open(ctx, func(c collection) error { return a.check(ctx, c) })
		}),
	}
}

func (a *app) check(ctx context.Context, c collection) error {
	var problems []store.Problem
	files, err := c.Check(ctx, func(p store.Problem) { problems = append(problems, p) })
	err = errors.Join(err, list(a, problems, nil, func(p store.Problem) []string { return []string{p.Message, p.File} }))
	if err != nil {
		return err
	}
	if len(problems) > 0 {
		return fmt.Errorf("found %s", counted(len(problems), "problem"))
	}
	a.stderr.say("The database and %s are sound.", counted(files, "file"))
	return nil
}
