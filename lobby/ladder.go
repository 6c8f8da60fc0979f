package lobby

import "spiderrace/game"

// Rung is a step of the solo ladder: so many wins with one suit count open the next.
type Rung struct {
	Opens  int `json:"opens"`
	Suits  int `json:"suits"`
	Wins   int `json:"wins"`
	Needed int `json:"needed"`
}

// Ladder returns a player's rungs, given their wins by suit count, and the suit
// counts that solo play offers them. It bars no race.
func Ladder(wins map[int]int, knowsSpider bool) (rungs []Rung, unlocked []int) {
	rungs = []Rung{{Opens: 2, Suits: 1, Wins: wins[1], Needed: 3}, {Opens: 4, Suits: 2, Wins: wins[2], Needed: 5}}
	open := 1
	for i, rung := range rungs {
		if knowsSpider || rung.Wins >= rung.Needed {
			open = i + 2
		}
	}
	return rungs, game.SuitCounts()[:open]
}
