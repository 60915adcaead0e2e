package demo

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/disintegration/imaging"
)

// minPhotos leaves a class two examples and a short album.
const minPhotos = 6

// readKinds makes a kind of each subfolder that has enough photos.
func readKinds(folder, topic string, shape shape, dice dice) ([]*kind, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("reading the photos: %w; give a folder that has a folder of photos for each class", err)
	}
	var names []string
	paths := map[string][]string{}
	for _, entry := range entries {
		name := entry.Name()
		paths[name] = photoPaths(filepath.Join(folder, name))
		count := len(readable(paths[name], minPhotos))
		if count == minPhotos && !isHidden(name) {
			names = append(names, name)
		} else if name == topic {
			return nil, fmt.Errorf("%s has %d readable JPEG or PNG photos; a class needs at least %d",
				filepath.Join(folder, name), count, minPhotos)
		}
	}
	if len(names) < 2 {
		return nil, fmt.Errorf("%s needs at least 2 class folders with %d or more JPEG or PNG photos each, and has %d",
			folder, minPhotos, len(names))
	}
	if names, err = topicFirst(names, topic); err != nil {
		return nil, err
	}
	kinds := make([]*kind, min(len(names), maxKinds))
	for i, name := range names[:len(kinds)] {
		kinds[i] = &kind{name: name, words: classWords(name)}
		for _, path := range readable(shuffled(dice, paths[name]), shape.quota(i, len(kinds))) {
			kinds[i].pictures = append(kinds[i].pictures, storedPicture(path))
		}
	}
	return kinds, nil
}

// photoPaths lists the files under a folder that are named like photos. What
// cannot be listed has none.
func photoPaths(folder string) []string {
	var paths []string
	_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, _ fs.DirEntry, _ error) error {
		isPhoto := slices.Contains([]string{".jpg", ".jpeg", ".png"}, strings.ToLower(filepath.Ext(path)))
		if isPhoto && !slices.ContainsFunc(strings.Split(path, "/"), isHidden) {
			paths = append(paths, filepath.Join(folder, path))
		}
		return nil
	})
	return paths
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

// readable returns the first paths, up to the limit, that start as pictures do.
func readable(paths []string, limit int) []string {
	var good []string
	for _, path := range paths {
		if len(good) < limit && hasImageHeader(path) {
			good = append(good, path)
		}
	}
	return good
}

func hasImageHeader(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	_, _, err = image.DecodeConfig(file)
	return cmp.Or(err, file.Close()) == nil
}

func storedPicture(path string) picture {
	return picture{
		extension: strings.ToLower(filepath.Ext(path)),
		file:      func() ([]byte, error) { return os.ReadFile(path) },
		thumbnail: sync.OnceValues(func() ([]byte, error) {
			full, err := imaging.Open(path, imaging.AutoOrientation(true))
			if err != nil {
				return nil, err
			}
			return shrink(full)
		}),
	}
}
