package lobby

import (
	"cmp"
	"math"
	"slices"
)

// Standing is all that a racer learns about a rival.
type Standing struct {
	Player   Player  `json:"player"`
	Place    int     `json:"place"`
	Status   Status  `json:"status"`
	Score    int     `json:"score"`
	Moves    int     `json:"moves"`
	Undos    int     `json:"undos"`
	Hints    int     `json:"hints"`
	Runs     int     `json:"runs"`
	FaceDown int     `json:"face_down"`
	Progress float64 `json:"progress"`
	Millis   int64   `json:"time_ms"` // the race clock at the game's end, or at its latest action
}

// Standings returns the racers in order of place, or nil while waiting.
func (l *Lobby) Standings() []Standing {
	if l.race == nil {
		return nil
	}
	return l.race.standings()
}

func (r *race) standings() []Standing { return r.standingsIn(nil) }

// standingsIn uses space if that is large enough.
func (r *race) standingsIn(space []Standing) []Standing {
	standings := slices.Grow(space[:0], len(r.racers))[:len(r.racers)]
	for i, racer := range r.racers {
		g, table := racer.game, racer.game.Table()
		standings[i] = Standing{
			Player: racer.Player, Status: racer.status, Millis: racer.timeMs,
			Score: g.Score(), Moves: g.Moves(), Undos: g.Undos(), Hints: g.Hints(),
			Runs: table.Runs(), FaceDown: table.FaceDown(), Progress: math.Round(table.Progress()*1000) / 1000,
		}
	}
	slices.SortStableFunc(standings, r.compare)
	for i := range standings {
		standings[i].Place = i + 1
		if i > 0 && r.compare(standings[i-1], standings[i]) == 0 {
			standings[i].Place = standings[i-1].Place
		}
	}
	return standings
}

// compare is negative if a places before b, and zero if they tie.
func (r *race) compare(a, b Standing) int {
	switch {
	case a.Status != Won || b.Status != Won: // a winner has more runs than anyone else
		return cmp.Or(cmp.Compare(b.Runs, a.Runs), cmp.Compare(a.FaceDown, b.FaceDown))
	case r.Settings.RankBy == byScore:
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Millis, b.Millis))
	}
	return cmp.Compare(a.Millis, b.Millis)
}
