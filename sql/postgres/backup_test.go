//go:build unix

package postgres

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

const (
	sample = `
		CREATE TABLE players (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text, token bytea);
		CREATE TABLE results (player bigint REFERENCES players, record jsonb);
		INSERT INTO players (name, token) VALUES ('Zoë 🕷', '\x00ff'), (E'\\.\n\\q\t''; COMMIT; --', NULL);
		INSERT INTO results SELECT 1 + n % 2, jsonb_build_object('n', md5(n::text)) FROM generate_series(1, 500) n`
	contents = `SELECT md5((SELECT string_agg(p::text, ',' ORDER BY id) FROM players p) ||
		(SELECT string_agg(r::text, ',' ORDER BY r::text) FROM results r))`
)

func TestBackupAndRestore(t *testing.T) {
	t.Parallel()
	ctx, dir := t.Context(), t.TempDir()
	source := mustStart(t, filepath.Join(openTempDir(t), "a space")).URL()
	wantAnswer(t, source, "CREATE DATABASE target", "")
	target := strings.Replace(source, "/postgres?", "/target?pool_max_conns=3&", 1)
	plainTarget := strings.Replace(target, "pool_max_conns=3&", "", 1)
	original, err := ask(ctx, source, sample+";"+contents)
	check(t, err)
	file, earlier := filepath.Join(dir, "backup.sql.gz"), filepath.Join(dir, "earlier.sql.gz")
	restore := func(file, keepAs string) error {
		_, err := Restore(ctx, target, file, keepAs, quiet)
		return err
	}

	t.Log("a backup taken during a write has only what was committed")
	busy, err := pgx.Connect(ctx, source)
	check(t, err)
	_, err = busy.Exec(ctx, "BEGIN; DELETE FROM results")
	check(t, err)
	check(t, Backup(ctx, source, file, quiet))
	_, err = Restore(ctx, source, file, earlier, quiet)
	wantLine(t, err, "in use")
	check(t, busy.Close(ctx))
	check(t, restore(file, ""))
	wantAnswer(t, plainTarget, contents, original)
	wantAnswer(t, plainTarget, "CREATE TABLE newer (); INSERT INTO players (name) VALUES ('Ann') RETURNING id", "3")
	changed, err := ask(ctx, plainTarget, contents)
	check(t, err)

	t.Log("a refused or failed restore changes nothing")
	if err := restore(file, ""); !errors.Is(err, ErrNotEmpty) {
		t.Fatalf("got %v, want ErrNotEmpty", err)
	}
	wantLine(t, restore(file, filepath.Join(dir, "absent", "copy")), "cannot keep a copy")
	failing := filepath.Join(dir, "failing.sql.gz")
	check(t, os.WriteFile(failing, zipped(t, append(unzipped(t, file), "SELECT 1/0;\n"...)), 0o600))
	wantLine(t, restore(failing, earlier), "division by zero")
	wantAnswer(t, plainTarget, contents, changed)

	t.Log("replacing removes newer tables, and can be undone")
	check(t, restore(file, earlier))
	wantAnswer(t, plainTarget, contents, original)
	wantAnswer(t, plainTarget, "SELECT to_regclass('newer') IS NULL", "t")
	check(t, restore(earlier, filepath.Join(dir, "again.sql.gz")))
	wantAnswer(t, plainTarget, contents, changed)

	t.Log("a backup replaces only a backup")
	notes := filepath.Join(dir, "notes.txt")
	check(t, os.WriteFile(notes, []byte("precious"), 0o600))
	wantLine(t, Backup(ctx, source, notes, quiet), "exists and is not a Spider Race backup")
	wantLine(t, Backup(ctx, source, dir, quiet), "exists and is not a Spider Race backup")
	check(t, Backup(ctx, source, file, quiet))
	if drafts, _ := filepath.Glob(filepath.Join(dir, ".*")); len(drafts) > 0 {
		t.Errorf("drafts were left: %v", drafts)
	}

	t.Log("damage is found")
	whole, err := os.ReadFile(file)
	check(t, err)
	flipped := bytes.Clone(whole)
	flipped[len(flipped)/2] ^= 1
	sql := unzipped(t, file)
	for _, bad := range []struct {
		data []byte
		want string
	}{
		{nil, "not a Spider Race backup"},
		{[]byte("text"), "not a Spider Race backup"},
		{zipped(t, []byte("DROP TABLE players")), "not a Spider Race backup"},
		{whole[:20], "damaged or cut off"},
		{whole[:len(whole)/2], "damaged or cut off"},
		{whole[:len(whole)-1], "damaged or cut off"},
		{flipped, "damaged or cut off"},
		{zipped(t, sql[:len(sql)/2]), "damaged or cut off"},
	} {
		check(t, os.WriteFile(failing, bad.data, 0o600))
		wantLine(t, CheckBackup(failing), failing, bad.want)
	}
	wantLine(t, restore(failing, earlier), "damaged or cut off")
	wantAnswer(t, plainTarget, contents, changed)
}

func TestPasswordsStayOutOfCommandLines(t *testing.T) {
	got := forLibpq("postgres://ann:secret@localhost/races?password=secret&pool_max_conns=4&sslmode=require")
	if want := "postgres://ann@localhost/races?sslmode=require"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func zipped(t *testing.T, data []byte) []byte {
	t.Helper()
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write(data)
	check(t, errors.Join(err, w.Close()))
	return out.Bytes()
}

func unzipped(t *testing.T, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	check(t, err)
	r, err := gzip.NewReader(bytes.NewReader(data))
	check(t, err)
	sql, err := io.ReadAll(r)
	check(t, err)
	return sql
}
