//go:build unix

package postgres

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

var quiet = slog.New(slog.DiscardHandler)

func mustStart(t *testing.T, dataDir string) *Server {
	t.Helper()
	server, err := Start(t.Context(), dataDir, quiet)
	check(t, err)
	t.Cleanup(func() { check(t, server.Stop()) })
	return server
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantLine checks that err is one line that says all the parts.
func wantLine(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil || strings.Contains(err.Error(), "\n") {
		t.Fatalf("got %v, want an error of one line", err)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Fatalf("%q does not say %q", err, part)
		}
	}
}

// ask runs statements and returns the first value of the last one, if any.
func ask(ctx context.Context, url, statements string) (string, error) {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	results, err := conn.PgConn().Exec(ctx, statements).ReadAll()
	if err != nil || len(results[len(results)-1].Rows) == 0 {
		return "", err
	}
	return string(results[len(results)-1].Rows[0][0]), nil
}

func wantAnswer(t *testing.T, url, statements, want string) {
	t.Helper()
	got, err := ask(t.Context(), url, statements)
	if err != nil || got != want {
		t.Fatalf("%s: got %q, %v; want %q", statements, got, err, want)
	}
}

// await polls for a change in another process, which sends no signal of it.
func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(time.Minute); !happened(); time.Sleep(pollEvery) {
		if time.Now().After(giveUp) {
			t.Fatal("gave up waiting for", what)
		}
	}
}
