//go:build unix

package faults

import (
	"cmp"
	"fmt"
	"maps"
	"sync"

	"spiderrace/game"
)

// seat is one player in one race.
type seat struct{ race, player string }

// board is what a player's actions decide of a board on the wire.
type board struct {
	N, Stock, Score, Moves, Undos int

	Runs    []string
	Columns [game.Columns]struct {
		Down int
		Up   []string
	}
}

// story is what the crowd knows of one game.
type story struct {
	plan   []string
	acked  int
	boards map[int]string // by n, as anyone was shown them
}

// ledger is all that the server has told the crowd.
type ledger struct {
	mu      sync.Mutex
	stories map[seat]*story
	ended   map[string]bool
	first   error
}

func newLedger() *ledger { return &ledger{stories: map[seat]*story{}, ended: map[string]bool{}} }

func (l *ledger) note(of seat, write func(*story)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stories[of] == nil {
		l.stories[of] = &story{boards: map[int]string{}}
	}
	write(l.stories[of])
}

func (l *ledger) planned(of seat, plan []string) { l.note(of, func(s *story) { s.plan = plan }) }

func (l *ledger) acknowledged(of seat, n int) {
	l.note(of, func(s *story) { s.acked = max(s.acked, n) })
}

func (l *ledger) shown(of seat, b board) {
	now, before := fmt.Sprint(b), ""
	l.note(of, func(s *story) { before, s.boards[b.N] = s.boards[b.N], now })
	if before != "" && before != now {
		l.complain("%v was shown as both\n%s\n%s", of, before, now)
	}
}

func (l *ledger) finished(race string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ended[race] = true
}

// complain records what a client can tell is wrong without the database.
func (l *ledger) complain(format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.first = cmp.Or(l.first, fmt.Errorf(format, args...))
}

func (l *ledger) complaint() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.first
}

// snapshot returns a copy that the crowd no longer writes to.
func (l *ledger) snapshot() *ledger {
	l.mu.Lock()
	defer l.mu.Unlock()
	copied := &ledger{stories: map[seat]*story{}, ended: maps.Clone(l.ended), first: l.first}
	for of, s := range l.stories {
		copied.stories[of] = &story{s.plan, s.acked, maps.Clone(s.boards)}
	}
	return copied
}

// plan returns all that a racer has sent or ever will.
func (l *ledger) plan(of seat) (plan []string) {
	l.note(of, func(s *story) { plan = s.plan })
	return plan
}
