package sql

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"spiderrace/game"
	"spiderrace/lobby"
	"spiderrace/lobby/solving"
)

// watchedShelf stops the pool once it has stored a shortened line.
type watchedShelf struct {
	*Store
	shortened *lobby.Deal
	stop      context.CancelFunc
}

func (w watchedShelf) ShortenDeal(ctx context.Context, deal lobby.Deal) error {
	defer w.stop()
	*w.shortened = deal
	return w.Store.ShortenDeal(ctx, deal)
}

func TestThePoolSolvesWhenEmptyAndShortensWhenIdle(t *testing.T) {
	s := newStore(t)
	running, stop := context.WithCancel(t.Context())
	defer stop()
	shelf := watchedShelf{s, &lobby.Deal{}, stop}
	pool := solving.Pool{Shelf: shelf, Workers: solving.NewWorkers(1, func(string, time.Duration) {}), Logger: slog.Default()}
	take := func() (deal lobby.Deal, waited bool) {
		t.Helper()
		deal, err := pool.Take(t.Context(), "ann", 1, func() { waited = true })
		must(t, err)
		table := game.NewTable(deal.Seed.Deck(1))
		must(t, table.CheckWin(deal.Line))
		return deal, waited
	}
	_, waited := take()
	if !waited {
		t.Fatal("the player was not told that an empty pool needs the solver")
	}

	// The other suit counts are stocked, which keeps the test to quick one-suit searches.
	s.exec(t, `INSERT INTO deals (seed, suits, line, shortened)
		SELECT n || '-' || suits, suits, 'deal', true FROM generate_series(1, 24) n, unnest('{2,4}'::int[]) suits`)
	pool.Run(running)
	counts, err := s.CountDeals(t.Context())
	must(t, err)
	if next, waited := take(); waited || counts[1] < 4 || next.Seed != shelf.shortened.Seed || len(next.Line) != len(shelf.shortened.Line) {
		t.Fatalf("with %v in the pool, got %s; want the shortened %s at once", counts, next.Seed, shelf.shortened.Seed)
	}
}
