package collection_test

import (
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"bowerbird/internal/collectiontest"
	"bowerbird/internal/curate"
	"bowerbird/internal/schema"
)

func TestAnAdditionNamesTheFilesThatJoinAnEarlierPicture(t *testing.T) {
	a, forest := newAlbum(t), collectiontest.Draw("forest", 1, 400)
	a.add("reef", reef)
	_, err := a.DeleteImage(t.Context(), a.add("deleted forest", forest), false)
	a.Must(err)
	d, err := a.Curator.Descriptor(t.Context(), curate.DefaultDescriptor)
	a.Must(err)
	added, err := a.AddPictures(t.Context(), curate.Intake{Descriptor: d, Skip: a.Refuse}, []curate.File{
		collectiontest.File("small city", halved(city)),
		collectiontest.File("mirrored reef", imaging.FlipH(reef)),
		collectiontest.File("reef again", reef),
		collectiontest.File("small forest", halved(forest)),
		collectiontest.File("city", city),
	}, schema.Annotation{})
	a.Must(err)
	var copies []string
	for _, arrival := range added.Copies {
		copies = append(copies, arrival.Name)
	}
	if added.Fresh != 4 || !slices.Equal(copies, []string{"mirrored reef", "city"}) {
		t.Errorf("%d files are new, and the copies are %q", added.Fresh, copies)
	}
}
