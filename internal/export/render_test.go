package export

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"testing"

	"bowerbird/internal/collectiontest"
	"bowerbird/internal/curate"
	"bowerbird/internal/search"
	"bowerbird/store"
)

// withEXIF gives a JPEG an EXIF block with an orientation.
func withEXIF(file []byte, orientation byte) []byte {
	block := "Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00\x00\x00\x00\x00"
	return slices.Concat(file[:2], []byte{0xff, 0xe1, 0, byte(len(block) + 2)}, []byte(block), file[2:])
}

// assorted returns a collection of an upright JPEG, a turned one and a smaller PNG, in that order.
func assorted(t *testing.T) *collectiontest.Collection {
	c := collectiontest.Open(t, t.TempDir())
	var drawing bytes.Buffer
	c.Must(png.Encode(&drawing, collectiontest.Draw("city", 1, 80)))
	c.Add(
		curate.File{Name: "upright.jpg", Data: withEXIF(collectiontest.JPEG("reef", 1, 160), 1)},
		curate.File{Name: "turned.jpg", Data: withEXIF(collectiontest.JPEG("flowers", 1, 160), 6)},
		curate.File{Name: "misnamed.jpg", Data: drawing.Bytes()},
	)
	return c
}

// condition says what became of a picture. Like most loaders, it ignores EXIF.
func condition(t *testing.T, m metadata, data []byte) string {
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || format != m.Format || int64(len(data)) != m.Bytes {
		t.Fatalf("a %s of %d bytes (%v) has the row %+v", format, len(data), err, m)
	}
	switch {
	case store.DigestOf(data) == m.SHA256:
		return "untouched"
	case bytes.Contains(data, []byte("Exif")):
		return "changed, with EXIF"
	case bytes.Equal(data, collectiontest.JPEG("reef", 1, 160)):
		return "stripped"
	case header.Width != m.Width || header.Height != m.Height || (m.Width > m.Height) != (m.OriginalWidth > m.OriginalHeight):
		return "on its side"
	}
	return fmt.Sprint(format, max(header.Width, header.Height))
}

func TestFlawsAreMendedAndHEICIsConverted(t *testing.T) {
	c := collectiontest.Open(t, t.TempDir())
	var drawing bytes.Buffer
	c.Must(png.Encode(&drawing, collectiontest.Draw("city", 1, 80)))
	photo, sound := collectiontest.JPEG("reef", 1, 160), drawing.Bytes()
	heic, err := os.ReadFile("../../features/internal/decode/sample/files/plain.heic")
	c.Must(err)
	c.Add(
		curate.File{Name: "a", Data: photo[:len(photo)-2]},
		curate.File{Name: "b", Data: slices.Concat(sound[:33], []byte("\x00\x00\x00\x00tEXtnone"), sound[33:])},
		curate.File{Name: "c", Data: heic},
	)
	files, _ := unzipped(t, c, search.Query{}, Options{})
	var got [3][]byte
	for _, row := range rowsOf(t, files, "") {
		got[row.ID-1] = contentOf(t, files, row.FileName)
	}
	if !bytes.Equal(got[0], photo) || !bytes.Equal(got[1], sound) {
		t.Error("a flaw is left")
	}
	if _, format, err := image.Decode(bytes.NewReader(got[2])); format != "jpeg" || err != nil {
		t.Errorf("the HEIC became %q (%v)", format, err)
	}
	wantIn(t, string(contentOf(t, files, cardName)), "HEIC files were converted. The others are untouched")
}

func TestPicturesChangeAsLittleAsTheOptionsAllow(t *testing.T) {
	c := assorted(t)
	for want, o := range map[[3]string]Options{
		{"untouched", "untouched", "untouched"}: {Resize: 160},
		{"stripped", "jpeg160", "untouched"}:    {StripEXIF: true},
		{"jpeg100", "jpeg100", "untouched"}:     {Resize: 100},
		{"jpeg50", "jpeg50", "png50"}:           {Resize: 50},
	} {
		files, _ := unzipped(t, c, search.Query{}, o)
		var got [3]string
		for _, row := range rowsOf(t, files, "") {
			got[row.ID-1] = condition(t, row.metadata, contentOf(t, files, row.FileName))
			if path.Ext(row.FileName) != map[string]string{"jpeg": ".jpg", "png": ".png"}[row.Format] {
				t.Errorf("a %s is named %s", row.Format, row.FileName)
			}
		}
		if got != want {
			t.Errorf("%+v: got %q, want %q", o, got, want)
		}
	}
}

func untar(t *testing.T, shard []byte) (names []string, members map[string][]byte) {
	members = map[string][]byte{}
	for r := tar.NewReader(bytes.NewReader(shard)); ; {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			return names, members
		}
		if err == nil {
			names = append(names, header.Name)
			members[header.Name], err = io.ReadAll(r)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestShardsAreLaidOutAsImg2datasetDoes(t *testing.T) {
	c := assorted(t)
	c.Must(c.EditImage(t.Context(), 2, store.Edit{Title: new("../Tulips")}))
	files, _ := unzipped(t, c, search.Query{}, Options{Format: WebDataset, ShardSize: 2})
	if all, _ := fs.Glob(files, "*"); !slices.Equal(all, []string{"00000.tar", "00001.tar", cardName}) {
		t.Fatalf("the files are %q", all)
	}
	var got [3]string
	for shard, keys := range map[string][]string{"00000.tar": {"000000", "000001"}, "00001.tar": {"000010"}} {
		names, members := untar(t, contentOf(t, files, shard))
		var want []string
		for _, key := range keys {
			want = append(want, key+".jpg", key+".json", key+".txt")
			var row shardRow
			c.Must(json.Unmarshal(members[key+".json"], &row))
			if row.Key != key || row.Status != "success" {
				t.Errorf("%s has the row %+v", key, row)
			}
			got[row.ID-1] = condition(t, row.metadata, members[key+".jpg"]) + string(members[key+".txt"])
		}
		if !slices.Equal(names, want) {
			t.Errorf("%s holds %q, want %q", shard, names, want)
		}
	}
	if want := [3]string{"untouched", "jpeg160../Tulips", "jpeg80"}; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if key := (&shardWriter{size: DefaultShardSize, number: 1, count: 2}).key(); key != "000010002" {
		t.Errorf("a key of the default size is %s", key)
	}
}
