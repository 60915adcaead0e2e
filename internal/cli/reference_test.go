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

func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, sub := range cmd.Commands() {
		eachCommand(sub, visit)
	}
}

// writeEntry describes a command as its help does, and gives each alias a heading of its own.
func writeEntry(reference *strings.Builder, cmd *cobra.Command) {
	name := strings.TrimPrefix(cmd.CommandPath(), "bowerbird ")
	fmt.Fprintf(reference, "\n### %s\n\n%s.\n\n", name, cmd.Short)
	if cmd.Long != "" {
		fmt.Fprintf(reference, "```text\n%s\n```\n\n", cmd.Long)
	}
	fmt.Fprintf(reference, "```text\n%s\n%s```\n", strings.TrimSuffix(cmd.UseLine(), " [flags]"),
		strings.ReplaceAll(flagUsages(cmd), "\n      --", "\n  --"))
	for _, alias := range cmd.Aliases {
		fmt.Fprintf(reference, "\n### %s\n\nAnother name for [`%s`](#%s).\n",
			strings.TrimSuffix(name, cmd.Name())+alias, name, strings.ReplaceAll(name, " ", "-"))
	}
}

func TestEveryCommandHasAnExampleAndIsInTheReference(t *testing.T) {
	root := new(app).rootCommand()
	var generated strings.Builder
	fmt.Fprintf(&generated, "\nEvery command takes these flags.\n\n```text\n%s```\n", strings.ReplaceAll(root.PersistentFlags().FlagUsages(), "      --", "  --"))
	eachCommand(root, func(cmd *cobra.Command) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		if !cmd.HasSubCommands() {
			writeEntry(&generated, cmd)
		}
	})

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
