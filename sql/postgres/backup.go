package postgres

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
)

// A backup is pg_dump's plain SQL under gzip, whose checksum shows damage.
const (
	dumpOpening = "-- PostgreSQL database dump"
	dumpClosing = "-- PostgreSQL database dump complete"
	// dumpEdge is how far from its end of the dump each of those lines may be.
	dumpEdge = 512
)

var errNotBackup = errors.New("is not a Spider Race backup")

// HasData reports whether dataDir holds a private Postgres, running or not.
func HasData(dataDir string) bool {
	_, err := os.Stat(filepath.Join(dataDir, "postgres", "data"))
	return !errors.Is(err, fs.ErrNotExist)
}

// Backup writes one consistent moment of the database at url to file, while
// the database stays in use. The file appears whole or not at all, and
// replaces only an earlier backup.
func Backup(ctx context.Context, url, file string, log *slog.Logger) error {
	if err := checkReplaceable(file); err != nil {
		return err
	}
	db, err := connect(ctx, url, log)
	if err != nil {
		return err
	}
	defer db.conn.Close(ctx)
	return db.dump(ctx, file)
}

func checkReplaceable(file string) error {
	info, err := os.Stat(file)
	if err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil // if the path is bad, writing will say why
	}
	if info.Mode().IsRegular() {
		old, err := os.Open(file)
		if err != nil {
			return err
		}
		defer old.Close()
		if _, err := openDump(old); !errors.Is(err, errNotBackup) {
			return nil
		}
	}
	return fmt.Errorf("%s exists and %w: name a new file", file, errNotBackup)
}

func (db *database) dump(ctx context.Context, file string) error {
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	draft, err := os.CreateTemp(filepath.Dir(file), ".spiderrace-backup-")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", file, cause(err))
	}
	defer os.Remove(draft.Name())
	defer draft.Close()

	zipped := gzip.NewWriter(draft)
	runErr := db.run(ctx, "pg_dump", nil, zipped, "--no-owner", "--no-privileges")
	// A full disk also stops pg_dump, and is the better explanation.
	for _, finish := range []func() error{zipped.Close, draft.Sync, draft.Close} {
		if err := finish(); err != nil {
			return fmt.Errorf("cannot write %s: %w", file, cause(err))
		}
	}
	if runErr != nil {
		return runErr
	}
	return renameDurably(draft.Name(), file)
}

// openDump returns the SQL in a backup, once it has seen how that begins.
func openDump(backup io.Reader) (io.Reader, error) {
	unzipped, err := gzip.NewReader(backup)
	if err != nil {
		return nil, errNotBackup
	}
	sql := bufio.NewReader(unzipped)
	head, err := sql.Peek(dumpEdge)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, damaged(err)
	}
	if !bytes.Contains(head, []byte(dumpOpening)) {
		return nil, errNotBackup
	}
	return sql, nil
}

func damaged(err error) error { return fmt.Errorf("is damaged or cut off (%w)", err) }
