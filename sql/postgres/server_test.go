//go:build unix

package postgres

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// openTempDir returns a folder that every account can reach.
func openTempDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "spiderrace-test-")
	check(t, err)
	t.Cleanup(func() { check(t, os.RemoveAll(dir)) })
	check(t, os.Chmod(dir, 0o755))
	return dir
}

func TestDataOutlivesStopsAndMoves(t *testing.T) {
	base := openTempDir(t)
	t.Chdir(base)
	t.Setenv("PGPORT", "1") // settings meant for some other Postgres
	t.Setenv("PGDATA", "/nowhere")
	t.Setenv("PGHOST", "/nowhere")

	dataDir := "my data + 100% é"
	server := mustStart(t, dataDir)
	wantAnswer(t, server.URL(), "CREATE TABLE kept AS SELECT 'here' AS word; TABLE kept", "here")
	for setting, want := range map[string]string{
		"fsync": "on", "synchronous_commit": "on", "listen_addresses": "", "jit": "off", "server_encoding": "UTF8",
	} {
		wantAnswer(t, server.URL(), "SHOW "+setting, want)
	}
	_, err := Start(t.Context(), dataDir, quiet)
	wantLine(t, err, "another spiderrace is using", filepath.Base(dataDir))
	if url, ok := Running(dataDir); !ok || url != server.URL() {
		t.Fatalf("Running gives %q, %v; want %q", url, ok, server.URL())
	}
	check(t, server.Stop())

	places := []string{"a,comma", strings.Repeat("long", 50)}
	if runtime.GOOS == "linux" || !isRoot() {
		check(t, os.Mkdir("closed", 0o700))
		places = append(places, "closed/short", "closed/"+strings.Repeat("long", 50))
	}
	for _, place := range places {
		check(t, os.Rename(dataDir, place))
		dataDir = place
		server := mustStart(t, dataDir)
		wantAnswer(t, server.URL(), "TABLE kept", "here")
		sockets := socketDir(server.URL())
		if info, err := os.Stat(sockets); err != nil || info.Mode().Perm() != 0o700 {
			t.Errorf("%s: the socket's folder is not private: %v, %v", place, info, err)
		}
		check(t, server.Stop())
		if _, ok := Running(dataDir); ok {
			t.Errorf("%s: running after Stop", place)
		}
		if _, err := os.Stat(sockets); strings.HasPrefix(sockets, spareSockets) && !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %s was left behind", place, sockets)
		}
	}
	if info, err := os.Stat("closed"); err == nil && info.Mode().Perm() != 0o700 {
		t.Errorf("the user's own folder was loosened to %v", info.Mode())
	}

	conf := filepath.Join(dataDir, "postgres", "data", "postgresql.conf")
	check(t, os.WriteFile(conf, []byte("no_such_setting = 1\n"), 0o600))
	_, err = Start(t.Context(), dataDir, quiet)
	wantLine(t, err, "did not start", "postgresql.conf")
}

func TestAFileIsNoDataFolder(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(file, nil, 0o600))
	_, err := Start(t.Context(), file, quiet)
	wantLine(t, err, file, "not a directory", "--data-dir")
}

func TestABrokenClusterIsLeftAlone(t *testing.T) {
	t.Parallel()
	dataDir := openTempDir(t)
	precious := filepath.Join(dataDir, "postgres", "data", "base")
	check(t, os.MkdirAll(precious, 0o700))
	_, err := Start(t.Context(), dataDir, quiet)
	wantLine(t, err, "not a whole Postgres cluster")
	_, err = os.Stat(precious)
	check(t, err)
}

func TestACancelledStartFreesTheFolder(t *testing.T) {
	t.Parallel()
	dataDir := openTempDir(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := make(chan error, 1)
	go func() {
		_, err := Start(ctx, dataDir, quiet)
		result <- err
	}()
	awaitInitdb(t, dataDir)
	cancel()
	if err := <-result; !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the context's error", err)
	}
	lock, err := lockDataDir(t.Context(), dataDir)
	check(t, err)
	check(t, lock.Unlock())
}

func awaitInitdb(t *testing.T, dataDir string) {
	t.Helper()
	await(t, "initdb to begin", func() bool { return len(unfinishedClusters(dataDir)) > 0 })
}

func unfinishedClusters(dataDir string) []string {
	found, _ := filepath.Glob(filepath.Join(dataDir, "postgres", unfinished+"*"))
	return found
}
