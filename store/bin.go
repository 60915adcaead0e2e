package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
)

// A bin holds copies of rows that are being deleted. They are in temporary tables of the
// writing connection: on the disk, since a queue may be long, but no part of the collection,
// so a deletion is complete at once, whatever becomes of the process.
type bin struct {
	name   string
	tables []string
}

func newBin() *bin { return &bin{name: "bin_" + rand.Text()} }

// of names the bin's copy of a table.
func (b *bin) of(table string) string { return "temp." + b.name + "_" + table }

// keep fills the bin's copy of a table from a query.
func (b *bin) keep(db *session, table, query string, args ...any) {
	db.exec(`CREATE TABLE `+b.of(table)+` AS `+query, args...)
	b.tables = append(b.tables, table)
}

// putBack inserts those kept rows that meet a condition, unless others have taken their place.
func (b *bin) putBack(db *session, table, condition string) {
	columns := column[string](db, `SELECT name FROM pragma_table_info(?, 'temp')`, b.name+"_"+table)
	db.exec(fmt.Sprintf(`INSERT OR IGNORE INTO %s (%s) SELECT * FROM %s WHERE %s ORDER BY rowid`,
		table, strings.Join(columns, ", "), b.of(table), condition))
}

func (s *Store) emptyBin(ctx context.Context, b *bin) error {
	return withSession(ctx, s.writer, func(db *session) {
		for _, table := range b.tables {
			db.exec(`DROP TABLE IF EXISTS ` + b.of(table))
		}
	})
}
