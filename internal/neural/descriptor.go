package neural

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"sync"

	"bowerbird/features"
)

// pipelineVersion goes up when a change to this package gives other vectors for
// the same model and configuration.
const pipelineVersion = 1

// A descriptor is a model as a features.Descriptor.
type descriptor struct {
	name         string
	cache        *Cache
	stamp        stamp
	preprocessor preprocessor
	queue        *queue
	file         func() string // the ONNX file to load, once the runtime is

	mu      sync.Mutex
	session *session // nil until the first picture
}

func (c *Cache) openDescriptor(name, folder string) (d *descriptor, err error) {
	d = &descriptor{name: name, cache: c}
	d.file = func() string { return d.stamp.File.Path }
	if d.stamp, err = c.stamp(folder); err != nil {
		return nil, err
	}
	if d.preprocessor, err = readPreprocessor(folder); err != nil {
		return nil, err
	}
	if d.stamp.Signature.Size == 0 {
		if err := d.probe(); err != nil {
			return nil, err
		}
		c.remember(d.stamp)
	}
	d.queue = &queue{infer: d.infer, threads: c.options.Threads, batch: d.stamp.Signature.Batch}
	return d, nil
}

// probe learns the model's signature, and that it works, from a blank picture.
func (d *descriptor) probe() (err error) {
	if _, err := d.cache.loadRuntime(); err != nil {
		return err
	}
	if d.stamp.Signature, err = readSignature(d.stamp.File.Path); err != nil {
		return err
	}
	vectors, err := d.infer([]*image.NRGBA{image.NewNRGBA(image.Rectangle{Max: d.preprocessor.input})})
	if err != nil {
		return err
	}
	d.stamp.Signature.Size = len(vectors[0])
	return nil
}

func (d *descriptor) Name() string { return d.name }
func (d *descriptor) MinSide() int { return d.preprocessor.minSide() }

// Version is the start of the model's SHA-256, and a hash of the preprocessing.
func (d *descriptor) Version() string {
	p := d.preprocessor
	preprocessing := sha256.Sum256(fmt.Appendln(nil, pipelineVersion, p.shorterSide, p.stretched, p.filter, p.input, p.scale, p.offset))
	return fmt.Sprintf("%.16s-%x", d.stamp.SHA256, preprocessing[:4])
}

func (d *descriptor) Blocks() []features.Block {
	return []features.Block{{Name: "embedding", Size: d.stamp.Signature.Size, Weight: 1}}
}

func (d *descriptor) Describe(ctx context.Context, picture *image.NRGBA) ([]float32, error) {
	if picture.Rect.Empty() {
		return nil, errors.New("the picture has no pixels")
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return d.queue.embed(ctx, d.preprocessor.crop(picture))
}

func (d *descriptor) infer(crops []*image.NRGBA) ([][]float32, error) {
	s, err := d.load()
	if err != nil {
		return nil, err
	}
	size := d.preprocessor.input
	return s.embed(d.preprocessor.tensor(crops), len(crops), channels, int64(size.Y), int64(size.X))
}

// load does not keep a failure, so that a server sees a runtime installed meanwhile.
func (d *descriptor) load() (s *session, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.session != nil {
		return d.session, nil
	}
	if err := d.readyToLoad(); err != nil {
		return nil, err
	}
	d.session, err = newSession(d.file(), d.stamp.Signature, forThroughput)
	return d.session, err
}

// readyToLoad loads the runtime, and checks that the model is still the one whose version its vectors get.
func (d *descriptor) readyToLoad() error {
	if _, err := d.cache.loadRuntime(); err != nil {
		return err
	}
	file := d.stamp.File
	if now, err := stateOf(file.Path); err != nil || now != file {
		return fmt.Errorf("%s has changed since it was opened: run the command again", file.Path)
	}
	return nil
}
