package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"bowerbird/internal/collection"
	"bowerbird/internal/export"
	"bowerbird/internal/glossary"
	"bowerbird/internal/search"
)

// standardOutput is the --out that streams a data set.
const standardOutput = "-"

type exportFlags struct {
	to           export.Destination
	options      export.Options
	query        search.Query
	like, unlike []string
}

func (a *app) exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export [TOPIC...] --out PATH",
		Short: "Write a data set of topics, or of whatever a search matches",
		Long: `Export writes the pictures that a topic accepts or, without one, all of them.
--search, --like and the filters narrow that as they do in a search. Of
near-duplicates it takes the largest stored copy.

Several topics become classes, each labelled with its topic's name. A picture
that more than one accepts goes by a curator's label, or to the clearly likelier
topic, or else is left out.

  folder       originals and metadata.jsonl, as Hugging Face's imagefolder
  parquet      shards with the pictures inside, as the Hugging Face Hub has them
  webdataset   tar shards, as img2dataset writes them
  csv          a list of URLs and captions, for img2dataset or a spreadsheet

The data set appears only once it is complete.`,
		Example: `  bowerbird export kingfishers --out ./dataset
  bowerbird export flamingo ibis heron --split 80,10,10 --out ./birds
  bowerbird export kingfishers --out ./shards --format webdataset --resize 512 --split 80,10,10
  bowerbird export --search 'diving -drawing' --license cc-by --out diving.csv`,
		Args:              takes(0, -1),
		ValidArgsFunction: a.completeClass,
		RunE: runs(func(ctx context.Context, args []string) (err error) {
			if err := f.complete(args); err != nil {
				return usageError{err}
			}
			if f.query.Like, err = a.examples(ctx, f.like); err != nil {
				return err
			}
			if f.query.Unlike, err = a.examples(ctx, f.unlike); err != nil {
				return err
			}
			return a.open(ctx, func(c *collection.Collection) error { return a.export(ctx, c, f) })
		}),
	}
	f.registerOutput(cmd)
	f.registerQuery(cmd)
	return cmd
}

// completeClass offers the topics that have not been named yet.
func (a *app) completeClass(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	names, directive := a.completeTopic(cmd, nil, typed)
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(args, name) }), directive
}

func (f *exportFlags) registerOutput(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options
	flags.StringVar(&f.to.Path, "out", "", "the `PATH` of a new folder, or of a .zip or .csv file; - is standard output")
	flags.StringVar((*string)(&o.Format), "format", "", "the `FORMAT`: folder (the default), parquet, webdataset or csv")
	flags.BoolVar(&f.to.Overwrite, "overwrite", false, "replace an earlier export at --out, but never anything else")
	flags.IntVar(&o.Resize, "resize", 0, "shrink pictures whose longer side is over `PX`")
	flags.BoolVar(&o.StripEXIF, "strip-exif", false, "remove EXIF and like metadata, such as where a photo was taken")
	flags.Var(&o.Split, "split", "the `SHARES` of train, validation and test, like 80,10,10, or of train and test, like 90,10")
	flags.BoolVar(&o.CounterExamples, "counter-examples", false, "add the pictures labelled no, as a second class")
	flags.BoolVar(&o.MultiLabel, "multi-label", false, "keep a picture that several topics accept, and list them all in labels")
	flags.BoolVar(&o.Background, "background", false, "add the pictures that every topic rejects, as a class; crawl with --keep all")
	flags.IntVar(&o.MaxPerClass, "max-per-class", 0, "only the best `N` pictures of each class")
	flags.IntVar(&o.ShardSize, "shard-size", 0, fmt.Sprintf("put up to `N` pictures in each shard (default %d)", export.DefaultShardSize))
	completeWith(cmd, "format", choices(string(export.Folder), string(export.Parquet), string(export.WebDataset), string(export.CSV)))
}

func (f *exportFlags) registerQuery(cmd *cobra.Command) {
	flags, q := cmd.Flags(), &f.query
	flags.StringVar(&q.Words, "search", "", "only pictures that have these `WORDS` in their text, or clearly show them")
	literalFlag(cmd, q)
	flags.StringArrayVar(&f.like, "like", nil, "rank by likeness to this `PATH`, or the stored picture of this id; repeatable")
	flags.StringArrayVar(&f.unlike, "unlike", nil, "less like this `PATH` or id; repeatable")
	flags.IntVar(&q.Limit, "limit", 0, "only the best `N` pictures")
	flags.BoolVar(&q.Duplicates, "duplicates", false, "every copy of a picture, not only the largest")
	filters := slices.Clone(search.Filters)
	for i := range filters {
		if filters[i].Name == "format" { // Here that names the data set's.
			filters[i].Name = "file-format"
		}
	}
	queryFlags(cmd, q, filters)
	queryFlags(cmd, q, search.Tuning)
	descriptorFlag(cmd, &q.Descriptor)
}

// complete fills in what the arguments imply, and returns what is wrong with them.
func (f *exportFlags) complete(args []string) error {
	if len(args) > 0 {
		f.query.Topic, f.options.Topics = args[0], args
	}
	f.options.Format = export.Format(strings.ToLower(string(f.options.Format)))
	if strings.EqualFold(filepath.Ext(f.to.Path), ".csv") {
		f.options.Format = cmp.Or(f.options.Format, export.CSV)
	}
	switch {
	case f.to.Path == "":
		return errors.New("say where to write the data set, such as --out ./dataset")
	case len(f.like) > 0 && f.query.Limit == 0 && f.options.MaxPerClass == 0 && !f.query.HasWords():
		return errors.New("--like ranks every picture: say how many of the best to export, such as --limit 500, or --max-per-class 500 with several topics")
	}
	return cmp.Or(f.options.Check(), f.query.Check())
}

func (a *app) export(ctx context.Context, c *collection.Collection, f exportFlags) error {
	a.stderr.status("Choosing pictures")
	f.options.Progress = a.stderr.bar("Exporting")
	summary, err := a.writeDataSet(ctx, export.New(c), f)
	if errors.Is(err, export.ErrBadOptions) {
		return usageError{err}
	}
	if err != nil {
		return err
	}
	a.stderr.say("Exported %s%s.", glossary.Counted(summary.Pictures, "picture"), particulars(summary))
	for _, warning := range summary.Warnings {
		a.stderr.say("%s", warning)
	}
	if a.json && f.to.Path != standardOutput {
		return a.emit(summary)
	}
	return nil
}

func (a *app) writeDataSet(ctx context.Context, exporter *export.Exporter, f exportFlags) (export.Summary, error) {
	if f.to.Path != standardOutput {
		return exporter.Save(ctx, f.to, f.query, f.options)
	}
	if file, ok := a.stdout.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return export.Summary{}, misuse("a data set is not for a terminal: pipe it to a program, or give --out a path")
	}
	return exporter.Stream(ctx, a.stdout, f.query, f.options)
}

// particulars returns " (12 MB; 8 test, 70 train)", or "" if there is nothing to add.
func particulars(s export.Summary) string {
	var parts []string
	if s.Bytes > 0 {
		parts = append(parts, glossary.Size(s.Bytes))
	}
	for _, counts := range []map[string]int{s.Splits, s.Labels} {
		var items []string
		for _, name := range slices.Sorted(maps.Keys(counts)) {
			items = append(items, glossary.Count(counts[name])+" "+name)
		}
		if len(items) > 1 {
			parts = append(parts, strings.Join(items, ", "))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return " (" + strings.Join(parts, "; ") + ")"
}
