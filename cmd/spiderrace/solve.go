package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"spiderrace/game"
	"spiderrace/game/solver"
)

type solveCmd struct {
	File     string        `arg:"" optional:"" help:"Decks, one a line. Without it, or as -, standard input."`
	Budget   time.Duration `default:"10s" help:"Time to spend on each deck at most."`
	Jobs     int           `placeholder:"N" help:"Decks to solve at once. The default is one for each core."`
	Shortest bool          `help:"Spend the whole budget looking for a shorter line."`
}

const (
	maxJobs = 1024

	// decksAhead is how far the jobs may run ahead of a slow deck. Past it, reading waits.
	decksAhead = 4096
)

// An answer is what to print for one deck.
type answer struct {
	text  string
	fault error // why the line is not a deck
}

func (c *solveCmd) Run(ctx context.Context) error {
	if c.Budget <= 0 {
		return fmt.Errorf("--budget must be more than zero, such as 10s, not %s", c.Budget)
	}
	if c.Jobs < 0 || c.Jobs > maxJobs {
		return fmt.Errorf("--jobs must be from 1 to %d, or 0 for every core, not %d", maxJobs, c.Jobs)
	}
	in := os.Stdin
	if c.File != "" && c.File != "-" {
		file, err := os.Open(c.File)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}
	bar, err := newProgress(in, os.Stderr)
	if err != nil {
		return err
	}
	return c.solveAll(ctx, in, os.Stdout, os.Stderr, bar)
}

// solveAll prints one line for each deck, in the input's order, as soon as it can.
func (c *solveCmd) solveAll(ctx context.Context, in io.Reader, out, errOut io.Writer, bar progress) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer bar.hide()

	answers := make(chan chan answer, decksAhead)
	var readErr error
	go func() {
		defer close(answers)
		readErr = c.startJobs(ctx, in, answers)
	}()

	decks, wrong := 0, 0
	for {
		pending, more := receive(ctx, answers)
		if !more {
			break
		}
		answer, _ := receive(ctx, pending)
		if ctx.Err() != nil {
			break // a search that was cut short has no answer
		}
		decks++
		bar.hide()
		if answer.fault != nil {
			wrong++
			fmt.Fprintln(errOut, answer.fault)
		}
		if _, err := fmt.Fprintln(out, answer.text); err != nil {
			return err
		}
		bar.advance()
	}
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("interrupted; decks answered: %d", decks)
	case readErr != nil:
		return readErr
	case wrong > 0:
		return fmt.Errorf("%d of %d decks could not be read", wrong, decks)
	case decks == 0:
		fmt.Fprintln(errOut, "the input holds no decks")
	}
	return nil
}

// startJobs queues a place for each deck's answer, and fills it when a job is free.
func (c *solveCmd) startJobs(ctx context.Context, in io.Reader, answers chan<- chan answer) error {
	todo := make(chan func())
	defer close(todo)
	for range cmp.Or(c.Jobs, runtime.GOMAXPROCS(0)) {
		go func() {
			for job := range todo {
				job()
			}
		}()
	}
	for deck, err := range readDecks(in) {
		wrong, isWrong := errors.AsType[*wrongDeckError](err)
		if err != nil && !isWrong {
			return err
		}
		pending := make(chan answer, 1)
		select {
		case answers <- pending:
		case <-ctx.Done():
			return ctx.Err()
		}
		if isWrong {
			pending <- answer{"invalid", wrong}
		} else {
			todo <- func() { pending <- answer{text: c.solve(ctx, deck)} }
		}
	}
	return nil
}

func (c *solveCmd) solve(ctx context.Context, deck game.Deck) string {
	ctx, cancel := context.WithTimeout(ctx, c.Budget)
	defer cancel()
	table := game.NewTable(deck)
	result := solver.Solve(ctx, table, 0)
	switch {
	case result.Verdict != solver.Winnable:
		return string(result.Verdict)
	case c.Shortest:
		return solver.Shorten(ctx, table, result.Line, 0).String()
	}
	return result.Line.String()
}

func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	case <-ctx.Done():
	}
	return value, ok
}

// progress is a bar on a terminal. The zero progress shows nothing. A bar that
// cannot be drawn is no reason to stop solving, so its errors are dropped.
type progress struct{ bar *progressbar.ProgressBar }

// newProgress shows no bar unless screen is a terminal, nor while someone types decks into it.
func newProgress(in, screen *os.File) (progress, error) {
	if !term.IsTerminal(int(screen.Fd())) || term.IsTerminal(int(in.Fd())) {
		return progress{}, nil
	}
	total, err := countDecks(in)
	if err != nil || total == 0 {
		return progress{}, err
	}
	return progress{progressbar.NewOptions(total,
		progressbar.OptionSetWriter(screen),
		progressbar.OptionSetDescription("solving"),
		progressbar.OptionSetWidth(20),
		progressbar.OptionShowCount(),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionSetSpinnerChangeInterval(0), // no goroutine draws between the answers
		progressbar.OptionClearOnFinish(),
	)}, nil
}

func (p progress) hide() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

func (p progress) advance() {
	if p.bar != nil {
		_ = p.bar.Add(1)
	}
}
