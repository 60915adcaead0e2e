package cli

import (
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func helpOf(t *testing.T, command string) string {
	var help strings.Builder
	if status := Run(t.Context(), []string{command, "--help"}, &help, io.Discard); status != exitDone {
		t.Fatalf("%s --help exits with %d", command, status)
	}
	return help.String()
}

func TestLongListsOfFlagsAreGroupedAndWhole(t *testing.T) {
	const longestList = 12
	known := map[string]bool{}
	for _, cmd := range new(app).rootCommand().Commands() {
		help := helpOf(t, cmd.Name())
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			known[flag.Name] = true
			if times := strings.Count(help, "\n      --"+flag.Name+" "); times != 1 {
				t.Errorf("the help of %s lists --%s %d times", cmd.Name(), flag.Name, times)
			}
		})
	}
	eachCommand(new(app).rootCommand(), func(cmd *cobra.Command) {
		for list := range strings.SplitSeq(flagUsages(cmd), "\n\n") {
			if heading, _, _ := strings.Cut(strings.TrimSpace(list), "\n"); heading == "Flags:" && strings.Count(list, "\n      --") > longestList {
				t.Errorf("%s starts with over %d flags: divide them in flagGroups", cmd.CommandPath(), longestList)
			}
		}
	})
	for command, groups := range flagGroups {
		for _, group := range groups {
			for name := range strings.FieldsSeq(group.names) {
				if !known[name] {
					t.Errorf("the groups of %s name --%s, which no command has", command, name)
				}
			}
		}
	}
}

func TestHelpStartsWithTheCommonFlags(t *testing.T) {
	_, flags, _ := strings.Cut(helpOf(t, "crawl"), "\nFlags:\n")
	common, rest, _ := strings.Cut(flags, "\n\n")
	if !strings.Contains(common, "--max-images") || strings.Contains(common, "--cluster") || !strings.Contains(rest, "Cluster flags:\n      --cluster ") {
		t.Errorf("the flags of crawl are:\n%s", flags)
	}
}
