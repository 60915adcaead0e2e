package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var (
	codeBlock   = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")
	codeSpan    = regexp.MustCompile("`([^`]+)`")
	commandLine = regexp.MustCompile(`(?m)^\s*(?:\w+=\S+ )*bowerbird (.*)$`)
	shellWord   = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\$\([^)]*\)|\S)+`)
	shellQuotes = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

func readPage(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// commandsIn returns the arguments of each bowerbird command in a shell script.
func commandsIn(script string) (commands [][]string) {
	for _, line := range commandLine.FindAllStringSubmatch(script, -1) {
		var args []string
		for _, word := range shellWord.FindAllString(line[1], -1) {
			if word == "#" || word == "|" {
				break
			}
			args = append(args, shellQuotes.ReplaceAllString(word, "$1$2"))
		}
		commands = append(commands, args)
	}
	return commands
}

// commandsOnPage returns those of a page's shell blocks.
func commandsOnPage(page string) (commands [][]string) {
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		if block[1] == "sh" {
			commands = append(commands, commandsIn(block[2])...)
		}
	}
	return commands
}

// parse checks a command line without running it. One that is only mentioned may lack its arguments.
func parse(args []string, mentioned bool) error {
	root := new(app).rootCommand()
	root.InitDefaultCompletionCmd()
	cmd, rest, err := root.Find(spareExclusions(root, args))
	if err != nil {
		return err
	}
	cmd.InitDefaultHelpFlag()
	if err := cmd.ParseFlags(rest); err != nil || mentioned && !cmd.HasSubCommands() {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}

func TestCommandsAndFlagsInTheDocsAndTheHelpParse(t *testing.T) {
	check := func(where string, commands [][]string, mentioned bool) {
		for _, args := range commands {
			if err := parse(args, mentioned); err != nil {
				t.Errorf("%s: bowerbird %s: %v", where, strings.Join(args, " "), err)
			}
		}
	}
	flags := map[string]bool{"--help": true}
	eachCommand(new(app).rootCommand(), func(cmd *cobra.Command) {
		check("the help of "+cmd.CommandPath(), commandsIn(cmd.Example), false)
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) { flags["--"+flag.Name] = true })
	})

	readmes, _ := filepath.Glob("../../README*.md")
	pages, _ := filepath.Glob("../../docs/*.md")
	found := 0
	for _, path := range append(readmes, pages...) {
		page := readPage(t, path)
		commands := commandsOnPage(page)
		found += len(commands)
		check(path, commands, false)
		for _, span := range codeSpan.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
			check(path, commandsIn(span[1]), true)
			if flag, _, _ := strings.Cut(span[1], " "); strings.HasPrefix(flag, "--") && !flags[flag] {
				t.Errorf("%s: no command has %s", path, flag)
			}
		}
	}
	if found < len(pages) {
		t.Errorf("found only %d commands on %d pages", found, len(pages))
	}
}

func TestMistakesInDocumentedCommandsAreNoticed(t *testing.T) {
	for _, line := range []string{"crawll t", "crawl t --abut x", "crawl t --max-time soon", "topic sett t", "why", `why "a" 'b'`} {
		if parse(commandsIn("bowerbird " + line)[0], false) == nil {
			t.Errorf("bowerbird %s passes", line)
		}
	}
}
