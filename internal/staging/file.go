package staging

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile is Stream for data that is in memory.
func WriteFile(path string, data []byte) error {
	return Stream(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream makes a durable file, and its folder, from what write writes. Writers
// of one path may overlap, so none removes what a killed one has left: the
// collection's check knows such a file by its name, ".partial-*".
func Stream(path string, write func(io.Writer) error) error {
	file, err := createPartial(filepath.Dir(path))
	if err != nil {
		return err
	}
	committed := false
	defer func() {
		if !committed {
			_, _ = file.Close(), os.Remove(file.Name())
		}
	}()
	if err := write(file); err != nil {
		return err
	}
	err = Commit(file, path)
	committed = err == nil
	return err
}

func createPartial(folder string) (*os.File, error) {
	create := func() (*os.File, error) {
		return os.OpenFile(filepath.Join(folder, ".partial-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	}
	file, err := create()
	if !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	if err := errors.Join(os.MkdirAll(folder, 0o755), Sync(filepath.Dir(folder))); err != nil {
		return nil, err
	}
	return create()
}

// Commit closes a finished file and moves it to path, durably.
func Commit(file *os.File, path string) error {
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	return Sync(filepath.Dir(path))
}

// Sync makes a file, or a folder's list of files, durable.
func Sync(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
