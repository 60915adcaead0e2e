package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"
)

// A session runs statements on one connection. Like a bufio.Writer it keeps its
// first error and does nothing after it, so a sequence needs only one check.
type session struct {
	ctx  context.Context
	conn *sql.Conn
	err  error

	planned map[string]string // see planOnce
}

// read runs fn on a connection of the read pool.
func read[T any](ctx context.Context, s *Store, fn func(*session) T) (T, error) {
	var result T
	err := withSession(ctx, s.readers, func(db *session) { result = fn(db) })
	return result, err
}

// inBatches yields the rows of one read after another, until one has none or fails.
// No connection is held while the caller works.
func inBatches[T any](ctx context.Context, s *Store, yield func(T, error) bool, next func(*session) []T) {
	for {
		batch, err := read(ctx, s, next)
		if err != nil {
			yield(*new(T), err)
		}
		if err != nil || len(batch) == 0 {
			return
		}
		for _, row := range batch {
			if !yield(row, nil) {
				return
			}
		}
	}
}

// write runs fn in a transaction, which is committed unless the session failed.
func (s *Store) write(ctx context.Context, fn func(*session)) error {
	return withSession(ctx, s.writer, func(db *session) { db.transact(fn) })
}

// writeDurably is write for what a person typed: it is on the disk on return.
func (s *Store) writeDurably(ctx context.Context, fn func(*session)) error {
	return withSession(ctx, s.writer, func(db *session) {
		db.exec("PRAGMA synchronous = FULL")
		defer db.restore("PRAGMA synchronous = NORMAL")
		db.transact(fn)
	})
}

func withSession(ctx context.Context, pool *sql.DB, fn func(*session)) error {
	conn, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	// The driver starts a goroutine for each row that could be cancelled, which
	// costs more than our statements do. Long jobs check ctx between slices.
	db := &session{ctx: context.WithoutCancel(ctx), conn: conn, planned: map[string]string{}}
	fn(db)
	return db.err
}

// transact does without sql.Tx, which also starts a goroutine for each query.
func (db *session) transact(fn func(*session)) {
	db.exec("BEGIN IMMEDIATE")
	if db.err != nil {
		return
	}
	committed := false
	defer func() {
		if !committed {
			db.restore("ROLLBACK")
		}
	}()
	fn(db)
	db.exec("COMMIT")
	committed = db.err == nil
}

// restore runs a statement that must run after a failure too. Its own error
// adds nothing: SQLite may have rolled back already.
func (db *session) restore(statement string) {
	_, _ = db.conn.ExecContext(db.ctx, statement)
}

func (db *session) fail(err error) {
	if db.err == nil {
		db.err = err
	}
}

// planOnce puts a unary plus before each parameter. Without it SQLite plans a
// join again for every new set of values, which takes ten times as long as running it.
func (db *session) planOnce(query string, args []any) string {
	if len(args) == 0 {
		return query
	}
	rewritten, known := db.planned[query]
	if !known {
		rewritten = strings.ReplaceAll(query, "?", "+?")
		db.planned[query] = rewritten
	}
	return rewritten
}

// exec runs a statement and returns the number of rows that it changed.
func (db *session) exec(query string, args ...any) int64 {
	return db.outcome(sql.Result.RowsAffected, query, args)
}

// insert runs a statement and returns the id of the row that it added.
func (db *session) insert(query string, args ...any) int64 {
	return db.outcome(sql.Result.LastInsertId, query, args)
}

func (db *session) outcome(pick func(sql.Result) (int64, error), query string, args []any) int64 {
	if db.err != nil {
		return 0
	}
	result, err := db.conn.ExecContext(db.ctx, db.planOnce(query, args), args...)
	if err != nil {
		db.fail(err)
		return 0
	}
	n, err := pick(result)
	db.fail(err)
	return n
}

// one returns a query's first row, scanned into the fields of a T.
func one[T any](db *session, fields func(*T) []any, query string, args ...any) (row T, found bool) {
	if db.err != nil {
		return row, false
	}
	err := db.conn.QueryRowContext(db.ctx, db.planOnce(query, args), args...).Scan(fields(&row)...)
	if !errors.Is(err, sql.ErrNoRows) {
		db.fail(err)
	}
	return row, err == nil
}

// all returns a query's rows, each scanned into the fields of a T.
func all[T any](db *session, fields func(*T) []any, query string, args ...any) []T {
	if db.err != nil {
		return nil
	}
	rows, err := db.conn.QueryContext(db.ctx, db.planOnce(query, args), args...)
	if err != nil {
		db.fail(err)
		return nil
	}
	defer rows.Close()
	var result []T
	for db.err == nil && rows.Next() {
		result = append(result, *new(T))
		db.fail(rows.Scan(fields(&result[len(result)-1])...))
	}
	db.fail(rows.Err())
	return result
}

// value returns the single value of a query, or zero if it has no row.
func value[T any](db *session, query string, args ...any) T {
	v, _ := one(db, itself[T], query, args...)
	return v
}

// column returns the values of a query of one column.
func column[T any](db *session, query string, args ...any) []T {
	return all(db, itself[T], query, args...)
}

func itself[T any](v *T) []any { return []any{v} }

// jsonArray passes a list to a statement, which reads it with json_each.
func jsonArray[T ~int64 | ~string](values []T) string {
	if len(values) == 0 {
		return "[]"
	}
	encoded, _ := json.Marshal(values) // numbers and strings always encode
	return string(encoded)
}

// orNull stores the id 0 as NULL.
func orNull(id int64) any {
	if id == 0 {
		return nil
	}
	return id
}

// millis scans a column of Unix milliseconds. NULL is the zero time.
type millis time.Time

func (m *millis) Scan(src any) error {
	if ms, ok := src.(int64); ok {
		*m = millis(time.UnixMilli(ms).UTC())
	}
	return nil
}

// fromJSON scans a column of JSON into the value that it points to.
type fromJSON struct{ into any }

func (j fromJSON) Scan(src any) error {
	text, ok := src.(string)
	if !ok {
		return nil
	}
	return json.Unmarshal([]byte(text), j.into)
}

// orEmpty scans a column of text in which NULL means "".
type orEmpty string

func (e *orEmpty) Scan(src any) error {
	text, _ := src.(string)
	*e = orEmpty(text)
	return nil
}
