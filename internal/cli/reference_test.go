package cli

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

var rewrite = flag.Bool("rewrite", false, "rewrite the command reference")

const referencePath = "../../docs/commands.md"

// The reference is written by hand down to this heading, and from the help after it.
const generatedPart = "## All commands\n"

func TestEveryCommandHasAnExampleAndIsInTheReference(t *testing.T) {
	var generated strings.Builder
	var describe func(*cobra.Command)
	describe = func(cmd *cobra.Command) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for _, sub := range cmd.Commands() {
			describe(sub)
		}
		if cmd.HasSubCommands() {
			return
		}
		fmt.Fprintf(&generated, "\n### %s\n\n%s.\n\n```\n%s\n", strings.TrimPrefix(cmd.CommandPath(), "bowerbird "), cmd.Short,
			strings.TrimSuffix(cmd.UseLine(), " [flags]"))
		if flags := cmd.LocalNonPersistentFlags(); flags.HasFlags() {
			generated.WriteString(strings.ReplaceAll("\n"+flags.FlagUsages(), "\n    ", "\n")[1:])
		}
		generated.WriteString("```\n")
	}
	describe(new(app).rootCommand())

	reference, err := os.ReadFile(referencePath)
	if err != nil {
		t.Fatal(err)
	}
	written, _, _ := strings.Cut(string(reference), generatedPart)
	if want := written + generatedPart + generated.String(); *rewrite {
		if err := os.WriteFile(referencePath, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(reference) != want {
		t.Error("docs/commands.md differs from the help: run `make reference`")
	}
}
