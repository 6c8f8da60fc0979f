package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"spiderrace/sql/postgres"
)

type backupCmd struct {
	Database database `embed:""`
	File     string   `arg:"" help:"The file to write, such as races.sql.gz."`
}

func (c *backupCmd) Run(ctx context.Context) error {
	return c.Database.visit(ctx, func(url string) error {
		if err := postgres.Backup(ctx, url, c.File, quietLog()); err != nil {
			return err
		}
		_, err := fmt.Println("Backed up to", c.File)
		return err
	})
}

type restoreCmd struct {
	Database database `embed:""`
	Replace  bool     `help:"Replace the data that is there, after backing it up beside the file."`
	File     string   `arg:"" help:"A file that backup wrote."`
}

func (c *restoreCmd) Run(ctx context.Context) error {
	// A bad file should not leave even an empty database behind.
	if err := postgres.CheckBackup(c.File); err != nil {
		return err
	}
	if dir, err := c.Database.folder(); err == nil && c.Database.url() == "" {
		if _, ok := postgres.Running(dir); ok {
			return fmt.Errorf("a server is running on %s: stop it, then restore", dir)
		}
	}
	return c.Database.own(ctx, quietLog(), func(url string) error { return c.restore(ctx, url) })
}

func (c *restoreCmd) restore(ctx context.Context, url string) error {
	var keepAs string
	if c.Replace {
		now := time.Now().UTC().Format("20060102-150405.000")
		keepAs = filepath.Join(filepath.Dir(c.File), "before-restore-"+now+".sql.gz")
	}
	kept, err := postgres.Restore(ctx, url, c.File, keepAs, quietLog())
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
