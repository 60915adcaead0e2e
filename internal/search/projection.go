package search

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"sync"

	"bowerbird/features"
	"bowerbird/internal/curate"
	"bowerbird/internal/similar"
	"bowerbird/store"
)

// A spaceKey identifies a PCA space. Vectors of different keys do not compare.
type spaceKey struct{ Descriptor, Version, Epoch int64 }

func (k spaceKey) file() string { return fmt.Sprintf("vectors-%d", k.Descriptor) }

func (k spaceKey) header() []byte {
	return fmt.Appendf(nil, "space %d, epoch %d\n", k.Version, k.Epoch)
}

// A projection holds every picture's vector in one space. It is cached in a
// file, since projecting takes far longer than searching.
type projection struct {
	key spaceKey

	mu      sync.RWMutex
	vectors *similar.Index // nil if there is no valid cache, until extend is called
	through int64          // it has all pictures up to this id
	saved   int            // how many the file holds
}

// A projectionCache keeps the latest projection of each descriptor.
type projectionCache struct {
	mu     sync.Mutex
	latest map[int64]*projection
}

func (c *projectionCache) get(s *store.Store, key spaceKey) (*projection, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if p := c.latest[key.Descriptor]; p != nil && p.key == key {
		return p, nil
	}
	data, err := s.ReadCache(key.file())
	if err != nil {
		return nil, err
	}
	p, vectors := &projection{key: key}, new(similar.Index)
	if data, current := bytes.CutPrefix(data, key.header()); current && vectors.UnmarshalBinary(data) == nil {
		p.vectors, p.through, p.saved = vectors, vectors.LastID(), vectors.Len()
	}
	c.latest[key.Descriptor] = p
	return p, nil
}

// project returns a descriptor's space, and the projection of all pictures into it.
func (e *Engine) project(ctx context.Context, d curate.Descriptor) (curate.Space, *projection, error) {
	state, err := e.store.IndexState(ctx)
	if err != nil {
		return curate.Space{}, nil, err
	}
	// Space embeds all pictures up to this one. Among later ones there may be gaps.
	through, err := e.store.LastImageID(ctx)
	if err != nil {
		return curate.Space{}, nil, err
	}
	space, err := e.curator.Space(ctx, d)
	if err != nil {
		return space, nil, err
	}
	p, err := e.projections.get(e.store, spaceKey{d.ID, space.Version, state.Epoch})
	if err != nil {
		return space, nil, err
	}
	return space, p, p.extend(ctx, e.store, space.Space, through)
}

// storedProjection is project for a space that was fitted earlier, and pictures
// that were embedded then. It needs no descriptor, which may be slow to load.
// It returns nil if the space has been replaced.
func (e *Engine) storedProjection(ctx context.Context, key spaceKey, through int64) (*projection, error) {
	state, err := e.store.IndexState(ctx)
	if err != nil || state.Epoch != key.Epoch {
		return nil, err
	}
	stored, err := e.store.Space(ctx, key.Descriptor, key.Version)
	if err != nil || stored.Version != key.Version {
		return nil, err
	}
	p, err := e.projections.get(e.store, key)
	if err != nil || p.reaches(through) {
		return p, err
	}
	if stored, err = e.store.Space(ctx, key.Descriptor, 0); err != nil || stored.Version != key.Version {
		return nil, err
	}
	space := new(features.Space)
	if err := space.UnmarshalBinary(stored.Data); err != nil {
		return nil, err
	}
	return p, p.extend(ctx, e.store, space, through)
}

func (p *projection) reaches(id int64) bool {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.vectors != nil && p.through >= id
}

func (p *projection) extend(ctx context.Context, s *store.Store, space *features.Space, through int64) error {
	if p.reaches(through) {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.vectors == nil {
		p.vectors = similar.NewIndex(space.Dimensions())
	}
	const slice = 1000
	for more := true; more; {
		raw, err := s.Vectors(ctx, p.key.Descriptor, p.vectors.LastID(), slice)
		if err != nil {
			return err
		}
		for _, v := range raw {
			if v.ImageID <= through {
				p.vectors.Add(v.ImageID, space.Project(v.Values))
			}
		}
		more = len(raw) == slice && raw[slice-1].ImageID < through
	}
	p.through = max(p.through, through)
	if p.vectors.Len() > p.saved+p.saved/32 { // A few are quicker to project again than all are to write.
		p.save(s)
	}
	return nil
}

// save only warns: a full disk need not stop a search.
func (p *projection) save(s *store.Store) {
	data, err := p.vectors.MarshalBinary()
	if err == nil {
		err = s.WriteCache(p.key.file(), append(p.key.header(), data...))
	}
	if err != nil {
		slog.Warn("could not cache the projected vectors", "error", err)
	}
	p.saved = p.vectors.Len()
}

func (p *projection) search(q similar.Query) []similar.Hit {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.vectors.Search(q)
}

// vector returns nil for a picture that has none.
func (p *projection) vector(id int64) []float32 {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.vectors.Vector(id)
}
