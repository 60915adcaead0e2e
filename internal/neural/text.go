package neural

import (
	"context"
	"fmt"
	"path/filepath"
	"sync"

	"bowerbird/internal/meaning"
	"bowerbird/internal/neural/siglip2"
)

// maxTextThreads is as many as the 64 tokens of a query can keep busy.
const maxTextThreads = 4

// A twoTowers is a descriptor that also reads text. Its towers are loaded and
// run apart, so a text never waits for pictures.
type twoTowers struct {
	*descriptor
	folder string
	known  *textVectors
	quick  quickForm
	form   func() Form // needs the runtime to be loaded

	turn      chan struct{} // held for one text; it guards the rest
	tokenizer *siglip2.Tokenizer
	tower     *session // nil until the first text
}

var _ meaning.Model = (*twoTowers)(nil)

func newTwoTowers(pictures *descriptor, folder string) *twoTowers {
	c := pictures.cache
	m := &twoTowers{descriptor: pictures, folder: folder, quick: c.quickForm(folder, pictures.stamp), turn: make(chan struct{}, 1)}
	m.known = &textVectors{folder: filepath.Join(c.options.Folder, "texts", pictures.Version())}
	if !c.options.Exact { // whoever asks for the exact form gets no vector of the other
		m.known.folder += "-quick"
	}
	m.form = sync.OnceValue(func() Form {
		form, _ := m.quick.choose(context.Background()) // a read-only or full cache costs only time
		return form
	})
	pictures.file = func() string { return m.towerFile(siglip2.PictureFile) }
	return m
}

func (m *twoTowers) towerFile(name string) string {
	if m.form() == Quick {
		return filepath.Join(m.quick.folder, name)
	}
	return filepath.Join(m.folder, name)
}

// MinSide is twice that of other models, because this one notices more of the decoder's filter.
// Photos that were first reduced to 448 pixels had cosines down to 0.98 with the reference.
func (m *twoTowers) MinSide() int { return 2 * m.descriptor.MinSide() }

// Encode takes turns with other callers after each text, so that a long list does not hold up a query.
func (m *twoTowers) Encode(ctx context.Context, texts ...string) (vectors [][]float32, err error) {
	vectors = make([][]float32, len(texts))
	for i, text := range texts {
		if vectors[i], err = m.encode(ctx, text); err != nil {
			return nil, err
		}
	}
	return vectors, nil
}

// EncodeCached keeps each vector as it is done, so that an interrupted call is not lost.
func (m *twoTowers) EncodeCached(ctx context.Context, texts ...string) (vectors [][]float32, err error) {
	vectors = make([][]float32, len(texts))
	for i, text := range texts {
		if vectors[i] = m.known.get(text); vectors[i] != nil {
			continue
		}
		if vectors[i], err = m.encode(ctx, text); err != nil {
			return nil, err
		}
		m.known.put(text, vectors[i])
	}
	return vectors, nil
}

// encode makes no batches, since in the quick form a vector would depend on the other texts in one.
func (m *twoTowers) encode(ctx context.Context, text string) ([]float32, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case m.turn <- struct{}{}:
		defer func() { <-m.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err := m.loadText(); err != nil {
		return nil, fmt.Errorf("model %s: %w", m.name, err)
	}
	rows, err := siglip2.Embed(m.folder, m.tokenizer.Tokenize(text))
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", m.name, err)
	}
	vectors, err := m.tower.embed(rows, 1, siglip2.TextLength, siglip2.Width)
	if err != nil {
		return nil, err
	}
	return vectors[0], nil
}

func (m *twoTowers) loadText() (err error) {
	if m.tower != nil {
		return nil
	}
	if err := m.readyToLoad(); err != nil {
		return err
	}
	if m.tokenizer, err = siglip2.LoadTokenizer(m.folder); err != nil {
		return err
	}
	call := signature{Input: siglip2.TextInput, Output: siglip2.Output}
	t := tuning{threads: min(m.cache.options.Threads, maxTextThreads), inPlace: m.form() == Exact}
	m.tower, err = newSession(m.towerFile(siglip2.TextFile), call, t)
	return err
}
