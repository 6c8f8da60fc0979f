// Package game is the rule book of Spider solitaire: cards, seeds, the table,
// undo, the score and the text notation.
//
// A [Table] is a value: playing an action returns the next table or a
// [Refusal]. A [Game] adds what depends on the way there: undo, the score and
// which cards the player has seen. Both know every card, so deciding what to
// show is the caller's job.
package game
