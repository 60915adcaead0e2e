package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock      = regexp.MustCompile("(?s)```.*?```")
	markdownLink   = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading        = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor    = regexp.MustCompile(`[^\pL\pN _-]`)
	mentionOfAPage = regexp.MustCompile(`\bdocs/\w+\.md(#[\w-]+)?`)
)

func textOf(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func proseOf(t *testing.T, page string) string {
	return codeBlock.ReplaceAllString(textOf(t, page), "")
}

// anchorsOf returns the anchors that GitHub gives a page's headings.
func anchorsOf(t *testing.T, page string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(proseOf(t, page), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}

func wantTarget(t *testing.T, from, path, anchor string) {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		t.Errorf("%s points to %s, which does not exist", from, path)
	} else if anchor != "" && !slices.Contains(anchorsOf(t, path), anchor) {
		t.Errorf("%s points to #%s, which is no heading of %s", from, anchor, path)
	}
}

func TestLinksInTheDocsWorkAndReachEveryFile(t *testing.T) {
	readmes, _ := filepath.Glob("README*.md")
	pages, _ := filepath.Glob("docs/*.md")
	unreached, _ := filepath.Glob("docs/*")
	for _, page := range slices.Concat(readmes, pages) {
		for _, link := range markdownLink.FindAllStringSubmatch(proseOf(t, page), -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			name, anchor, _ := strings.Cut(link[1], "#")
			path := page
			if name != "" {
				path = filepath.Join(filepath.Dir(page), name)
				unreached = slices.DeleteFunc(unreached, func(file string) bool { return file == path })
			}
			wantTarget(t, page, path, anchor)
		}
	}
	if len(unreached) > 0 {
		t.Errorf("nothing links to %v", unreached)
	}
}

func TestPagesThatTheSourceMentionsExist(t *testing.T) {
	sources := strings.Fields(".go .py .js .json .html .tmpl .sql .po")
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "node_modules" || entry.IsDir() && entry.Name() == ".git":
			return filepath.SkipDir
		case path == "Makefile" || slices.Contains(sources, filepath.Ext(path)):
			for _, mention := range mentionOfAPage.FindAllString(textOf(t, path), -1) {
				page, anchor, _ := strings.Cut(mention, "#")
				wantTarget(t, path, page, anchor)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
