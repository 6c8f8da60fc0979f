package solver

import (
	"slices"

	"spiderrace/game"
)

// A move is a game.Action in the form that the searches use. The zero move is a deal.
type move struct{ from, to, count uint8 }

func (m move) action() game.Action {
	if m.count == 0 {
		return game.Deal
	}
	return game.Move(int(m.from), int(m.to), int(m.count))
}

// A trace is a step, linked to the step before it or to -1.
type trace struct {
	before int32
	move   move
}

// lineTo returns the steps that end in traces[last].
func lineTo(traces []trace, last int32) game.Line {
	var line game.Line
	for ; last >= 0; last = traces[last].before {
		line = append(line, traces[last].move.action())
	}
	slices.Reverse(line)
	return line
}
