package export

import (
	"archive/zip"
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var errForeign = errors.New("it is not an export")

// checkExport returns an error unless all that is at path was written by Save.
func checkExport(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return checkTree(os.DirFS(path))
	}
	if archive, err := zip.OpenReader(path); err == nil {
		defer archive.Close()
		return checkTree(archive)
	}
	for _, header := range [][]string{listHeader, multiLabelHeader} {
		if checkStart(os.DirFS(filepath.Dir(path)), filepath.Base(path), byteOrderMark+strings.Join(header, ",")+"\n") == nil {
			return nil
		}
	}
	return errForeign
}

// exportedName matches the files of a data set with these folders for its
// classes, and the one that macOS adds to any folder.
func exportedName(classFolders []string) (*regexp.Regexp, error) {
	folders := []string{"images", yes, no}
	for _, folder := range classFolders {
		folders = append(folders, regexp.QuoteMeta(norm.NFC.String(folder)))
	}
	return regexp.Compile(`^README\.md$|(^|/)\.DS_Store$|^data/(train|validation|test)-\d{5,}-of-\d{5,}\.parquet$|` +
		`^((train|validation|test)/)?(metadata\.jsonl|(` + strings.Join(folders, "|") + `)/(\d{3,}/)?[0-9a-f]{64}\.[a-z]+|\d{5,}\.tar)$`)
}

func checkTree(files fs.FS) error {
	if err := checkStart(files, cardName, cardMark); err != nil {
		return err
	}
	exported, err := exportedName(classFoldersIn(files))
	if err != nil {
		return errForeign
	}
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !exported.MatchString(norm.NFC.String(name)) { // some file systems decompose accents
			return fmt.Errorf("%s was added to it", name)
		}
		return err
	})
}

func checkStart(files fs.FS, name, mark string) error {
	file, err := files.Open(name)
	if err != nil {
		return errForeign
	}
	defer file.Close()
	start := make([]byte, len(mark))
	if _, err := io.ReadFull(file, start); err != nil || string(start) != mark {
		return errForeign
	}
	return nil
}

// classFoldersIn returns the folders that an export's card names, if any.
func classFoldersIn(files fs.FS) (folders []string) {
	card, err := files.Open(cardName)
	if err != nil {
		return nil
	}
	defer card.Close()
	lines := bufio.NewReader(card)
	_, _ = lines.Discard(len(cardMark))
	line, _ := lines.ReadString('\n')
	if list, found := strings.CutPrefix(line, foldersKey); found && json.Unmarshal([]byte(list), &folders) == nil {
		return folders
	}
	return nil
}
