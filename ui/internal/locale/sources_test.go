package locale_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bowerbird/features"
	"bowerbird/internal/glossary"
	"bowerbird/internal/reason"
	"bowerbird/internal/search"
)

var module = os.DirFS("../../..")

// worded lists the Go files whose prose can reach a page. From other files, the
// catalogues hold only the errors that a user can do something about.
var worded = strings.Fields(`ui/*.go ui/internal/guard/*.go ui/internal/locale/*.go seeds/*.go
	internal/reason/*.go internal/schema/*.go internal/weburl/*.go internal/glossary/glossary.go internal/estimate/wording.go
	internal/search/notices.go internal/search/flaws.go internal/search/filter.go internal/search/query.go
	internal/search/examples.go internal/search/part.go internal/search/sketch/*.go
	internal/curate/annotations.go internal/curate/define.go internal/curate/descriptions.go internal/curate/trial.go
	internal/seedsearch/client.go internal/seedsearch/recognize.go internal/seedsearch/searxng.go
	internal/export/options.go features/rejection.go`)

var (
	// prose matches a capitalised word, or a word beside another word, a number or a verb of fmt's.
	prose = regexp.MustCompile(`^[A-Z][a-z]+(-[a-z]+)?$|[a-z] [a-zA-Z%\d]|%\S+ [a-z]{2,}|^a [A-Z]`)
	// said matches a template's call of a function that translates a literal.
	said    = regexp.MustCompile(`[{( ](?:t|markup) ("(?:[^"\\]|\\.)*"|` + "`[^`]*`)")
	counted = regexp.MustCompile(`counted (?:\([^)]*\)|\S+) "([^"]+)"`)
)

func filesIn(t *testing.T, patterns ...string) map[string]string {
	texts := map[string]string{}
	for _, pattern := range patterns {
		names, _ := fs.Glob(module, pattern)
		for _, name := range names {
			text, err := fs.ReadFile(module, name)
			if err != nil {
				t.Fatal(err)
			}
			if !strings.HasSuffix(name, "_test.go") {
				texts[name] = string(text)
			}
		}
	}
	return texts
}

func templates(t *testing.T) map[string]string {
	return filesIn(t, "ui/templates/*.html", "ui/templates/parts/*.html")
}

// countedNoun stands in the place of a file for an entry with plural forms.
const countedNoun = "a count"

// wanted returns the English that the console can show, each with its file.
func wanted(t *testing.T) map[string]string {
	english := map[string]string{}
	for name, text := range templates(t) {
		for _, call := range said.FindAllStringSubmatch(text, -1) {
			literal, _ := strconv.Unquote(call[1])
			english[literal] = name
		}
		for _, call := range counted.FindAllStringSubmatch(text, -1) {
			english["%d "+call[1]] = countedNoun
		}
	}
	for name, text := range filesIn(t, worded...) {
		for _, literal := range literals(t, name, text) {
			if prose.MatchString(literal) {
				english[literal] = name
			}
		}
	}
	english["%d second"], english["%d character"] = countedNoun, countedNoun
	for _, term := range terms() {
		english[term] = "terms"
	}
	return english
}

// terms returns what is not to be told from code by its looks, or is worded by a library.
func terms() []string {
	terms := []string{"%s: %s", "%s; %s", "%ds", "%dm%ds", "%dh%dm%ds", "interrupted", "embedding"}
	for _, filter := range search.Filters {
		if filter.Name != "format" {
			terms = append(terms, filter.Choices...)
		}
	}
	for _, choice := range slices.Concat(glossary.Scopes, glossary.Strategies, glossary.RenderModes) {
		terms = append(terms, choice.Name)
	}
	for _, block := range slices.Concat(features.Classic().Blocks(), features.Paper().Blocks()) {
		terms = append(terms, block.Name)
	}
	for _, loss := range []reason.Code{reason.Trap, reason.Robots, reason.Timeout, reason.Banner} {
		terms = append(terms, loss.Outcome())
	}
	return terms
}

// literals returns a Go file's strings, but for those that only programs and logs get.
func literals(t *testing.T, name, source string) (found []string) {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field, *ast.ImportSpec:
			return false
		case *ast.CallExpr:
			return !unseen(node)
		case ast.Expr:
			if text, isConstant := constant(node); isConstant {
				found = append(found, text)
				return false
			}
		}
		return true
	})
	return found
}

func unseen(call *ast.CallExpr) bool {
	function, _ := call.Fun.(*ast.SelectorExpr)
	return function != nil && slices.Contains(strings.Fields("Set Get Error Warn Info Debug MustCompile Contains HasPrefix CutPrefix Fields"), function.Sel.Name)
}

func constant(e ast.Expr) (text string, ok bool) {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil && e.Kind == token.STRING
	case *ast.BinaryExpr:
		left, isLeft := constant(e.X)
		right, isRight := constant(e.Y)
		return left + right, isLeft && isRight && e.Op == token.ADD
	}
	return "", false
}

// everyLiteral returns the strings of the whole program.
func everyLiteral(t *testing.T) map[string]bool {
	all := map[string]bool{}
	for name, text := range filesIn(t, "*/*.go", "*/*/*.go", "*/*/*/*.go") {
		if path.Base(path.Dir(name)) != "testdata" {
			for _, literal := range literals(t, name, text) {
				all[literal] = true
			}
		}
	}
	return all
}
