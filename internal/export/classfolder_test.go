package export

import (
	"slices"
	"strings"
	"testing"
)

func TestFolderNamesChangeOnlyWhatWouldBeMistaken(t *testing.T) {
	for name, want := range map[string]string{
		"great egret": "great egret", "St. Bernard": "St. Bernard", "鷺": "鷺", "contest": "contest", "Test": "Test",
		"train": "Train", "test tubes": "Test tubes", "steam_train2": "steam_Train2", "dev-val": "Dev-Val", "a:test": "a_Test",
		".hidden": "_hidden", "__init": "_init", "._x": "_x", "etc.": "etc_", "metadata.jsonl": "metadata_jsonl",
		"what? [big]": "what_ _big_", "nul": "nul_", "COM1": "COM1_", "$HOME": "_HOME",
		strings.Repeat("🦩", 64): strings.Repeat("🦩", 50),
	} {
		if got := folderName(name); got != want {
			t.Errorf("%q is in the folder %q, want %q", name, got, want)
		}
	}
}

func TestNamesThatAFileSystemFoldsGetFoldersOfTheirOwn(t *testing.T) {
	for _, pair := range [][2]string{{"Émeu", "émeu"}, {"\u00e9meu", "e\u0301meu"}, {"a:b", "a?b"}, {"straße", "STRASSE"}} {
		classes := []class{{name: pair[0]}, {name: pair[1]}, {name: "ibis"}}
		nameFolders(classes)
		first, _ := strings.CutPrefix(classes[0].folder, folderName(pair[0]))
		second, _ := strings.CutPrefix(classes[1].folder, folderName(pair[1]))
		if len(first) != 9 || len(second) != 9 || first == second || classes[2].folder != "ibis" {
			t.Errorf("%q have the folders %+v", pair, classes)
		}
	}
}

func TestOnlyFoldersThatAreTooFullAreDivided(t *testing.T) {
	d := &dataSet{options: Options{CounterExamples: true}}
	s := d.planSubfolders(slices.Concat(inClass(yes, make([]pick, folderSize+1)), inClass(no, make([]pick, folderSize))))
	counts := map[string]int{}
	for range folderSize {
		counts[s.next(yes)]++
		counts[s.next(no)]++
	}
	if last := s.next(yes); last != "yes/001" || counts["yes/000"] != folderSize || counts[no] != folderSize {
		t.Errorf("the folders hold %v, and the last file is in %s", counts, last)
	}
}
