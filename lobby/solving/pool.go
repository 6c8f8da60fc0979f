package solving

import (
	"context"
	"log/slog"
	"time"

	"spiderrace/game"
	"spiderrace/game/solver"
	"spiderrace/lobby"
)

// Shelf stores verified deals for every node. A deal is handed out once.
type Shelf interface {
	// TakeDeal removes and returns a deal, a shortened one if there is one.
	TakeDeal(ctx context.Context, suits int) (deal lobby.Deal, ok bool, err error)
	// AddDeal stores a deal unless depth of them are there already.
	AddDeal(ctx context.Context, suits int, deal lobby.Deal, depth int) error
	CountDeals(ctx context.Context) (bySuits map[int]int, err error)
	// ClaimLongDeal returns a deal whose line is still to be shortened.
	ClaimLongDeal(ctx context.Context) (suits int, deal lobby.Deal, ok bool, err error)
	ShortenDeal(ctx context.Context, deal lobby.Deal) error
}

const (
	poolDepth = 24 // deals kept ready for each suit count
	poolFloor = 4  // below it, adding deals comes before shortening them
	restRatio = 4  // rest per unit of work, so the pool takes a fifth of one core
	idlePoll  = time.Second

	dealBudget = 5 * solver.Second // then the next seed is tried
)

// Pool hands out verified deals.
type Pool struct {
	Shelf   Shelf
	Workers *Workers
	Logger  *slog.Logger
}

// Take returns a deal that nobody has had. If none is ready, it calls solving and then solves one.
func (p *Pool) Take(ctx context.Context, player string, suits int, solving func()) (lobby.Deal, error) {
	deal, ok, err := p.Shelf.TakeDeal(ctx, suits)
	if ok || err != nil {
		return deal, err
	}
	solving()
	err = p.Workers.run(ctx, player, "deal", func(func()) { deal = solveDeal(ctx, suits) })
	return deal, err
}

// solveDeal returns a verified deal, or one without a line if ctx ends first.
func solveDeal(ctx context.Context, suits int) (deal lobby.Deal) {
	for deal.Line == nil && ctx.Err() == nil {
		deal.Seed = game.NewSeed()
		deal.Line = solver.Solve(ctx, game.NewTable(deal.Seed.Deck(suits)), dealBudget).Line
	}
	return deal
}

// Run fills the pool and shortens its lines while the solver is idle, until ctx ends.
func (p *Pool) Run(ctx context.Context) {
	for {
		took, err := p.tend(ctx)
		if err != nil && ctx.Err() == nil {
			p.Logger.Debug("the pool of deals is out of reach", "error", err)
		}
		rest := took * restRatio
		if took == 0 {
			rest = idlePoll
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
	}
}

// tend does the most useful piece of work, and returns the solver time it took.
func (p *Pool) tend(ctx context.Context) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	counts, err := p.Shelf.CountDeals(ctx)
	if err != nil {
		return 0, err
	}
	scarcest := 1
	for _, suits := range game.SuitCounts() {
		if counts[suits] < counts[scarcest] {
			scarcest = suits
		}
	}
	if counts[scarcest] >= poolFloor {
		if took, err := p.shorten(ctx); took > 0 || err != nil {
			return took, err
		}
	}
	if counts[scarcest] >= poolDepth {
		return 0, nil
	}
	var deal lobby.Deal
	took := p.Workers.idle(ctx, "pool", func(ctx context.Context) { deal = solveDeal(ctx, scarcest) })
	if deal.Line == nil {
		return took, nil
	}
	return took, p.Shelf.AddDeal(ctx, scarcest, deal, poolDepth)
}

func (p *Pool) shorten(ctx context.Context) (time.Duration, error) {
	suits, deal, ok, err := p.Shelf.ClaimLongDeal(ctx)
	if !ok {
		return 0, err
	}
	finished := false
	took := p.Workers.idle(ctx, "par", func(ctx context.Context) {
		deal.Line = solver.Shorten(ctx, game.NewTable(deal.Seed.Deck(suits)), deal.Line, solver.Second/8*solver.Work(suits))
		finished = ctx.Err() == nil
	})
	if !finished { // the claim runs out, and the deal comes up again
		return took, nil
	}
	return took, p.Shelf.ShortenDeal(ctx, deal)
}
