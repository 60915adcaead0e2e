package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"bowerbird/features"
	"bowerbird/internal/collection"
	"bowerbird/internal/glossary"
	"bowerbird/internal/search"
)

func (a *app) searchCommand() *cobra.Command {
	var q search.Query
	var like, unlike []string
	cmd := &cobra.Command{
		Use:   "search [WORDS...]",
		Short: "Search by words, by example or by both",
		Long: `Search by words, by example or by both, best first. Words may include
"a phrase", an -exclusion and a prefix*; quote those for the shell. With neither
words nor examples, it lists the pictures that pass the filters.

Words are looked for in the pictures' text. Where pictures have siglip2 vectors
(see reindex), words in many languages also find what they show. MATCH tells which.`,
		Example: `  bowerbird search kingfisher diving -drawing
  bowerbird search a bird with a fish in its beak
  bowerbird search '"common kingfisher"' --color blue --min-size 600
  bowerbird search kingfisher --blurred no --upscaled no
  bowerbird search branch --like perched.jpg --unlike 412 --explain`,
		PreRun: a.mentionFlagsTakenAsWords,
		RunE: runs(func(ctx context.Context, args []string) (err error) {
			q.Words = strings.Join(args, " ")
			if q.Limit < 1 {
				return misuse("--limit must be 1 or more")
			}
			if err := q.Check(); err != nil {
				return usageError{err}
			}
			if q.Like, err = a.examples(ctx, like); err != nil {
				return err
			}
			if q.Unlike, err = a.examples(ctx, unlike); err != nil {
				return err
			}
			return a.open(ctx, func(c *collection.Collection) error { return a.search(ctx, c, q) })
		}),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&like, "like", nil, "more like this `PATH` or URL, or the stored picture of this id; repeatable")
	flags.StringArrayVar(&unlike, "unlike", nil, "less like this `PATH` or id; repeatable")
	literalFlag(cmd, &q)
	flags.IntVar(&q.Limit, "limit", search.DefaultLimit, "show at most `N` hits")
	flags.IntVar(&q.Offset, "offset", 0, "skip the first `N` hits")
	flags.BoolVar(&q.Duplicates, "duplicates", false, "show every copy of a picture, not only the best")
	flags.StringVar(&q.Topic, "topic", "", "only pictures that the topic of this `NAME` accepts")
	completeWith(cmd, "topic", a.completeTopic)
	queryFlags(cmd, &q, search.Filters)
	queryFlags(cmd, &q, search.Tuning)
	descriptorFlag(cmd, &q.Descriptor)
	flags.BoolVar(&q.Explain, "explain", false, "show each signal's share of a score")
	return cmd
}

func literalFlag(cmd *cobra.Command, q *search.Query) {
	cmd.Flags().BoolVar(&q.Literal, "literal", false, "look for the words in the pictures' text alone, not in what they show")
}

// queryFlags adds a flag for each parameter, so that flags and URLs never differ.
func queryFlags(cmd *cobra.Command, q *search.Query, parameters []search.Parameter) {
	for _, p := range parameters {
		usage := p.Usage
		if p.Choices != nil {
			usage += ": " + strings.Join(p.Choices, ", ")
		}
		cmd.Flags().Func(p.Name, usage, func(value string) error { return p.Set(q, value) })
		completeWith(cmd, p.Name, choices(p.Choices...))
	}
}

// spareExclusions keeps the -word of a search from being read as flags, by
// putting a space before it.
func spareExclusions(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil || cmd.Name() != "search" {
		return args
	}
	args = slices.Clone(args)
	for i := slices.Index(args, cmd.Name()) + 1; i < len(args); i++ {
		if name, long := strings.CutPrefix(args[i], "--"); long {
			if flag := cmd.Flag(name); flag != nil && flag.NoOptDefVal == "" {
				i++ // its value
			}
		} else if strings.HasPrefix(args[i], "-") && args[i] != "-h" {
			args[i] = " " + args[i]
		}
	}
	return args
}

// mentionFlagsTakenAsWords is for those who write -limit, as other Go programs take it.
func (a *app) mentionFlagsTakenAsWords(cmd *cobra.Command, words []string) {
	for _, word := range words {
		if name, excluded := strings.CutPrefix(strings.TrimSpace(word), "-"); excluded && cmd.Flag(name) != nil {
			a.stderr.say("-%s leaves out pictures with that word. The flag is --%[1]s.", name)
		}
	}
}

