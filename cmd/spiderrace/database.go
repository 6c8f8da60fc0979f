package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"spiderrace/sql"
	"spiderrace/sql/postgres"
)

// database holds the flags that say where the data is.
type database struct {
	DatabaseURL string `env:"SPIDERRACE_DATABASE_URL,DATABASE_URL" placeholder:"URL" help:"A Postgres to use. Without it, a private one runs under the data folder."`
	DataDir     string `env:"SPIDERRACE_DATA_DIR" placeholder:"DIR" help:"The data folder. Default: the platform's user data folder; for root, its system-wide one."`
}

func (d database) url() string { return strings.TrimSpace(d.DatabaseURL) }

func (d database) folder() (string, error) {
	if d.DataDir != "" {
		return d.DataDir, nil
	}
	return postgres.DefaultDataDir()
}

// own calls use with the database's URL. A private Postgres is made if need be, and runs for as long as use does.
func (d database) own(ctx context.Context, log *slog.Logger, use func(url string) error) error {
	if d.url() != "" {
		return use(d.url())
	}
	dir, err := d.folder()
	if err != nil {
		return err
	}
	private, err := postgres.Start(ctx, dir, log)
	if err != nil {
		return err
	}
	return errors.Join(use(private.URL()), private.Stop())
}

// visit is like own for data that must exist already, and that a running server may be using.
func (d database) visit(ctx context.Context, use func(url string) error) error {
	if d.url() == "" {
		dir, err := d.folder()
		if err != nil {
			return err
		}
		if url, ok := postgres.Running(dir); ok {
			return use(url)
		}
		if !postgres.HasData(dir) {
			return fmt.Errorf("there is no database in %s: name the server's folder with --data-dir", dir)
		}
	}
	return d.own(ctx, quietLog(), use)
}

func quietLog() *slog.Logger {
	return slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
}

func withStore(ctx context.Context, use func(*sql.Store) error) func(url string) error {
	return func(url string) error {
		store, err := sql.Open(ctx, url)
		if err != nil {
			return err
		}
		defer store.Close()
		return use(store)
	}
}
