package game

import "slices"

// Mode says how a game is scored.
type Mode string

// The modes.
const (
	Scored  Mode = "scored"  // every move, deal, undo and hint costs
	Relaxed Mode = "relaxed" // only the moves and deals that stand cost
)

const (
	startingScore = 500
	runScore      = 100
	hintCost      = 5

	// Undo replays from the last table kept, which makes a long history small.
	keepEvery = 32
	// Nearly every game gets this far, so its history begins with the room.
	shortWin = 128
)

// Game is one player's way through a deck.
type Game struct {
	mode  Mode
	table Table
	steps Line    // the moves and deals that stand
	kept  []Table // the table before every keepEvery-th step
	sight Sight

	moves, undos int
	hinted       map[Position]bool
}

// New starts a game.
func New(deck Deck, mode Mode) *Game {
	table := NewTable(deck)
	return &Game{mode: mode, table: table, steps: make(Line, 0, shortWin), sight: Sight{table.down, StockRows}}
}

// Play makes a move, deals, undoes a step or charges for a hint. After an
// error, which is a [*Refusal], nothing has changed.
func (g *Game) Play(action Action) error {
	if err := g.Check(action); err != nil {
		return err
	}
	switch action {
	case Undo:
		g.undo()
	case Hint:
		if g.hinted == nil {
			g.hinted = map[Position]bool{}
		}
		g.hinted[g.table.Position()] = true
	default:
		if len(g.steps)%keepEvery == 0 {
			g.kept = append(g.kept, g.table)
		}
		g.table.step(action)
		g.steps = append(g.steps, action)
		g.moves++
		g.sight.look(&g.table)
	}
	return nil
}

// Check returns the error that Play would.
func (g *Game) Check(action Action) error {
	switch {
	case g.table.Won():
		return errWon
	case action == Undo && len(g.steps) == 0:
		return errNothingToUndo
	case action == Undo || action == Hint:
		return nil
	}
	return g.table.check(action)
}

func (g *Game) undo() {
	g.undos++
	g.steps = g.steps[:len(g.steps)-1]
	last := len(g.kept) - 1
	g.table = g.kept[last]
	since := g.steps[last*keepEvery:]
	for _, action := range since {
		g.table.step(action)
	}
	if len(since) == 0 {
		g.kept = g.kept[:last]
	}
}

// Table returns how the cards lie now. It is valid until the next Play.
func (g *Game) Table() *Table { return &g.table }

// Steps returns the moves and deals that stand: the way from the start to here without its detours.
func (g *Game) Steps() Line { return slices.Clone(g.steps) }

// Sight returns the cards that the player has seen, in steps since undone too.
func (g *Game) Sight() Sight { return g.sight }

// Moves counts every move and deal made, undone ones too.
func (g *Game) Moves() int { return g.moves }

// Undos counts the steps taken back.
func (g *Game) Undos() int { return g.undos }

// Hints counts the positions in which a hint was given.
func (g *Game) Hints() int { return len(g.hinted) }

// Score may be below zero.
func (g *Game) Score() int {
	score := startingScore + runScore*g.table.Runs()
	if g.mode == Relaxed {
		return score - len(g.steps)
	}
	return score - g.moves - g.undos - hintCost*g.Hints()
}
