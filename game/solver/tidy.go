package solver

import (
	"slices"

	"spiderrace/game"
)

// tidy strips a winning line of its pointless shuffles: cards that go somewhere
// only to move on or back, where one move or none would do.
func tidy(start *game.Table, line game.Line) game.Line {
	for before := len(line) + 1; len(line) < before; {
		before = len(line)
		at := *start
		for i := 0; i < len(line); {
			if shorter, ok := cutDetour(&at, line[i:]); ok {
				line = slices.Concat(line[:i], shorter)
				continue
			}
			at, _ = at.Play(line[i]) // the line wins, so every step is legal
			i++
		}
	}
	return line
}

// cutDetour tries to merge a line's first move with the next that takes as many
// cards out of the column they went to.
func cutDetour(t *game.Table, line game.Line) (game.Line, bool) {
	from, via, count, ok := line[0].Move()
	if !ok {
		return nil, false
	}
	covered := 0
	for j := 1; j < len(line) && line[j] != game.Deal; j++ {
		source, to, n, _ := line[j].Move()
		switch {
		case to == via:
			covered += n
		case source != via:
		case n <= covered:
			covered -= n
		case n == count && covered == 0:
			direct := game.Line{game.Move(from, to, count)}
			if from == to {
				direct = nil
			}
			between, rest := line[1:j], line[j+1:]
			for _, shorter := range []game.Line{slices.Concat(direct, between, rest), slices.Concat(between, direct, rest)} {
				if t.CheckWin(shorter) == nil {
					return shorter, true
				}
			}
			return nil, false
		default:
			return nil, false
		}
	}
	return nil, false
}
