package game

// Refusal is an error meant for a player: what they asked for changed nothing.
type Refusal struct {
	Code    string // stable, for programs
	Message string // a sentence that a player understands
}

func (r *Refusal) Error() string { return r.Message }

// What the rules refuse, in the order they check it.
var (
	errWon           = &Refusal{"not_racing", "This game is already won."}
	errBadColumn     = &Refusal{"bad_column", "Cards move from one of the ten columns to another."}
	errBadCount      = &Refusal{"bad_count", "That column does not have that many cards face up."}
	errNotARun       = &Refusal{"not_a_run", "Cards move together only if they are of one suit and in order."}
	errWrongRank     = &Refusal{"wrong_rank", "A card goes on a card one rank higher, or in an empty column."}
	errStockEmpty    = &Refusal{"stock_empty", "The stock is empty."}
	errTooFewCards   = &Refusal{"too_few_cards", "Too few cards are left to fill every column, so the stock cannot be dealt. Undo to try another way."}
	errEmptyColumn   = &Refusal{"empty_column", "Put a card in every empty column before you deal."}
	errNothingToUndo = &Refusal{"nothing_to_undo", "There is nothing to undo."}

	errNotAStep = &Refusal{"bad_message", "Only a move or a deal changes the table."}
)
