package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"strings"
)

// cardMark begins a card's front matter. By it, Save knows what it may replace.
const cardMark = "---\ntags: [image, bowerbird]\n"

// foldersKey follows the mark, and tells Save a class's folder from one that was added.
const foldersKey = "class_folders: "

// selfDescribing reports whether the card has more than the mark, and credits.
func (d *dataSet) selfDescribing() bool {
	return d.options.namesClasses() || d.options.Format == Parquet
}

// frontMatter tells Hugging Face the files of each split and the types of the
// columns. Names are written as JSON, so that YAML reads them as text.
func (d *dataSet) frontMatter() string {
	var yaml strings.Builder
	yaml.WriteString(cardMark)
	if d.options.classFolders() {
		folders := make([]string, len(d.labels))
		for i, label := range d.labels {
			folders[i] = d.folderOf(label)
		}
		fmt.Fprintf(&yaml, "%s%s\n", foldersKey, jsonText(folders))
	}
	if d.options.namesClasses() {
		yaml.WriteString("task_categories: [image-classification]\n")
	}
	if d.selfDescribing() && d.options.Format != WebDataset {
		d.writeConfig(&yaml)
	}
	return yaml.String() + "---"
}

func (d *dataSet) writeConfig(yaml *strings.Builder) {
	yaml.WriteString("configs:\n- config_name: default\n  data_files:\n")
	splits := d.writtenSplits()
	if len(splits) == 0 {
		splits = []string{""}
	}
	for _, split := range splits {
		name, files := cmp.Or(split, splitNames[0]), path.Join(split, "**")
		if d.options.Format == Parquet {
			files = "data/" + name + "-*"
		}
		fmt.Fprintf(yaml, "  - {split: %s, path: %q}\n", name, files)
	}
	if d.options.Format == Parquet { // its files have the types
		return
	}
	yaml.WriteString("  features:\n")
	for _, c := range d.columns() {
		if c.name == "fetched" { // as the loader infers it without the card
			c.kind = `"timestamp[s]"`
		}
		fmt.Fprintf(yaml, "  - %s\n", c.cardFeature(d.labels))
	}
}

// jsonText is for strings, lists and objects, which always encode.
func jsonText(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}
