package game

import (
	"errors"
	"fmt"
	"strings"
)

// String draws the table, hidden cards included: a line for each column with
// its face-down cards before a bar, then the stock if any is left.
//
//	9H 4S | KS QS
//	7D
//	-
//	…
//	stock 2S 3S …
func (t Table) String() string {
	var lines []string
	for c := range Columns {
		var words []string
		for i := range t.Height(c) {
			if i > 0 && i == t.Down(c) {
				words = append(words, "|")
			}
			words = append(words, t.Card(c, i).String())
		}
		if words == nil {
			words = []string{"-"}
		}
		lines = append(lines, strings.Join(words, " "))
	}
	if t.Rows() > 0 {
		lines = append(lines, "stock "+join(t.Stock()))
	}
	return strings.Join(lines, "\n")
}

// ParseTable reads what [Table.String] draws. Columns left out at the end are
// empty, and every 13 cards short of 104 count as a finished run of spades.
func ParseTable(drawing string) (Table, error) {
	var t Table
	drawing, stockText, _ := strings.Cut(drawing, "stock")
	stock, err := parseCards(stockText)
	if err != nil {
		return Table{}, fmt.Errorf("stock: %w", err)
	}
	if len(stock)%Columns != 0 || len(stock) > StockRows*Columns {
		return Table{}, errors.New("the stock holds up to five rows of ten")
	}
	t.dealt = uint8(StockRows - len(stock)/Columns)
	copy(t.deck[DeckSize-len(stock):], stock)

	lines := strings.Split(strings.TrimSpace(drawing), "\n")
	if len(lines) > Columns {
		return Table{}, fmt.Errorf("%d columns, not %d", len(lines), Columns)
	}
	for c, line := range lines {
		cards, down, err := parseColumn(line)
		if err != nil {
			return Table{}, fmt.Errorf("column %d: %w", c, err)
		}
		if t.onTable()+len(cards)+len(stock) > DeckSize {
			return Table{}, fmt.Errorf("more than %d cards", DeckSize)
		}
		for _, card := range cards {
			t.deck[t.onTable()] = card
			t.put(c, uint8(t.onTable()))
		}
		t.down[c] = uint8(down)
	}
	t.runs = uint8((DeckSize - t.onTable() - len(stock)) / RunLength)
	return t, nil
}

func parseColumn(line string) (cards []Card, down int, err error) {
	if hidden, _, found := strings.Cut(line, "|"); found {
		down = len(words(hidden))
	}
	cards, err = parseCards(strings.NewReplacer("|", " ", "-", " ").Replace(line))
	if err == nil && down > 0 && down >= len(cards) {
		err = errors.New("its last card must be face up")
	}
	return cards, down, err
}
