package game

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// The sizes that the rules fix.
const (
	DeckSize  = 104
	Columns   = 10
	StockRows = 5
	RunLength = 13
	RunsToWin = 8

	laidOut = DeckSize - StockRows*Columns // cards on the table at the start
)

// Deck is the cards in the order they are dealt: 54 across the columns, then five rows of stock.
type Deck [DeckSize]Card

// SuitCounts returns the numbers of suits that Spider is played with.
func SuitCounts() []int { return []int{1, 2, 4} }

// ValidSuits reports whether Spider is played with that many suits.
func ValidSuits(suits int) bool { return slices.Contains(SuitCounts(), suits) }

// String returns the deck on one line.
func (d Deck) String() string { return join(d[:]) }

// MarshalText writes the deck on one line.
func (d Deck) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what [ParseDeck] does.
func (d *Deck) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDeck(string(text))
	return err
}

// ParseDeck reads 104 cards separated by spaces, commas or semicolons. It takes
// any one, two or four suits, and its error says which cards are wrong.
func ParseDeck(line string) (Deck, error) {
	cards, err := parseCards(line)
	if err != nil {
		return Deck{}, err
	}
	var faults []string
	if len(cards) != DeckSize {
		faults = append(faults, fmt.Sprintf("%d cards, not %d", len(cards), DeckSize))
	}
	if wrong := miscounts(cards); wrong != "" {
		faults = append(faults, wrong)
	}
	if faults != nil {
		return Deck{}, errors.New(strings.Join(faults, ": "))
	}
	return Deck(cards), nil
}

func parseCards(text string) ([]Card, error) {
	var cards []Card
	for i, word := range words(text) {
		card, err := ParseCard(word)
		if err != nil {
			return nil, fmt.Errorf("card %d: %w", i+1, err)
		}
		cards = append(cards, card)
	}
	return cards, nil
}

// miscounts names the first few cards that are there too often or too seldom.
func miscounts(cards []Card) string {
	const mostNamed = 6
	counts, ofSuit := map[Card]int{}, map[Suit]int{}
	for _, card := range cards {
		counts[card]++
		ofSuit[card.Suit()]++
	}
	// A stray card must not make its whole suit count as missing.
	inPlay := func(suit Suit) bool { return ofSuit[suit] >= RunLength }
	suits := 0
	for suit := range ofSuit {
		if inPlay(suit) {
			suits++
		}
	}
	switch suits {
	case 0:
		return ""
	case 3:
		return "three suits, but a deck has 1, 2 or 4"
	}
	var extra, missing []string
	for suit := Spades; suit <= Clubs; suit++ {
		want := 0
		if inPlay(suit) {
			want = RunsToWin / suits
		}
		for rank := Ace; rank <= King; rank++ {
			card := NewCard(rank, suit)
			if n := counts[card]; n > want {
				extra = append(extra, countOf(n, card))
			} else if n < want {
				missing = append(missing, countOf(n, card))
			}
		}
	}
	wrong := append(extra, missing...)
	if len(wrong) > mostNamed {
		wrong = append(wrong[:mostNamed], "and more")
	}
	return strings.Join(wrong, ", ")
}

func countOf(n int, card Card) string {
	numbers := []string{"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}
	if n < len(numbers) {
		return numbers[n] + " " + card.String()
	}
	return strconv.Itoa(n) + " " + card.String()
}

// words splits text wherever people and spreadsheets put separators.
func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;\"'\ufeff\u200b", r)
	})
}

func join[T fmt.Stringer](items []T) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.String()
	}
	return strings.Join(names, " ")
}
