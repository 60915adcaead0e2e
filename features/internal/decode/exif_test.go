package decode

import (
	"encoding/binary"
	"slices"
	"testing"
	"time"

	"bowerbird/features/internal/decode/sample"
)

func TestReadEXIF(t *testing.T) {
	const clock = "2021:03:04 05:06:07"
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		for _, c := range []struct {
			block       []byte
			orientation Orientation
			taken       string
		}{
			{sample.EXIF(order, 6, clock, "-05:30"), rotate270, "2021-03-04T05:06:07-05:30"},
			{sample.EXIF(order, 8, clock, "   :  "), rotate90, "2021-03-04T05:06:07Z"},
			{sample.EXIF(order, 0, "0000:00:00 00:00:00", "+01:00"), Upright, "0001-01-01T00:00:00Z"},
			{sample.EXIF(order, 9, "", ""), Upright, "0001-01-01T00:00:00Z"},
		} {
			var file File
			file.readEXIF(c.block)
			if taken := file.Taken.Format(time.RFC3339); file.Orientation != c.orientation || taken != c.taken {
				t.Errorf("%v: got %d and %s, want %d and %s", order, file.Orientation, taken, c.orientation, c.taken)
			}
		}
	}
}

func FuzzReadEXIF(f *testing.F) {
	f.Add(sample.EXIF(binary.LittleEndian, 3, "2021:03:04 05:06:07", "+01:00"))
	f.Add(sample.EXIF(binary.BigEndian, 8, "", "")[:30])
	f.Fuzz(func(t *testing.T, block []byte) {
		var file File
		file.readEXIF(slices.Clip(block))
		if _, err := file.Taken.MarshalJSON(); err != nil || file.Orientation > rotate90 {
			t.Errorf("got orientation %d, taken %v (%v)", file.Orientation, file.Taken, err)
		}
	})
}
