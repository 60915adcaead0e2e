package neural

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sys/cpu"

	"bowerbird/internal/neural/siglip2"
	"bowerbird/internal/staging"
)

// A Form says in which arithmetic a model runs. The vectors of both forms are so
// near each other that they have one version, and share a collection.
type Form string

// The forms.
const (
	Exact   Form = "exact"   // float32, as published
	Quick   Form = "quick"   // int8
	Untried Form = "untried" // the quick form has yet to be compared with the exact one on this machine
)

// A quickForm is the int8 form of a siglip2 model, which lies in the cache beside
// the outcome of its trial on each kind of machine.
type quickForm struct {
	cache   *Cache
	exact   string // the model's own folder
	folder  string
	compare func(exact, quick string) (leastCosine float32, _ error)
}

func (c *Cache) quickForm(exact string, s stamp) quickForm {
	name := fmt.Sprintf("%.16s-%d", s.SHA256, siglip2.QuickVersion)
	return quickForm{c, exact, filepath.Join(c.options.Folder, "quick", name), compareForms}
}

// ChooseForm returns the form in which a model runs, after making and trying its
// quick form if that is still to do. A model's first use does the same. An error
// says why the quick form could not be tried, and so the exact one runs.
func (c *Cache) ChooseForm(ctx context.Context, name string) (Form, error) {
	d, err := c.Descriptor(name)
	m, hasQuickForm := d.(*twoTowers)
	if !hasQuickForm {
		return Exact, err
	}
	if err := m.readyToLoad(); err != nil {
		return Exact, err
	}
	return m.quick.choose(ctx)
}

// choose needs the runtime to be loaded. Processes that call it together share the work.
func (q quickForm) choose(ctx context.Context) (Form, error) {
	if form := q.chosen(); form != Untried {
		return form, nil
	}
	if err := os.MkdirAll(filepath.Dir(q.folder), 0o755); err != nil {
		return Exact, err
	}
	lock, err := lockDraft(ctx, q.folder)
	if err != nil {
		return Exact, err
	}
	defer lock.Close()
	if form := q.chosen(); form != Untried {
		return form, nil
	}
	if err := q.write(); err != nil {
		return Exact, err
	}
	return q.try()
}

// A trial is how the quick form compared with the exact one on one kind of machine.
type trial struct{ LeastCosine float32 }

func (t trial) form() Form {
	if t.LeastCosine >= trustedCosine {
		return Quick
	}
	return Exact
}

// chosen only looks at the disk.
func (q quickForm) chosen() Form {
	if q.cache.options.Exact {
		return Exact
	}
	var t trial
	data, err := os.ReadFile(q.trialPath())
	if err != nil || json.Unmarshal(data, &t) != nil || !q.isWhole() {
		return Untried
	}
	return t.form()
}

func (q quickForm) isWhole() bool {
	_, _, err := siglip2.Identify(q.folder)
	return err == nil
}

func (q quickForm) write() error {
	if q.isWhole() {
		return nil
	}
	// Another process may have mapped one of the files, so none is overwritten.
	if err := errors.Join(os.RemoveAll(q.folder), os.Mkdir(q.folder, 0o755)); err != nil {
		return err
	}
	if err := siglip2.Quantize(q.exact, q.folder); err != nil {
		return errors.Join(err, os.RemoveAll(q.folder))
	}
	return nil
}

func (q quickForm) try() (Form, error) {
	cosine, err := q.compare(q.exact, q.folder)
	if err != nil {
		return Exact, err
	}
	t := trial{cosine}
	data, err := json.Marshal(t)
	if err == nil {
		err = staging.WriteFile(q.trialPath(), data)
	}
	if err != nil {
		return Exact, err
	}
	return t.form(), nil
}

// trialPath depends on what picks the code that multiplies: the runtime's library, and the CPU's features.
func (q quickForm) trialPath() string {
	path, _ := q.cache.Runtime() // without one, no trial is found
	library, _ := stateOf(path)
	machine := sha256.Sum256(fmt.Appendln(nil, library, runtime.GOARCH, cpu.X86, cpu.ARM64))
	return filepath.Join(q.folder, fmt.Sprintf("trial-%x.json", machine[:8]))
}
