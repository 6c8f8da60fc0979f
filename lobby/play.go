package lobby

import "spiderrace/game"

// maxActions bounds one game's log and undo history. A long four-suit game takes about a thousand.
const maxActions = 10_000

// Applied reports whether a player's action n has already been accepted.
func (l *Lobby) Applied(id string, n int) bool {
	r := l.dealtIn(id)
	return r != nil && n >= 1 && n <= r.n
}

// Check returns the error that Play would.
func (l *Lobby) Check(id string, n int, action game.Action) error {
	r, err := l.next(id, n)
	switch {
	case err != nil:
		return err
	case r.n >= maxActions:
		return errTooLong
	}
	return l.race.allows(r, action)
}

// Play makes a player's action n. [game.Hint] charges for a hint that gave a move.
func (l *Lobby) Play(id string, n int, action game.Action) error {
	return l.act(n, action, event{Kind: acted, Player: id, Action: action})
}

// Pass spends n on a hint that gave no move, at no cost.
func (l *Lobby) Pass(id string, n int) error {
	return l.act(n, game.Hint, event{Kind: passed, Player: id})
}

func (l *Lobby) act(n int, action game.Action, e event) error {
	if err := l.Check(e.Player, n, action); err != nil {
		return err
	}
	e.Millis = l.clock()
	l.emit(e)
	l.endIfDone()
	return nil
}

// Resign gives up a player's game as their action n.
func (l *Lobby) Resign(id string, n int) error {
	if _, err := l.next(id, n); err != nil {
		return err
	}
	l.emit(event{Kind: resigned, Player: id, Millis: l.clock()})
	l.endIfDone()
	return nil
}

// Game returns what a solver needs to advise a player who passes Check. It
// holds hidden cards, and must not be played on.
func (l *Lobby) Game(id string) (*game.Game, game.Deck, game.Line) {
	return l.race.racer(id).game, l.race.Deck, l.race.Deal.Line
}

// dealtIn returns a racer whose cards have been shown, or nil.
func (l *Lobby) dealtIn(id string) *racer {
	if l.race == nil || l.phase == Countdown {
		return nil
	}
	return l.race.racer(id)
}

// next returns the racer whose turn it is to make action n.
func (l *Lobby) next(id string, n int) (*racer, error) {
	r := l.dealtIn(id)
	switch {
	case r == nil || r.status != StillRacing:
		return nil, errNotRacing
	case n != r.n+1:
		return nil, ErrOutOfOrder
	}
	return r, nil
}

// allows judges an action by the race's settings and by the rules.
func (r *race) allows(racer *racer, action game.Action) error {
	switch {
	case action == game.Hint && !r.Settings.Hints:
		return errNoHints
	case action == game.Undo && !r.Settings.Undo:
		return errNoUndo
	}
	return racer.game.Check(action)
}
