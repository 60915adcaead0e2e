package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A flagGroup is a part of a long list of flags. A command shows those of its names that it has.
type flagGroup struct{ heading, names string }

var (
	topicGroup   = flagGroup{"Topic flags", "about not-about like unlike words threshold min-size descriptor keep judge"}
	requestGroup = flagGroup{"Request flags", "contact delay timeout concurrency header allow-private"}
	junkGroup    = flagGroup{"Junk flags", "gifs junk-bytes junk-side junk-aspect junk-colors junk-uses junk-paths"}
	recordGroup  = flagGroup{"Caption and log flags", "wrappers warc log metrics"}
	filterGroup  = flagGroup{"Filter flags", "label site tag min-size orientation format file-format color license author " +
		"taken-from taken-to fetched-from fetched-to link blurred upscaled"}
	rankingGroup = flagGroup{"Ranking flags", "weight descriptor model signals explain"}
)

// flagGroups divide the flags of the commands that have many, the common ones first.
// A flag goes in the first group that names it.
var flagGroups = map[string][]flagGroup{
	"crawl": {
		{"Flags", "about like scope max-images max-time contact"},
		topicGroup,
		{"Seed flags", "seeds from from-words from-limit retry-failed"},
		{"Budget flags", "max-pages max-depth max-disk"},
		{"Link flags", "include exclude pictures-in-scope render strategy"},
		requestGroup, junkGroup, recordGroup,
		{"Cluster flags", "cluster cluster-listen cluster-creds cluster-ca cluster-cert cluster-key"},
	},
	"import":  {{"Flags", "about like keep url-column caption-column"}, topicGroup, requestGroup, junkGroup, recordGroup},
	"recheck": {{"Flags", "new every older-than max-time keep"}, requestGroup, junkGroup, recordGroup},
	"search":  {{"Flags", "like unlike topic limit offset literal duplicates"}, filterGroup, rankingGroup},
	"export": {
		{"Flags", "out format split resize strip-exif overwrite shard-size"},
		{"Class flags", "counter-examples background multi-label max-per-class"},
		{"Search flags", "search literal like unlike limit duplicates"},
		filterGroup, rankingGroup,
	},
}

// groupFlags makes the help of the commands in flagGroups follow it.
func groupFlags(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		if flagGroups[cmd.Name()] != nil {
			cmd.SetUsageFunc(printGroupedUsage)
		}
	}
}

func printGroupedUsage(cmd *cobra.Command) error {
	_, err := fmt.Fprintf(cmd.OutOrStderr(), "Usage:\n  %s\n\nExamples:\n%s\n%s\nGlobal Flags:\n%s",
		cmd.UseLine(), cmd.Example, flagUsages(cmd), cmd.InheritedFlags().FlagUsages())
	return err
}

// flagUsages lists a command's own flags, each group after an empty line. One that no group names joins the first.
func flagUsages(cmd *cobra.Command) string {
	groups := flagGroups[cmd.Name()]
	if groups == nil {
		groups = []flagGroup{{heading: "Flags"}}
	}
	own, placed := cmd.LocalNonPersistentFlags(), map[*pflag.Flag]bool{}
	sets := make([]pflag.FlagSet, len(groups)) // the zero FlagSet keeps the order of adding
	place := func(group int, flag *pflag.Flag) {
		if flag != nil && !placed[flag] {
			placed[flag] = true
			sets[group].AddFlag(flag)
		}
	}
	for i, group := range groups {
		for name := range strings.FieldsSeq(group.names) {
			place(i, own.Lookup(name))
		}
	}
	own.VisitAll(func(flag *pflag.Flag) { place(0, flag) })

	var usages strings.Builder
	for i, group := range groups {
		if sets[i].HasFlags() {
			fmt.Fprintf(&usages, "\n%s:\n%s", group.heading, sets[i].FlagUsages())
		}
	}
	return usages.String()
}
