package main

import (
	"context"
	"fmt"
	"strings"

	"spiderrace/lobby"
	"spiderrace/server"
	"spiderrace/sql"
)

// target is the player that one of the host's commands is about.
type target struct {
	Database database `embed:""`
	Player   string   `arg:"" help:"A username, or the id in the address of a player's profile."`
}

// change finds the player, and prints what act says it has done to them.
func (t target) change(ctx context.Context, act func(*sql.Store, sql.Account) (string, error)) error {
	return t.Database.visit(ctx, withStore(ctx, func(store *sql.Store) error {
		account, err := store.FindAccount(ctx, lastPart(t.Player))
		if err != nil {
			return fmt.Errorf("%q: %w", t.Player, err)
		}
		done, err := act(store, account)
		if err == nil {
			_, err = fmt.Printf("%q (%s) %s\n", account.Name, account.ID, done)
		}
		return err
	}))
}

// lastPart lets a whole address stand for the id at its end.
func lastPart(typed string) string {
	typed = strings.TrimRight(strings.ToLower(strings.TrimSpace(typed)), "/")
	return typed[strings.LastIndex(typed, "/")+1:]
}

type renameCmd struct {
	Target target `embed:""`
	Name   string `arg:"" help:"The new name."`
}

func (c *renameCmd) Run(ctx context.Context) error {
	name, err := lobby.CleanName(c.Name)
	if err != nil {
		return err
	}
	return c.Target.change(ctx, func(store *sql.Store, account sql.Account) (string, error) {
		return fmt.Sprintf("is now %q.", name), store.Rename(ctx, account.ID, name)
	})
}

type banCmd struct {
	Target target `embed:""`
	Lift   bool   `help:"Lift the ban, and put the player back on the boards."`
}

func (c *banCmd) Run(ctx context.Context) error {
	done := "is banned."
	if c.Lift {
		done = "is no longer banned."
	}
	return c.Target.change(ctx, func(store *sql.Store, account sql.Account) (string, error) {
		return done, store.SetBanned(ctx, account.ID, !c.Lift)
	})
}

type resetPasswordCmd struct {
	Target target `embed:""`
}

func (c *resetPasswordCmd) Run(ctx context.Context) error {
	return c.Target.change(ctx, func(store *sql.Store, account sql.Account) (string, error) {
		password, err := server.ResetPassword(ctx, store, account)
		return "is signed out everywhere. The new password is " + password, err
	})
}

type strikeCmd struct {
	Target target `embed:""`
	Race   string `arg:"" help:"The id in the address of the race's page."`
}

func (c *strikeCmd) Run(ctx context.Context) error {
	return c.Target.change(ctx, func(store *sql.Store, account sql.Account) (string, error) {
		return "has had that result struck from the boards.", store.Strike(ctx, lastPart(c.Race), account.ID)
	})
}
