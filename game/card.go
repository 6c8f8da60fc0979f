package game

import (
	"fmt"
	"strings"
)

// Suit is spades, hearts, diamonds or clubs. A game with n suits uses the first n.
type Suit uint8

// The suits, in the order in which games take them.
const (
	Spades Suit = iota
	Hearts
	Diamonds
	Clubs
)

// Rank runs from 1 for an Ace to 13 for a King.
type Rank uint8

// The lowest and the highest rank.
const (
	Ace  Rank = 1
	King Rank = 13
)

// Card is a rank of a suit.
type Card uint8

// Hidden stands for a card that the viewer may not see. It is written "??".
const Hidden Card = 0

const (
	rankLetters = "?A23456789TJQK"
	suitLetters = "SHDC"
)

// NewCard returns the card of that rank and suit.
func NewCard(rank Rank, suit Suit) Card { return Card(suit)<<4 | Card(rank) }

// Rank returns the card's rank.
func (c Card) Rank() Rank { return Rank(c & 15) }

// Suit returns the card's suit.
func (c Card) Suit() Suit { return Suit(c >> 4) }

// continues reports whether c extends a run that ends in above.
func (c Card) continues(above Card) bool { return above == c+1 }

// String returns the suit's letter.
func (s Suit) String() string { return suitLetters[s : s+1] }

// cardNames lets String answer without allocating: it runs for every card of every board sent.
var cardNames = func() (names [64]string) {
	names[Hidden] = "??"
	for suit := Spades; suit <= Clubs; suit++ {
		for rank := Ace; rank <= King; rank++ {
			names[NewCard(rank, suit)] = rankLetters[rank:rank+1] + suit.String()
		}
	}
	return names
}()

// String returns the card in text notation, such as "TS".
func (c Card) String() string { return cardNames[c] }

var cardSpellings = strings.NewReplacer(
	"10", "T",
	"♠", "S", "♤", "S", "♥", "H", "♡", "H", "♦", "D", "♢", "D", "♣", "C", "♧", "C",
	"\ufe0e", "", "\ufe0f", "", // phones add these after a suit symbol
)

// ParseCard reads a card as people type it: "TS", "10s" or "10♠".
func ParseCard(word string) (Card, error) {
	if plain := cardSpellings.Replace(strings.ToUpper(word)); len(plain) == 2 {
		rank, suit := strings.IndexByte(rankLetters, plain[0]), strings.IndexByte(suitLetters, plain[1])
		if rank > 0 && suit >= 0 {
			return NewCard(Rank(rank), Suit(suit)), nil
		}
	}
	return Hidden, fmt.Errorf("%.20q is not a card: write a rank and a suit, such as TS or 10s", word)
}
