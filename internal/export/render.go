package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io/fs"
	"os"

	"bowerbird/features"
	"bowerbird/internal/export/exif"
	"bowerbird/internal/jpegfile"
	"bowerbird/internal/pngfile"
	"bowerbird/store"
)

// jpegQuality is img2dataset's default.
const jpegQuality = 95

// errDamaged marks an original that is gone, or is not what was stored.
var errDamaged = errors.New("damaged")

// An imageFile is a picture as it is exported.
type imageFile struct {
	data          []byte
	format        string
	width, height int
	converted     bool // from another format
}

func (f imageFile) extension() string {
	if f.format == "jpeg" {
		return ".jpg"
	}
	return "." + f.format
}

// render returns a picture's file, changed as little as the options allow.
func (o Options) render(ctx context.Context, r store.Record) (imageFile, error) {
	data, err := os.ReadFile(r.File)
	if errors.Is(err, fs.ErrNotExist) || err == nil && store.DigestOf(data) != r.SHA256 {
		return imageFile{}, errDamaged
	}
	if err != nil {
		return imageFile{}, err
	}
	data = mend(data, r.Format)
	file := imageFile{data: data, format: r.Format, width: r.Width, height: r.Height}
	tooLarge := o.Resize > 0 && max(r.Width, r.Height) > o.Resize
	// Few programs read HEIC, and torchvision's ImageFolder silently skips the other two.
	if r.Format == "heic" || o.classFolders() && (r.Format == "gif" || r.Format == "avif") {
		return o.redraw(ctx, r, data)
	}
	if !tooLarge && !o.StripEXIF && o.Format != WebDataset {
		return file, nil
	}
	stripped, lossless := exif.Strip(data, r.Format)
	// Loaders of shards expect one extension throughout, and do not turn pictures.
	if tooLarge || !lossless || o.Format == WebDataset && r.Format != "jpeg" {
		return o.redraw(ctx, r, data)
	}
	if o.StripEXIF {
		file.data = stripped
	}
	return file, nil
}

// mend repairs the flaws that a crawl overlooks and Pillow does not. No pixel changes.
func mend(data []byte, format string) []byte {
	switch format {
	case "jpeg":
		return jpegfile.Mend(data)
	case "png":
		data, _ = pngfile.Mend(data) // a cut-off file was never stored
	}
	return data
}

// redraw encodes a picture anew: upright, opaque, in sRGB, within the size limit and without metadata.
func (o Options) redraw(ctx context.Context, r store.Record, original []byte) (imageFile, error) {
	picture, err := features.Decode(ctx, original, o.Resize)
	if err != nil {
		return imageFile{}, fmt.Errorf("read picture %d: %w", r.ID, err)
	}
	file := imageFile{format: "jpeg", width: picture.Rect.Dx(), height: picture.Rect.Dy()}
	var encoded bytes.Buffer
	if o.Format != WebDataset && (r.Format == "png" || r.Format == "gif" || r.Format == "bmp") { // often drawings, which JPEG smears
		file.format, err = "png", png.Encode(&encoded, picture)
	} else { // Opaque pixels are the same in both types, and only RGBA has a fast path.
		err = jpeg.Encode(&encoded, (*image.RGBA)(picture), &jpeg.Options{Quality: jpegQuality})
	}
	file.data, file.converted = encoded.Bytes(), file.format != r.Format
	return file, err
}
