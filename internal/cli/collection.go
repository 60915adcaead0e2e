package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"bowerbird/internal/collection"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// open runs fn on the collection, which must exist.
func (a *app) open(ctx context.Context, fn func(*collection.Collection) error) error {
	open := store.Open
	if a.onlyReads {
		open = func(ctx context.Context, dir string) (*store.Store, error) {
			return store.OpenToRead(ctx, dir, schema.Scratch{os.TempDir(), "/dev/shm"})
		}
	}
	s, err := open(ctx, a.dir)
	if errors.Is(err, store.ErrNoCollection) {
		return fmt.Errorf("%w: name another folder with --dir, or start one with `bowerbird crawl TOPIC --about TEXT URL`", err)
	}
	return a.use(ctx, s, err, fn)
}

// create runs fn on the collection, which it starts if there is none.
func (a *app) create(ctx context.Context, fn func(*collection.Collection) error) error {
	s, err := store.Create(ctx, a.dir)
	return a.use(ctx, s, err, fn)
}

func (a *app) use(ctx context.Context, s *store.Store, err error, fn func(*collection.Collection) error) error {
	if err != nil {
		return err
	}
	descriptors := a.descriptor
	if a.serves {
		descriptors = a.consoleDescriptors(ctx, s)
	}
	c := collection.New(s, collection.Options{
		Descriptors: descriptors, Installer: installer{a}, Log: a.stderr.logger(),
		Describing: a.showEmbedding, Grouping: a.stderr.bar("Looking for edited copies"), Measuring: a.showMeasuring(),
		JudgingSkipped: a.showJudgingSkipped(),
	})
	err = fn(c)
	c.Stop()
	return errors.Join(err, s.Close())
}

// openTopic runs fn on the collection and one of its topics.
func (a *app) openTopic(ctx context.Context, name string, fn func(*collection.Collection, store.Topic) error) error {
	return a.open(ctx, func(c *collection.Collection) error {
		t, err := c.Topic(ctx, name)
		if err != nil {
			return fmt.Errorf("%w. `bowerbird topic add NAME --about TEXT` creates one", err)
		}
		return fn(c, t)
	})
}

// skip tells of a file that is passed over.
func (a *app) skip(name string, err error) { a.stderr.say("skipped %s: %v", name, err) }

// completeTopic completes a flag, or a command's first argument, with the names of topics.
func (a *app) completeTopic(cmd *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	if len(args) > 0 && cmd.Flags().Lookup("topic") == nil {
		return nil, cobra.ShellCompDirectiveDefault
	}
	_ = a.open(cmd.Context(), func(c *collection.Collection) error { // without a collection there is nothing to offer
		topics, err := c.Topics(cmd.Context())
		for _, t := range topics {
			names = append(names, t.Name)
		}
		return err
	})
	return names, cobra.ShellCompDirectiveNoFileComp
}

// completeWith completes a flag's value. It fails only for a flag that does not exist.
func completeWith(cmd *cobra.Command, flag string, complete cobra.CompletionFunc) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, complete))
}

func choices(values ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
}
