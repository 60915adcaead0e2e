package store

import "bowerbird/features"

// saveLook stores a picture's fingerprint and palette, and has its edited copies looked for.
func saveLook(db *session, id int64, p features.Picture) {
	var palette []byte
	for _, swatch := range p.Palette {
		palette = append(palette, swatch.R, swatch.G, swatch.B, byte(swatch.Share*255+0.5))
	}
	db.exec(`INSERT INTO looks VALUES (?, ?, ?, ?)`, id, int64(p.Fingerprint.Hash), p.Fingerprint.Detail, palette)
	fileBands(db, id, p.Fingerprint.Hash)
	db.exec(`INSERT OR IGNORE INTO unaligned VALUES (?)`, id)
}

func storedLook(db *session, id int64) (features.Picture, bool) {
	var hash int64
	look, found := one(db, func(p *features.Picture) []any {
		return []any{&hash, &p.Fingerprint.Detail, (*storedPalette)(&p.Palette)}
	},
		`SELECT hash, detail, palette FROM looks WHERE image_id = ? AND length(detail) > 0`, id)
	look.Fingerprint.Hash = uint64(hash)
	return look, found
}

func removeLook(db *session, id int64) {
	removeBands(db, id)
	db.exec(`DELETE FROM looks WHERE image_id = ?`, id)
}

// saveBands files a picture under the bands of its stored hash, if it has one.
func saveBands(db *session, id int64) {
	if hash, found := one(db, itself[int64], `SELECT hash FROM looks WHERE image_id = ?`, id); found {
		fileBands(db, id, uint64(hash))
	}
}

func fileBands(db *session, id int64, hash uint64) {
	db.exec(`INSERT OR IGNORE INTO hash_bands SELECT value, ?, ? FROM json_each(?)`, id, int64(hash), jsonArray(bandsOf(hash)))
}

// removeBands must come before the look's removal: only its hash says where they are.
func removeBands(db *session, id int64) {
	hash := value[int64](db, `SELECT hash FROM looks WHERE image_id = ?`, id)
	db.exec(`DELETE FROM hash_bands WHERE image_id = ? AND band IN (SELECT value FROM json_each(?))`, id, jsonArray(bandsOf(uint64(hash))))
}

// storedPalette scans a palette as saveLook writes it.
type storedPalette []features.Swatch

func (s *storedPalette) Scan(src any) error {
	for b, _ := src.([]byte); len(b) >= 4; b = b[4:] {
		*s = append(*s, features.Swatch{R: b[0], G: b[1], B: b[2], Share: float32(b[3]) / 255})
	}
	return nil
}