// examples reads files, folders and URLs. A number that names no file is a picture's id.
func (a *app) examples(ctx context.Context, typed []string) (examples []search.Example, _ error) {
	for _, name := range typed {
		files, err := a.picturesAt(ctx, name, defaultAccess())
		if id, notNumber := strconv.ParseInt(name, 10, 64); err != nil && notNumber == nil {
			examples = append(examples, search.Example{ID: id})
			continue
		}
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			data, err := file.Read()
			if err != nil {
				return nil, err
			}
			if len(files) > 1 && features.Sniff(data) == "" {
				a.skip(file.Name, errors.New("not a picture"))
				continue
			}
			examples = append(examples, search.Example{Data: data, Name: file.Name})
		}
	}
	if len(typed) > 0 && len(examples) == 0 {
		return nil, fmt.Errorf("there is no picture in %s", strings.Join(typed, " or "))
	}
	return examples, nil
}

func (a *app) search(ctx context.Context, c *collection.Collection, q search.Query) error {
	if err := c.CatchUpGroups(ctx); err != nil {
		return err
	}
	if q.Topic != "" {
		if err := a.scoreDescribed(ctx, c, q.Topic); err != nil {
			return err
		}
	}
	results, err := c.Engine.Search(ctx, q)
	if err != nil {
		return err
	}
	if results.Notice != "" {
		a.stderr.say("%s", results.Notice)
	}
	if results.DidYouMean != "" {
		a.stderr.say("Did you mean: %s", results.DidYouMean)
	}
	header := []string{"ID", "SCORE", "MATCH", "SIZE", "CAPTION", "FROM"}
	if q.Explain {
		header = slices.Insert(header, 2, "SIGNALS")
	}
	if err := list(a, results.Hits, header, func(h search.Hit) []string { return hitRow(h, q) }); err != nil {
		return err
	}
	switch {
	case len(results.Hits) == 0:
		a.stderr.say("No pictures found.")
	case results.More && !a.json:
		a.stderr.say("There are more: add --offset %d, or raise --limit.", q.Offset+len(results.Hits))
	}
	return nil
}

// showMeasuring is silent for the console, whose pages say what is left.
func (a *app) showMeasuring() func(done, total int) {
	if a.serves {
		return nil
	}
	return a.stderr.bar("Measuring blur and upscaling")
}

// showJudgingSkipped is silent for the console, as showMeasuring is.
func (a *app) showJudgingSkipped() func(done, total int) {
	if a.serves {
		return nil
	}
	bar := a.stderr.bar("Judging skipped pictures")
	return func(done, total int) {
		if done == 0 {
			a.stderr.say("The model first looks at %s that a crawl skipped, for up to a minute. --literal searches the text at once.", glossary.Counted(total, "picture"))
		}
		bar(done, total)
	}
}

// scoreDescribed brings a topic's scores up to date, without waiting for a costly descriptor.
func (a *app) scoreDescribed(ctx context.Context, c *collection.Collection, topic string) error {
	t, err := c.Topic(ctx, topic)
	if err != nil {
		return err
	}
	scorer, err := c.Scorer(ctx, t)
	if err != nil || !scorer.Descriptor.Costly() {
		return err
	}
	unjudged, err := c.CountUnembedded(ctx, scorer.Descriptor.ID)
	if unjudged > 0 {
		a.stderr.say("The topic has not judged %s", search.Lacking(unjudged, t.Descriptor))
	}
	return err
}

// matchCell says why a hit is there.
func matchCell(h search.Hit, q search.Query) string {
	switch {
	case !q.HasWords() && q.Like == nil:
		return "-"
	case h.Copy:
		return "copy"
	case h.Weak:
		return h.Match + ", weak"
	case h.Shows:
		return h.Match + ", shows it"
	}
	return h.Match
}

func hitRow(h search.Hit, q search.Query) []string {
	row := slices.Insert(recordRow(h.Record), 2, matchCell(h, q))
	if !q.Explain {
		return row
	}
	var shares []string
	for _, share := range h.Shares {
		shares = append(shares, fmt.Sprintf("%s %.3f", share.Signal, share.Score))
	}
	return slices.Insert(row, 2, strings.Join(shares, ", "))
}
