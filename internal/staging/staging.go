// Package staging makes a file or a folder appear whole or not at all.
//
// The work is done in a hidden sibling of the target, and renamed into place.
package staging

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/gofrs/flock"
)

// Build calls write with a path at which to create a file or a folder, and then
// moves that to target. If target holds anything, mayReplace is asked before the
// work and again after it, and refuses by returning an error. What a killed
// process leaves behind is removed by the next attempt.
func Build(target string, mayReplace, write func(path string) error) (err error) {
	if target, err = resolve(target); err != nil {
		return err
	}
	if err := vet(target, mayReplace); err != nil {
		return err
	}
	hidden := filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".bowerbird-partial")
	fresh, old := filepath.Join(hidden, "new"), filepath.Join(hidden, "old")
	lock, err := lockFolder(hidden)
	if err != nil {
		return fmt.Errorf("write %s: %w", target, renamedError{err, strings.NewReplacer(hidden, filepath.Dir(target))})
	}
	defer func() { err = errors.Join(err, os.RemoveAll(hidden), lock.Unlock()) }()

	if err := errors.Join(os.RemoveAll(fresh), os.RemoveAll(old)); err != nil {
		return err
	}
	if err := write(fresh); err != nil {
		return renamedError{err, strings.NewReplacer(fresh, target)}
	}
	if err := vet(target, mayReplace); err != nil {
		return err
	}
	return swap(fresh, target, old)
}

// A renamedError speaks of the target, since the hidden place is gone by the time that it is read.
type renamedError struct {
	error
	names *strings.Replacer
}

func (e renamedError) Error() string { return e.names.Replace(e.error.Error()) }
func (e renamedError) Unwrap() error { return e.error }

// resolve follows links, so that the work is done on the disk where it will stay.
func resolve(target string) (string, error) {
	target, err := filepath.Abs(target)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(target)
	if errors.Is(err, fs.ErrNotExist) {
		return target, nil
	}
	return resolved, err
}

func vet(target string, mayReplace func(path string) error) error {
	info, err := os.Lstat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.Mode().IsRegular() && info.Size() == 0:
		return nil
	case info.Mode().IsRegular():
		return mayReplace(target)
	case !info.IsDir():
		return fmt.Errorf("%s is neither a file nor a folder: name another place", target)
	case pinned(target, info):
		return fmt.Errorf("%s is the working folder or the top of a disk: name a new folder inside it", target)
	}
	entries, err := os.ReadDir(target)
	if err != nil || len(entries) == 0 {
		return err
	}
	return mayReplace(target)
}

// pinned reports whether a folder cannot be exchanged for another.
func pinned(path string, folder fs.FileInfo) bool {
	if working, err := os.Stat("."); err == nil && os.SameFile(folder, working) {
		return true
	}
	parent, err := os.Stat(filepath.Dir(path))
	return err == nil && parent.Sys().(*syscall.Stat_t).Dev != folder.Sys().(*syscall.Stat_t).Dev
}

func lockFolder(hidden string) (*flock.Flock, error) {
	if err := os.MkdirAll(hidden, 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(hidden, "lock"))
	free, err := lock.TryLock()
	if err == nil && !free {
		err = errors.New("another process is writing it: wait for that one, or name another place")
	}
	return lock, err
}

// swap moves fresh to target, and whatever was there to old.
func swap(fresh, target, old string) error {
	err := os.Rename(target, old)
	if errors.Is(err, fs.ErrNotExist) {
		return os.Rename(fresh, target)
	}
	if err != nil {
		return err
	}
	if err := os.Rename(fresh, target); err != nil {
		return errors.Join(err, os.Rename(old, target))
	}
	return nil
}
