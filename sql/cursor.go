package sql

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"strings"

	"spiderrace/game"
)

var errBadCursor = game.Refuse("bad_message", "That cursor is not the next of an earlier page.")

// Page asks for up to Limit rows after Cursor, which is empty for the first page.
type Page struct {
	Limit  int
	Cursor string
}

// cursor is the sort key of a page's last row. Each list uses the fields it needs.
type cursor struct {
	Major int32  `json:"a,omitempty"`
	Minor int64  `json:"b,omitempty"`
	ID    string `json:"c,omitempty"`
}

// maxCursorMinor keeps a forged cursor within the instants that Postgres takes, in microseconds.
const maxCursorMinor = math.MaxInt64 / 64

func (c cursor) encode() *string { return new(base64.RawURLEncoding.EncodeToString(mustMarshal(c))) }

// after returns the page's cursor, or first if it has none.
func (p Page) after(first cursor) (cursor, error) {
	if p.Cursor == "" {
		return first, nil
	}
	var c cursor
	data, err := base64.RawURLEncoding.DecodeString(p.Cursor)
	if err != nil || json.Unmarshal(data, &c) != nil || *c.encode() != p.Cursor ||
		strings.ContainsRune(c.ID, 0) || c.Minor < 0 || c.Minor > maxCursorMinor {
		return cursor{}, errBadCursor
	}
	return c, nil
}

// cut drops the one extra row that was read, and returns the cursor to the next page if there was one.
func cut[T any](rows []T, limit int, key func(T) cursor) ([]T, *string) {
	if len(rows) <= limit {
		return rows, nil
	}
	return rows[:limit], key(rows[limit-1]).encode()
}
