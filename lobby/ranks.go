package lobby

// What counts on which leaderboard.

// RanksByScore reports whether a result goes on the score board. A daily deal
// has only its own board, since its finishers can read each other's games.
func (r *Record) RanksByScore(result Result) bool {
	return r.Ranked && r.Origin != Daily && result.Player.Person() && result.Status == Won
}

// RanksByTime reports whether a result goes on the time board.
func (r *Record) RanksByTime(result Result) bool {
	return r.RanksByScore(result) && result.Hints == 0 && !result.ClockStopped
}

// RanksAsWin reports whether a result adds one on the wins board.
func (r *Record) RanksAsWin(result Result) bool {
	return r.Rated(result) && result.Status == Won && result.Place == 1
}

// Rated reports whether a result moves its player's rating. A player who was
// kicked out of the race neither loses nor counts as beaten.
func (r *Record) Rated(result Result) bool {
	rivals := 0
	for _, other := range r.Results {
		if other.contends() {
			rivals++
		}
	}
	return r.Ranked && !r.Settings.Hints && result.contends() && rivals > 1
}

func (r Result) contends() bool { return r.Player.Person() && !r.Kicked }
