package solver

import (
	"context"
	"math/bits"

	"spiderrace/game"
)

// Turning is the last position of a game from which the solver can still win.
type Turning struct {
	Found bool      // false if it can win from none, not even the start
	Step  int       // the position is the one after this many steps, which may be all of them
	Line  game.Line // a win from there
	Lost  bool      // the position after the next step is proved unwinnable
}

// LastWin finds the turning point in the steps of a game that was not won. The
// line is a known win from the start, or nil. It makes a few searches of
// budgetEach and calls progress, unless that is nil, after each. If the context
// ends, it returns the latest win found so far.
func LastWin(ctx context.Context, deck game.Deck, line, steps game.Line, budgetEach Work, progress func(done, total int)) Turning {
	g := NewGuide(deck, line)
	return g.lastWin(ctx, replay(&g.start, steps), budgetEach, progress)
}

// lastWin bisects, since every table before a winnable one is winnable too.
func (g *Guide) lastWin(ctx context.Context, tables []game.Table, budgetEach Work, progress func(done, total int)) Turning {
	if progress == nil {
		progress = func(int, int) {}
	}
	var turning Turning
	won, failed, verdict := -1, len(tables), Unknown // verdict is that of tables[failed]
	catchUp := func() {
		for i := len(tables) - 1; i > won; i-- {
			if line, ok := g.follow(&tables[i]); ok {
				won, turning = i, Turning{Found: true, Step: i, Line: line}
			}
		}
		if won >= failed {
			failed, verdict = len(tables), Unknown
		}
	}
	catchUp()
	total := bits.Len(uint(failed - won - 1))
	for done := 1; failed-won > 1 && ctx.Err() == nil; done++ {
		middle := (won + failed) / 2
		if result := Solve(ctx, tables[middle], budgetEach); result.Verdict == Winnable {
			g.learn(&tables[middle], result.Line)
			catchUp()
		} else {
			failed, verdict = middle, result.Verdict
		}
		progress(min(done, total-1), total)
	}
	if ctx.Err() == nil {
		progress(max(total, 1), max(total, 1))
	}
	turning.Lost = turning.Found && failed == won+1 && verdict == Unwinnable
	return turning
}
