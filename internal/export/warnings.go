package export

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bowerbird/internal/glossary"
)

// warnings says what the data set lacks, and what to do about it.
func (d *dataSet) warnings() []string {
	warnings := d.losses()
	if slices.ContainsFunc(d.picks, func(p pick) bool { return p.partial }) {
		warnings = append(warnings, "No picture has all of those words, so those with some of them were exported.")
	}
	if d.options.CounterExamples && d.summary.Labels[no] == 0 {
		warnings = append(warnings, "There are no counter-examples. Label some pictures no, or put the topic's --unlike files in the collection with `bowerbird add`.")
	}
	for i, name := range splitNames {
		if d.options.Split.percents[i] > 0 && d.summary.Splits[name] == 0 {
			warnings = append(warnings, fmt.Sprintf("No picture fell in the %s split: give it a larger share, or export more pictures.", name))
		}
	}
	for _, c := range d.classes {
		warnings = append(warnings, d.classWarnings(c)...)
	}
	return warnings
}

// dateLike matches what Arrow's JSON reader makes a timestamp of, if a column has nothing else.
var dateLike = regexp.MustCompile(`^\d{4}-\d\d-\d\d([ T]\d\d[-+:Z\d]*)?$`)

func (d *dataSet) classWarnings(c class) (warnings []string) {
	if c.acceptsAll {
		warnings = append(warnings, fmt.Sprintf("The topic %q accepts every picture. Say what it shows: `bowerbird topic add %s --about TEXT`.",
			c.name, glossary.ShellWord(c.name)))
	}
	if d.summary.Labels[c.name] == 0 {
		return append(warnings, fmt.Sprintf("The class %q got no picture, so the data set lacks it.", c.name))
	}
	lacking := d.splitsWithout(c.name)
	if len(lacking) > 0 {
		warning := fmt.Sprintf("The class %q has too few pictures for %s: crawl more.", c.name, strings.Join(lacking, " and "))
		if d.options.classFolders() {
			warning += " Until then, torchvision's ImageFolder numbers the classes differently there."
		}
		warnings = append(warnings, warning)
	}
	if d.options.classFolders() && c.folder != c.name {
		warnings = append(warnings, fmt.Sprintf("The class %q is in the folder %q, since loaders or file systems would mistake its name.", c.name, c.folder))
	}
	if d.options.Format == Folder && dateLike.MatchString(c.name) {
		warnings = append(warnings, fmt.Sprintf("Hugging Face may read the class %q as a date, and fail. With --format parquet it stays text.", c.name))
	}
	return warnings
}

func (d *dataSet) losses() []string {
	losses := slices.Clone(d.omitted)
	unavailable := d.summary.Unavailable
	if n := d.unavailableBackground; n > 0 && d.options.Format != CSV {
		unavailable -= n
		losses = append(losses, fmt.Sprintf("Left out %s of the background, since a crawl keeps only thumbnails of what it rejects. "+
			"`bowerbird crawl TOPIC --keep all` fetches the originals.", pictures(n)))
	}
	if unavailable > 0 {
		losses = append(losses, d.unavailability(unavailable))
	}
	if n := d.summary.Ambiguous; n > 0 {
		losses = append(losses, fmt.Sprintf("Left out %s that several topics accept, with none clearly likelier. "+
			"A label decides (`bowerbird label`), and --multi-label keeps every class.", pictures(n)))
	}
	if n := d.summary.Damaged; n > 0 {
		losses = append(losses, fmt.Sprintf("Left out %s with a damaged file: run `bowerbird check --repair`.", pictures(n)))
	}
	return losses
}

func (d *dataSet) unavailability(n int) string {
	if d.options.Format == CSV {
		return fmt.Sprintf("Left out %s without a live URL. The other formats include local files, and stored copies of dead links.", pictures(n))
	}
	crawl := "bowerbird crawl TOPIC --keep all"
	switch {
	case len(d.options.Topics) > 1:
		crawl = "bowerbird crawl TOPIC"
	case d.topic.ID != 0:
		crawl = "bowerbird crawl " + glossary.ShellWord(d.topic.Name)
	}
	var proviso string
	if d.topic.ID != 0 && (d.options.CounterExamples || d.query.Label == no) {
		proviso = " (of counter-examples, with --keep all)"
	}
	return fmt.Sprintf("Left out %s without a stored original. `%s` fetches originals%s; if files were lost, run `bowerbird check --repair` first.",
		pictures(n), crawl, proviso)
}

// emptiness explains a data set without pictures.
func (d *dataSet) emptiness() error {
	if losses := d.losses(); len(losses) > 0 {
		return fmt.Errorf("%w. %s", ErrEmpty, strings.Join(losses, " "))
	}
	return fmt.Errorf("%w: no picture matches. Crawl or add more, or loosen the search", ErrEmpty)
}

func pictures(n int) string { return glossary.Counted(n, "picture") }
