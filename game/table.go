package game

import (
	"errors"
	"fmt"
	"slices"
)

// Table is where every card lies. Columns are numbered 0 to 9, and their cards
// from 0 for the deepest.
type Table struct {
	deck Deck
	// slots holds the columns back to back, each card as its place in the deck,
	// which tells twin cards apart.
	slots [DeckSize]uint8
	ends  [Columns]uint8
	down  [Columns]uint8
	dealt uint8
	runs  uint8
	suits [RunsToWin]Suit
}

// NewTable lays out a deck.
func NewTable(deck Deck) Table {
	t, at := Table{deck: deck}, uint8(0)
	for c := range Columns {
		for slot := c; slot < laidOut; slot += Columns {
			t.slots[at] = uint8(slot)
			at++
		}
		t.ends[c] = at
		t.down[c] = uint8(t.Height(c) - 1)
	}
	return t
}

func (t *Table) start(column int) int {
	if column == 0 {
		return 0
	}
	return int(t.ends[column-1])
}

func (t *Table) onTable() int { return int(t.ends[Columns-1]) }

// Height counts a column's cards.
func (t *Table) Height(column int) int { return int(t.ends[column]) - t.start(column) }

// Down counts a column's face-down cards.
func (t *Table) Down(column int) int { return int(t.down[column]) }

// Card returns a column's card number i, even if it is face down.
func (t *Table) Card(column, i int) Card { return t.deck[t.slots[t.start(column)+i]] }

// Stock returns the cards not yet dealt: ten for each row, the next row first.
func (t *Table) Stock() []Card { return slices.Clone(t.deck[laidOut+int(t.dealt)*Columns:]) }

// Rows counts the rows left in the stock.
func (t *Table) Rows() int { return StockRows - int(t.dealt) }

// Runs counts the runs that have left the table.
func (t *Table) Runs() int { return int(t.runs) }

// RunSuit returns the suit of the run that left the table as number i.
func (t *Table) RunSuit(i int) Suit { return t.suits[i] }

// Won reports whether all eight runs have left the table.
func (t *Table) Won() bool { return t.runs == RunsToWin }

// Movable counts the cards at the end of a column that can move together.
func (t *Table) Movable(column int) int {
	height := t.Height(column)
	if height == 0 {
		return 0
	}
	i := height - 1
	for i > t.Down(column) && t.Card(column, i).continues(t.Card(column, i-1)) {
		i--
	}
	return height - i
}

// Play returns the table after a move or a deal, with the flips and removals
// that follow from it. The error is a [*Refusal].
func (t *Table) Play(action Action) (Table, error) {
	next := *t
	if err := t.check(action); err != nil {
		return next, err
	}
	next.step(action)
	return next, nil
}

// CheckWin plays a line and says why, if it does not win from this table.
func (t *Table) CheckWin(line Line) error {
	at := *t
	for i, action := range line {
		if err := at.check(action); err != nil {
			return fmt.Errorf("action %d (%s): %w", i+1, action, err)
		}
		at.step(action)
	}
	if !at.Won() {
		return errors.New("every action is legal, but the game is not won")
	}
	return nil
}

// Legal returns every move and deal that the rules allow.
func (t *Table) Legal() []Action {
	var actions []Action
	for from := range Columns {
		for count := t.Movable(from); count > 0; count-- {
			for to := range Columns {
				if move := Move(from, to, count); t.check(move) == nil {
					actions = append(actions, move)
				}
			}
		}
	}
	if t.check(Deal) == nil {
		actions = append(actions, Deal)
	}
	return actions
}

func (t *Table) check(action Action) error {
	from, to, count, isMove := action.Move()
	switch {
	case t.Won():
		return errWon
	case action == Deal:
		return t.checkDeal()
	case !isMove:
		return errNotAStep
	case from == to || from >= Columns || to >= Columns:
		return errBadColumn
	case count < 1 || count > t.Height(from)-t.Down(from):
		return errBadCount
	case count > t.Movable(from):
		return errNotARun
	case t.Height(to) > 0 && t.Card(to, t.Height(to)-1).Rank() != t.Card(from, t.Height(from)-count).Rank()+1:
		return errWrongRank
	}
	return nil
}

func (t *Table) checkDeal() error {
	if t.Rows() == 0 {
		return errStockEmpty
	}
	if t.onTable() < Columns {
		return errTooFewCards
	}
	for c := range Columns {
		if t.Height(c) == 0 {
			return errEmptyColumn
		}
	}
	return nil
}

// step applies an action that check has passed.
func (t *Table) step(action Action) {
	if from, to, count, isMove := action.Move(); isMove {
		var run [RunLength]uint8
		copy(run[:count], t.slots[int(t.ends[from])-count:])
		t.take(from, count)
		t.put(to, run[:count]...)
		t.settle(from)
		t.settle(to)
		return
	}
	for c := range Columns {
		t.put(c, uint8(laidOut+int(t.dealt)*Columns+c))
		t.settle(c)
	}
	t.dealt++
}

// settle removes a finished run from a column and turns up an uncovered card.
func (t *Table) settle(column int) {
	if t.Movable(column) == RunLength {
		t.suits[t.runs] = t.Card(column, t.Height(column)-1).Suit()
		t.runs++
		t.take(column, RunLength)
	}
	if t.down[column] > 0 && t.Down(column) == t.Height(column) {
		t.down[column]--
	}
}

func (t *Table) take(column, count int) {
	end := int(t.ends[column])
	_ = slices.Delete(t.slots[:t.onTable()], end-count, end)
	for c := column; c < Columns; c++ {
		t.ends[c] -= uint8(count)
	}
}

func (t *Table) put(column int, slots ...uint8) {
	end := int(t.ends[column])
	copy(t.slots[end+len(slots):], t.slots[end:t.onTable()])
	copy(t.slots[end:], slots)
	for c := column; c < Columns; c++ {
		t.ends[c] += uint8(len(slots))
	}
}

// Position identifies how the cards of one deck lie, with twin cards counting
// as the same. It is comparable, so it can key a map.
type Position struct {
	cards      [DeckSize]Card
	ends, down [Columns]uint8
	dealt      uint8
}

// Position returns the table's position.
func (t *Table) Position() Position {
	p := Position{ends: t.ends, down: t.down, dealt: t.dealt}
	for i, slot := range t.slots[:t.onTable()] {
		p.cards[i] = t.deck[slot]
	}
	return p
}
