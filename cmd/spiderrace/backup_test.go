package main

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spiderrace/sql/postgres"
)

// The contents of backups are tested in sql/postgres; here, the commands.
func TestBackupAndRestoreCommands(t *testing.T) {
	t.Setenv("DATABASE_URL", "")
	t.Setenv("SPIDERRACE_DATABASE_URL", "")
	dataDir, files := t.TempDir(), t.TempDir()
	backup, cut := filepath.Join(files, "spider race.sql.gz"), filepath.Join(files, "cut.sql.gz")
	expect := func(wantErr string, args ...string) {
		t.Helper()
		err := run(append(args, "--data-dir", dataDir))
		if (err == nil) != (wantErr == "") || err != nil && !strings.Contains(err.Error(), wantErr) {
			t.Fatalf("%v: got error %v, want %q", args, err, wantErr)
		}
	}

	expect("there is no database in", "backup", backup)
	expect("cannot read", "restore", backup)
	if postgres.HasData(dataDir) {
		t.Fatal("a refused command made a database")
	}

	running, err := postgres.Start(t.Context(), dataDir, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = running.Stop() })
	expect("", "backup", backup)
	expect("a server is running", "restore", backup)
	if err := running.Stop(); err != nil {
		t.Fatal(err)
	}

	expect("", "backup", backup)
	whole, err := os.ReadFile(backup)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(cut, whole[:len(whole)-1], 0o600); err != nil {
		t.Fatal(err)
	}
	expect("damaged or cut off", "restore", "--replace", cut)
	expect("", "restore", backup)
}
