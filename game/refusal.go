package game

import "fmt"

// Refusal is an error meant for a player: what they asked for changed nothing.
type Refusal struct {
	Code    string // stable, for programs
	Message string // a sentence that a player understands
}

func (r *Refusal) Error() string { return r.Message }

// Refuse returns a [*Refusal] whose message is formatted as by [fmt.Sprintf].
func Refuse(code, format string, args ...any) error {
	return &Refusal{code, fmt.Sprintf(format, args...)}
}

// What the rules refuse, in the order they check it.
var (
	errWon           = Refuse("not_racing", "This game is already won.")
	errBadColumn     = Refuse("bad_column", "Cards move from one of the ten columns to another.")
	errBadCount      = Refuse("bad_count", "That column does not have that many cards face up.")
	errNotARun       = Refuse("not_a_run", "Cards move together only if they are of one suit and in order.")
	errWrongRank     = Refuse("wrong_rank", "A card goes on a card one rank higher, or in an empty column.")
	errStockEmpty    = Refuse("stock_empty", "The stock is empty.")
	errTooFewCards   = Refuse("too_few_cards", "Too few cards are left to fill every column, so the stock cannot be dealt. Undo to try another way.")
	errEmptyColumn   = Refuse("empty_column", "Put a card in every empty column before you deal.")
	errNothingToUndo = Refuse("nothing_to_undo", "There is nothing to undo.")

	errNotAStep = Refuse("bad_message", "Only a move or a deal changes the table.")
)
