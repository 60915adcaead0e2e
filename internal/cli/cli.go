// Package cli is the command line: a file per command, and all flags and wiring.
// It is the only package that reads flags and the environment.
//
// Results go to stdout, and progress and messages to stderr. Whatever is printed
// for a person passes through printable, since much of it was crawled.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bowerbird/internal/neural"
)

// Exit statuses.
const (
	exitDone     = 0
	exitFailed   = 1
	exitBadUsage = 2
)

// An app holds what all commands share.
type app struct {
	dir       string
	json      bool
	onlyReads bool // the command changes no facts, so a copy of the database will do
	serves    bool // a console, so names of descriptors may come in requests
	stdout    io.Writer
	stderr    *messages
	models    func() (*neural.Cache, error)

	unwritten error // why some result did not reach stdout
}

// Run runs a command line, without the program's name, and returns its exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	collectLessOften()
	a := &app{stdout: stdout, stderr: newMessages(stderr), models: modelCache()}
	root := a.rootCommand()
	root.SetArgs(spareExclusions(root, args))
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(ctx)
	a.stderr.endStatus()
	if err == nil && a.unwritten != nil {
		err = failure{a.unwritten}
	}
	_, failed := errors.AsType[failure](err)
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		a.stderr.say("bowerbird: interrupted")
		return exitFailed
	case failed && !misused:
		a.stderr.say("bowerbird: %v", err)
		return exitFailed
	default:
		a.stderr.say("bowerbird: %v\nSee `%s --help`.", err, command.CommandPath())
		return exitBadUsage
	}
}

var readingCommands = []string{"images", "search", "export", "backup", "status", "why", "topic list", "topic show", "topic score", "seeds list"}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "bowerbird",
		Short: "Collect and search pictures by what they show",
		Long: `Bowerbird is a focused image crawler and search engine. Give it a sentence or a few
example photos, and some starting URLs: it follows the links that lead to such
pictures, and keeps them, with their text, in a collection that you can search.`,
		Example: `  bowerbird crawl kingfishers --about "a kingfisher" https://birds.example/
  bowerbird search kingfisher diving
  bowerbird demo`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRun: func(cmd *cobra.Command, _ []string) {
			a.onlyReads = slices.Contains(readingCommands, strings.TrimPrefix(cmd.CommandPath(), cmd.Root().Name()+" "))
		},
	}
	root.PersistentFlags().StringVar(&a.dir, "dir", cmp.Or(os.Getenv("BOWERBIRD_DIR"), "./bowerbird-data"),
		"the collection's `folder`; also set by BOWERBIRD_DIR")
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print one JSON object per line")
	root.AddCommand(
		a.crawlCommand(),
		a.topicCommand(),
		a.seedsCommand(),
		a.addCommand(),
		a.importCommand(),
		a.recheckCommand(),
		a.imagesCommand(),
		a.searchCommand(),
		a.serveCommand(),
		a.labelCommand(),
		a.ungroupCommand(),
		a.statusCommand(),
		a.whyCommand(),
		a.exportCommand(),
		a.backupCommand(),
		a.checkCommand(),
		a.reindexCommand(),
		a.demoCommand(),
		a.modelCommand(),
		a.workerCommand(),
		a.versionCommand(),
	)
	groupFlags(root)
	return root
}

// A failure is an error of a command that ran. All others are cobra's, about its usage.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// A usageError is a mistake on the command line that only the command can see.
type usageError struct{ error }

func misuse(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// runs adapts a command's body to cobra.
func runs(body func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if err := body(cmd.Context(), args); err != nil {
			return failure{err}
		}
		return nil
	}
}

// group returns a command that only holds others.
func group(name, short, example string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use: name, Short: short, Example: example, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return fmt.Errorf("%s needs a subcommand", name) },
	}
	cmd.AddCommand(commands...)
	return cmd
}

// takes checks the number of arguments; a negative most is no limit.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing; the form is: %s", cmd.UseLine())
		case most >= 0 && len(args) > most:
			return fmt.Errorf("unexpected argument %q; the form is: %s", args[most], cmd.UseLine())
		}
		return nil
	}
}
