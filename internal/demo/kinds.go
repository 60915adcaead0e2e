package demo

import (
	"bytes"
	"fmt"
	"image"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/disintegration/imaging"
	"golang.org/x/sync/errgroup"

	"bowerbird/internal/demo/scene"
)

const (
	likeExamples   = 12
	unlikeExamples = 15
	maxWanted      = 60 // pictures of the topic on the web
	maxKinds       = 12
	thumbnailSize  = 200
)

// A kind is a class of pictures, with the words that describe them.
type kind struct {
	name     string
	words    vocabulary
	pictures []picture
}

// A picture is drawn or read only when it is asked for.
type picture struct {
	extension       string
	file, thumbnail func() ([]byte, error)
}

// loadKinds returns the topic first, and then the other kinds.
func loadKinds(o Options, dice dice) ([]*kind, error) {
	if o.Photos != "" {
		return readKinds(o.Photos, o.Kind, o.shape(), dice)
	}
	names, err := topicFirst(scene.Kinds, o.Kind)
	if err != nil {
		return nil, err
	}
	kinds := make([]*kind, len(names))
	for i, name := range names {
		kinds[i] = &kind{name: name, words: sceneWords[name]}
		for seed := range uint64(o.shape().quota(i, len(names))) {
			kinds[i].pictures = append(kinds[i].pictures, drawnPicture(name, seed))
		}
	}
	return kinds, nil
}

func topicFirst(names []string, topic string) ([]string, error) {
	i := slices.Index(names, topic)
	switch {
	case topic == "":
		return names, nil
	case i < 0:
		return nil, fmt.Errorf("there is no kind %q; choose one of %s", topic, strings.Join(names, ", "))
	}
	return slices.Concat(names[i:], names[:i]), nil
}

// quota is how many pictures, examples included, the i-th of the kinds gives.
func (s shape) quota(i, kinds int) int {
	if i == 0 {
		return maxWanted + likeExamples
	}
	return (s.others + unlikeExamples) / (kinds - 1)
}

func drawnPicture(kind string, seed uint64) picture {
	return picture{
		extension: ".jpg",
		file:      sync.OnceValues(func() ([]byte, error) { return scene.JPEG(kind, seed), nil }),
		thumbnail: sync.OnceValues(func() ([]byte, error) { return shrink(scene.Draw(kind, seed)) }),
	}
}

func shrink(full image.Image) ([]byte, error) {
	var file bytes.Buffer
	err := imaging.Encode(&file, imaging.Fit(full, thumbnailSize, thumbnailSize, imaging.Box), imaging.JPEG, imaging.JPEGQuality(85))
	return file.Bytes(), err
}

// withholdExamples takes up to a third of each kind's pictures away from it.
func withholdExamples(kinds []*kind) (like, unlike [][]byte, err error) {
	take := func(k *kind, count int) []picture {
		count = min(count, len(k.pictures)/3)
		taken := k.pictures[:count]
		k.pictures = k.pictures[count:]
		return taken
	}
	liked, others := take(kinds[0], likeExamples), kinds[1:]
	examples := slices.Clone(liked)
	for _, other := range others {
		examples = append(examples, take(other, unlikeExamples/len(others))...)
	}
	files, err := load(examples)
	if err != nil {
		return nil, nil, err
	}
	return slices.Clip(files[:len(liked)]), files[len(liked):], nil
}

func load(pictures []picture) ([][]byte, error) {
	files := make([][]byte, len(pictures))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range pictures {
		group.Go(func() (err error) {
			files[i], err = p.file()
			return err
		})
	}
	return files, group.Wait()
}
