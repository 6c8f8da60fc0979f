package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"spiderrace/sql/postgres"
)

type backupCmd struct {
	Database database `embed:""`
	File     string   `arg:"" help:"The file to write, such as spiderrace.sql.gz."`
}

func (c *backupCmd) Run(ctx context.Context) error {
	backUp := func(url string) error {
		if err := postgres.Backup(ctx, url, c.File, backupLog()); err != nil {
			return err
		}
		_, err := fmt.Println("Backed up to", c.File)
		return err
	}
	if c.Database.DatabaseURL != "" {
		return backUp(c.Database.DatabaseURL)
	}
	dir, err := dataFolder(c.Database)
	if err != nil {
		return err
	}
	if url, ok := postgres.Running(dir); ok {
		return backUp(url)
	}
	if !postgres.HasData(dir) {
		return fmt.Errorf("there is no database in %s: name the server's folder with --data-dir", dir)
	}
	return withOwnPostgres(ctx, dir, backUp)
}

type restoreCmd struct {
	Database database `embed:""`
	Replace  bool     `help:"Replace the data that is there, after backing it up beside the file."`
	File     string   `arg:"" help:"A file that backup wrote."`
}

func (c *restoreCmd) Run(ctx context.Context) error {
	if err := postgres.CheckBackup(c.File); err != nil {
		return err
	}
	restore := func(url string) error { return c.restore(ctx, url) }
	if c.Database.DatabaseURL != "" {
		return restore(c.Database.DatabaseURL)
	}
	dir, err := dataFolder(c.Database)
	if err != nil {
		return err
	}
	if _, ok := postgres.Running(dir); ok {
		return fmt.Errorf("a server is running on %s: stop it, then restore", dir)
	}
	return withOwnPostgres(ctx, dir, restore)
}

func (c *restoreCmd) restore(ctx context.Context, url string) error {
	var keepAs string
	if c.Replace {
		keepAs = filepath.Join(filepath.Dir(c.File), "before-restore-"+time.Now().UTC().Format("20060102-150405.000")+".sql.gz")
	}
	kept, err := postgres.Restore(ctx, url, c.File, keepAs, backupLog())
	if kept {
		fmt.Println("Backed up the earlier data to", keepAs)
	}
	switch {
	case errors.Is(err, postgres.ErrNotEmpty):
		return fmt.Errorf("%w: add --replace to back that up and replace it", err)
	case err != nil:
		return err
	}
	_, err = fmt.Println("Restored", c.File)
	return err
}

func dataFolder(flags database) (string, error) {
	if flags.DataDir != "" {
		return flags.DataDir, nil
	}
	return postgres.DefaultDataDir()
}

// withOwnPostgres runs the private Postgres for the length of one job.
func withOwnPostgres(ctx context.Context, dir string, job func(url string) error) error {
	private, err := postgres.Start(ctx, dir, backupLog())
	if err != nil {
		return err
	}
	return errors.Join(job(private.URL()), private.Stop())
}

func backupLog() *slog.Logger { return slog.New(slog.NewTextHandler(os.Stderr, nil)) }
