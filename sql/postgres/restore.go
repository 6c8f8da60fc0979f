package postgres

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"time"
)

// ErrNotEmpty is Restore's refusal to replace data without keeping a copy.
var ErrNotEmpty = errors.New("the database already holds data")

const (
	ownSchemas = `FROM pg_namespace WHERE nspname !~ '^pg_' AND nspname <> 'information_schema'`

	holdsData = `SELECT EXISTS (SELECT FROM pg_class WHERE relkind IN ('r', 'p') AND relnamespace IN (SELECT oid ` + ownSchemas + `))`

	othersConnected = `SELECT EXISTS (SELECT FROM pg_stat_activity
		WHERE datname = current_database() AND usename IS NOT NULL AND pid <> pg_backend_pid()
		AND coalesce(backend_type, 'client backend') = 'client backend')`

	emptyDatabase = `DO $$ DECLARE name text; BEGIN
		FOR name IN SELECT nspname ` + ownSchemas + ` LOOP
			EXECUTE format('DROP SCHEMA %I CASCADE', name);
		END LOOP;
		CREATE SCHEMA public;
	END $$`
)

// CheckBackup reads a backup to its end and reports any damage.
func CheckBackup(file string) error {
	backup, err := os.Open(file)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", file, cause(err))
	}
	defer backup.Close()
	if err := checkDump(backup); err != nil {
		return fmt.Errorf("%s %w", file, err)
	}
	return nil
}

func checkDump(backup io.Reader) error {
	sql, err := openDump(backup)
	if err != nil {
		return err
	}
	var end tail
	if _, err := io.Copy(&end, sql); err != nil {
		return damaged(err)
	}
	if !bytes.Contains(end[max(0, len(end)-dumpEdge):], []byte(dumpClosing)) {
		return damaged(io.ErrUnexpectedEOF)
	}
	return nil
}

// Restore makes the database at url equal to the backup in file, in one
// transaction. It refuses while anything else is connected. Data that is there
// already is first backed up to keepAs, and kept reports that; if keepAs is
// empty the error is ErrNotEmpty.
func Restore(ctx context.Context, url, file, keepAs string, log *slog.Logger) (kept bool, err error) {
	db, err := connect(ctx, url, log)
	if err != nil {
		return false, err
	}
	defer db.conn.Close(ctx)
	if err := db.awaitSolitude(ctx); err != nil {
		return false, err
	}
	var occupied bool
	if err := db.conn.QueryRow(ctx, holdsData).Scan(&occupied); err != nil {
		return false, err
	}
	if occupied {
		if keepAs == "" {
			return false, ErrNotEmpty
		}
		if err := db.dump(ctx, keepAs); err != nil {
			return false, fmt.Errorf("cannot keep a copy of the present data: %w", err)
		}
	}
	return occupied, db.load(ctx, file, occupied)
}

// awaitSolitude gives the connections of a server that has just stopped a
// moment to go.
func (db *database) awaitSolitude(ctx context.Context) error {
	for range 10 {
		var inUse bool
		if err := db.conn.QueryRow(ctx, othersConnected).Scan(&inUse); err != nil || !inUse {
			return err
		}
		time.Sleep(50 * time.Millisecond)
	}
	return errors.New("the database is in use: stop every server that is connected to it, then restore")
}

func (db *database) load(ctx context.Context, file string, replace bool) error {
	backup, err := os.Open(file)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", file, cause(err))
	}
	defer backup.Close()
	// Nothing of a damaged file may run, so it is read through first.
	if err := checkDump(backup); err != nil {
		return fmt.Errorf("%s %w", file, err)
	}
	if _, err := backup.Seek(0, io.SeekStart); err != nil {
		return err
	}
	sql, err := openDump(backup)
	if err != nil {
		return fmt.Errorf("%s %w", file, err)
	}
	// psql's --single-transaction would commit when its input ends early, as
	// it does if this process is killed. Here the commit is the input's last line.
	begin := "BEGIN;\nSET LOCAL client_min_messages = error;\n"
	if replace {
		begin += emptyDatabase + ";\n"
	}
	script := io.MultiReader(strings.NewReader(begin), sql, strings.NewReader("\nCOMMIT;\nANALYZE;\n"))
	return db.run(ctx, "psql", script, io.Discard, "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1")
}
