package released

import (
	"regexp"
	"slices"
	"strings"
)

// flagInHelp matches a flag's short name, its long name and the name of its value.
var flagInHelp = regexp.MustCompile(`^\s+(?:(-\w), )?(--[\w-]+)( \S)?`)

// commands reads every command, alias, flag and choice of values from the help and the completions.
func (u *user) commands() facts {
	f := facts{}
	u.addCommand(f, nil)
	return f
}

func (u *user) addCommand(f facts, path []string) {
	command := strings.Join(slices.Concat([]string{"bowerbird"}, path), " ")
	help := u.run(0, append(slices.Clone(path), "--help")...)
	f.add(command)
	_, flags, _ := strings.Cut(help, "\nFlags:\n") // and all the groups after it
	for line := range strings.Lines(flags) {
		match := flagInHelp.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		short, long, value := match[1], match[2], ""
		if match[3] != "" {
			value = "VALUE"
			for _, choice := range u.choices(path, long) {
				f.add(command, long+"="+choice)
			}
		}
		f.add(command, long, value)
		if short != "" {
			f.add(command, short, value)
		}
	}
	children := section(help, "Available Commands:")
	if len(children) == 0 && len(path) > 0 && u.names(path)[0] == path[len(path)-1] {
		u.leaves = append(u.leaves, command)
	}
	for _, line := range children {
		// An alias is recorded in full, so that it and the name may change places.
		for _, name := range u.names(append(slices.Clone(path), strings.Fields(line)[0])) {
			u.addCommand(f, append(slices.Clone(path), name))
		}
	}
}

// names returns a command's name, and then its aliases.
func (u *user) names(path []string) []string {
	if aliases := section(u.run(0, append(slices.Clone(path), "--help")...), "Aliases:"); len(aliases) > 0 {
		return strings.Split(strings.TrimSpace(aliases[0]), ", ")
	}
	return path[len(path)-1:]
}

func (u *user) choices(path []string, flag string) (values []string) {
	const noFiles = ":4\n" // ends a list of values; other lists are of file extensions
	listed, closed := strings.CutSuffix(u.run(0, slices.Concat([]string{"__complete"}, path, []string{flag, ""})...), noFiles)
	if !closed {
		return nil
	}
	for line := range strings.Lines(listed) {
		values = append(values, strings.Fields(line)[0])
	}
	return values
}

// section returns the lines from a heading of the help to the next empty line.
func section(help, heading string) []string {
	_, rest, found := strings.Cut(help, "\n"+heading+"\n")
	if !found {
		return nil
	}
	body, _, _ := strings.Cut(rest, "\n\n")
	return strings.Split(strings.TrimRight(body, "\n"), "\n")
}
