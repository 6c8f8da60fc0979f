package solver

import (
	"context"
	"sync"

	"spiderrace/game"
)

// Verdict is what a search has learnt about a table.
type Verdict string

// The verdicts.
const (
	Winnable   Verdict = "winnable"
	Unwinnable Verdict = "unwinnable" // proved by a search that skips no move
	Unknown    Verdict = "unknown"
)

// Result is a verdict and, if that is Winnable, a line that wins.
type Result struct {
	Verdict Verdict
	Line    game.Line
}

const maxWidth = 8000

// beams lets a search use the memory of the one before.
var beams = sync.Pool{New: func() any { return new(beam) }}

// Solve looks for a way to win from any table.
func Solve(ctx context.Context, t game.Table, budget Work) Result {
	if t.Won() {
		return Result{Verdict: Winnable}
	}
	b := beams.Get().(*beam)
	defer beams.Put(b)
	b.meter = &meter{ctx: ctx, budget: budget}

	p, proved := pass{weights: &quick, width: firstWidth(&t)}, 0
	for round := uint32(1); b.meter.spend(1); round++ {
		if line := b.run(&t, p); line != nil && t.CheckWin(line) == nil {
			return Result{Winnable, tidy(&t, line)}
		}
		limit := int(min(b.meter.spent/64, maxProof))
		if !b.crowded {
			limit = min(max(limit, p.width*100), maxProof)
			p.patience = min(p.patience+2, 40)
		}
		if limit > 2*proved || limit == maxProof && proved < maxProof {
			proved = limit
			result := prove(&t, limit, b.meter)
			if result.Verdict == Unwinnable || result.Verdict == Winnable && t.CheckWin(result.Line) == nil {
				return result
			}
		}
		p.width, p.salt = min(p.width*2, maxWidth), round
		if p.width > 500 {
			p.patience = min(p.patience+1, 40)
		}
	}
	return Result{Verdict: Unknown}
}

// firstWidth is narrow, since most tables are easy and a failure costs little.
func firstWidth(t *game.Table) int {
	return [...]int{0, 4, 8, 40, 40}[suitsOn(t)]
}

func suitsOn(t *game.Table) int {
	suits := map[game.Suit]bool{}
	for _, card := range t.Stock() {
		suits[card.Suit()] = true
	}
	for c := range game.Columns {
		for i := range t.Height(c) {
			suits[t.Card(c, i).Suit()] = true
		}
	}
	return len(suits)
}

// Shorten spends its budget looking for a shorter win than line, and returns
// the shortest it has when the budget or the context ends.
func Shorten(ctx context.Context, t game.Table, line game.Line, budget Work) game.Line {
	if t.Won() || t.CheckWin(line) != nil {
		return line
	}
	b := beams.Get().(*beam)
	defer beams.Put(b)
	b.meter = &meter{ctx: ctx, budget: budget}

	line = tidy(&t, line)
	p := pass{weights: &short, width: 50}
	for round := uint32(1); len(line) > 1 && b.meter.spend(1); round++ {
		p.shorter = len(line)
		if found := b.run(&t, p); found != nil && len(found) < len(line) && t.CheckWin(found) == nil {
			line = tidy(&t, found)
		}
		p.width, p.salt = min(p.width*3, maxWidth), round
	}
	return line
}
