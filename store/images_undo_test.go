package store_test

import "testing"

func TestUndoOfADeletionFilesOnlyThePicturesThatHaveAHash(t *testing.T) {
	const filed = `SELECT image_id || ' ' || count(*) FROM hash_bands GROUP BY image_id`
	c := withCopies(t, 3)
	c.SQL(`DELETE FROM looks WHERE image_id = 2`, `DELETE FROM hash_bands WHERE image_id = 2`)
	_, undo, err := c.DeleteImageUndoably(t.Context(), 1, true)
	c.Must(err)
	wantRows(t, c, filed)
	c.Must(undo.Restore(t.Context()))
	wantRows(t, c, filed, "1 4", "3 4")
	if files := c.Sound(); files != 3 {
		t.Errorf("%d originals are back", files)
	}
}
