package game

import "slices"

// Sight is the set of a deck's cards that someone has seen. Cards turn up in a
// fixed order, so it is enough to know how deep each column and the stock were seen.
// The zero Sight has seen everything.
type Sight struct {
	down [Columns]uint8
	rows uint8
}

// Common returns the cards that both have seen.
func (s Sight) Common(other Sight) Sight {
	for c := range Columns {
		s.down[c] = max(s.down[c], other.down[c])
	}
	s.rows = max(s.rows, other.rows)
	return s
}

func (s *Sight) look(t *Table) {
	for c := range Columns {
		s.down[c] = min(s.down[c], t.down[c])
	}
	s.rows = min(s.rows, uint8(t.Rows()))
}

func (s Sight) has(slot uint8) bool {
	if slot < laidOut {
		return slot/Columns >= s.down[slot%Columns]
	}
	return (slot-laidOut)/Columns < StockRows-s.rows
}

// AppendUp appends a column's face-up cards, the deepest first, with [Hidden]
// for each that is not in sight.
func (t *Table) AppendUp(cards []Card, column int, sight Sight) []Card {
	for _, slot := range t.slots[t.start(column)+t.Down(column) : t.ends[column]] {
		if sight.has(slot) {
			cards = append(cards, t.deck[slot])
		} else {
			cards = append(cards, Hidden)
		}
	}
	return cards
}

// Showing returns the deck with [Hidden] for each card that is in none of the sights.
func (d Deck) Showing(sights ...Sight) Deck {
	for slot := range d {
		if !slices.ContainsFunc(sights, func(s Sight) bool { return s.has(uint8(slot)) }) {
			d[slot] = Hidden
		}
	}
	return d
}
