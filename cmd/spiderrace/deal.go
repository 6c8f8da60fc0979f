package main

import (
	"fmt"

	"spiderrace/game"
)

type dealCmd struct {
	Suits int    `default:"1" help:"1, 2 or 4."`
	Seed  string `required:"" help:"1 to 64 characters of a-z, 0-9 and -."`
}

func (c *dealCmd) Run() error {
	if !game.ValidSuits(c.Suits) {
		return fmt.Errorf("--suits must be 1, 2 or 4, not %d", c.Suits)
	}
	seed, err := game.ParseSeed(c.Seed)
	if err != nil {
		return fmt.Errorf("--seed: %w", err)
	}
	_, err = fmt.Println(seed.Deck(c.Suits))
	return err
}
