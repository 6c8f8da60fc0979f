package game

// Refusal is an error meant for a player: what they asked for changed nothing.
type Refusal struct {
	Code    string // stable, for programs
	Message string // a sentence that a player understands
}

func (r *Refusal) Error() string { return r.Message }

// What the rules refuse, in the order they check it.
var (
	ErrWon           = &Refusal{"not_racing", "This game is already won."}
	ErrBadColumn     = &Refusal{"bad_column", "Cards move from one of the ten columns to another."}
	ErrBadCount      = &Refusal{"bad_count", "That column does not have that many cards face up."}
	ErrNotARun       = &Refusal{"not_a_run", "Cards move together only if they are of one suit and in order."}
	ErrWrongRank     = &Refusal{"wrong_rank", "A card goes on a card one rank higher, or in an empty column."}
	ErrStockEmpty    = &Refusal{"stock_empty", "The stock is empty."}
	ErrTooFewCards   = &Refusal{"too_few_cards", "Too few cards are left to fill every column, so the stock cannot be dealt. Undo to try another way."}
	ErrEmptyColumn   = &Refusal{"empty_column", "Put a card in every empty column before you deal."}
	ErrNothingToUndo = &Refusal{"nothing_to_undo", "There is nothing to undo."}

	errNotAStep = &Refusal{"bad_message", "Only a move or a deal changes the table."}
)
