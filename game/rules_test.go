package game_test

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"spiderrace/game"
)

const (
	queenToAce = "QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
	kingToTwo  = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
	nineNines  = "\n9H\n9H\n9H\n9H\n9H\n9H\n9H\n9H\n9H"
	aRow       = "\nstock AS 2D 2D 2D 2D 2D 2D 2D 2D 2D"
)

func draw(t testing.TB, drawing string) game.Table {
	t.Helper()
	table, err := game.ParseTable(drawing)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func codeOf(err error) string {
	if refusal, ok := errors.AsType[*game.Refusal](err); ok {
		return refusal.Code
	}
	return ""
}

func TestTheRulesOfTheTable(t *testing.T) {
	for _, rule := range []struct {
		name, before string
		action       game.Action
		after        string // or the code of the refusal
	}{
		{"a card goes on any suit one rank higher", "7S\n8H", game.Move(0, 1, 1), "-\n8H 7S"},
		{"a run moves together", "7S 6S 5S\n8H", game.Move(0, 1, 3), "-\n8H 7S 6S 5S"},
		{"any tail of a run may move", "7S 6S 5S\n7H", game.Move(0, 1, 2), "7S\n7H 6S 5S"},
		{"an empty column takes a King", "2H KS\n-", game.Move(0, 1, 1), "2H\nKS"},
		{"an uncovered card turns up", "4D 2H | 7S\n8H", game.Move(0, 1, 1), "4D | 2H\n8H 7S"},
		{"a finished run leaves and uncovers a card", "3H | " + kingToTwo + "\n4H AS", game.Move(1, 0, 1), "3H\n4H"},
		{"a run of mixed suits stays", kingToTwo + "\nAH", game.Move(1, 0, 1), kingToTwo + " AH"},
		{"a face-down King under Queen to Ace is no run", "KS | " + strings.TrimSuffix(queenToAce, " AS") + "\nAS", game.Move(1, 0, 1), "KS | " + queenToAce},
		{"a deal can finish a run", "3H | " + kingToTwo + nineNines + aRow, game.Deal, "3H" + strings.Repeat("\n9H 2D", 9)},

		{"a move needs two columns", "7S", game.Move(0, 0, 1), "bad_column"},
		{"there are ten columns", "7S", game.Move(0, 10, 99), "bad_column"},
		{"no column is negative", "7S", game.Move(-256, 1, 1), "bad_column"},
		{"face-down cards do not move", "8S | 7S", game.Move(0, 1, 2), "bad_count"},
		{"a count does not wrap around", "7S", game.Move(0, 1, 257), "bad_count"},
		{"a move takes at least one card", "7S", game.Move(0, 1, 0), "bad_count"},
		{"mixed suits do not move together", "7S 6H\n2S", game.Move(0, 1, 2), "not_a_run"},
		{"nothing goes on an Ace", "KS\nAS", game.Move(0, 1, 1), "wrong_rank"},
		{"an empty stock cannot be dealt", "7S", game.Deal, "stock_empty"},
		{"nine cards cannot fill ten columns", "-" + nineNines + aRow, game.Deal, "too_few_cards"},
		{"no deal while a column is empty", "-" + nineNines + " 8H" + aRow, game.Deal, "empty_column"},
	} {
		t.Run(rule.name, func(t *testing.T) {
			before := draw(t, rule.before)
			after, err := before.Play(rule.action)
			if err != nil {
				if codeOf(err) != rule.after {
					t.Fatalf("refused as %s, want\n%s", codeOf(err), rule.after)
				}
			} else if want := draw(t, rule.after); after.String() != want.String() || after.Runs() != want.Runs() {
				t.Fatalf("got, with %d runs,\n%s\nwant\n%s", after.Runs(), after, want)
			}
		})
	}
}

func TestTheLastRunWinsEvenByADeal(t *testing.T) {
	columns := strings.Repeat(kingToTwo+"\n", 7) + strings.Join([]string{"KS QS JS TS 9S 8S 7S 6S", "4S", "2S"}, "\n")
	table := draw(t, columns+"\nstock AS AS AS AS AS AS AS 5S 3S AS")
	dealt, err := table.Play(game.Deal)
	if err != nil || dealt.Runs() != 7 {
		t.Fatalf("one deal should finish seven runs: %v\n%s", err, dealt)
	}
	if err := dealt.CheckWin(game.Line{game.Move(8, 7, 2), game.Move(9, 7, 2)}); err != nil {
		t.Fatal(err)
	}
}

type vector struct {
	About, Commitment, Deck string
	Suits, Scored, Relaxed  int
	Seed                    game.Seed
	Line                    game.Line
	Won                     bool
	DealRefused             string `json:"deal_refused"`
}

func vectors(t testing.TB) (all []vector) {
	t.Helper()
	data, err := os.ReadFile("testdata/vectors.json")
	if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if err != nil || len(all) == 0 {
		t.Fatalf("no vectors: %v", err)
	}
	return all
}

func TestSeedsDecksAndScoresMatchTheVectors(t *testing.T) {
	for _, v := range vectors(t) {
		t.Run(v.About, func(t *testing.T) {
			deck := v.Seed.Deck(v.Suits)
			if deck.String() != v.Deck || v.Seed.Commitment(v.Suits) != v.Commitment {
				t.Fatalf("got deck %s and commitment %s", deck, v.Seed.Commitment(v.Suits))
			}
			for mode, score := range map[game.Mode]int{game.Scored: v.Scored, game.Relaxed: v.Relaxed} {
				g := game.New(deck, mode)
				for _, action := range v.Line {
					if err := g.Play(action); err != nil {
						t.Fatalf("%s: %v\n%s", action, err, g.Table())
					}
				}
				if refused := codeOf(g.Check(game.Deal)); g.Score() != score || g.Table().Won() != v.Won || refused != v.DealRefused {
					t.Errorf("%s: score %d, deal refused as %q\n%s", mode, g.Score(), refused, g.Table())
				}
				if v.Won && (codeOf(g.Play(game.Undo)) != "not_racing" || g.Table().Progress() != 1) {
					t.Error("a won game must be final, with progress 1")
				}
			}
		})
	}
}

func TestAHintCostsFiveOncePerPosition(t *testing.T) {
	line := game.Line{game.Hint, game.Hint, game.Deal, game.Hint, game.Undo, game.Hint}
	for mode, want := range map[game.Mode]int{game.Scored: 500 - 1 - 1 - 10, game.Relaxed: 500} {
		g := game.New(game.Seed("hints").Deck(1), mode)
		for _, action := range line {
			if err := g.Play(action); err != nil {
				t.Fatal(err)
			}
		}
		if g.Score() != want || g.Hints() != 2 {
			t.Errorf("%s: score %d with %d hints, want %d with 2", mode, g.Score(), g.Hints(), want)
		}
	}
}

// BenchmarkMove validates and makes one action of a four-suit win.
func BenchmarkMove(b *testing.B) {
	v := vectors(b)[2]
	deck := v.Seed.Deck(v.Suits)
	var g *game.Game
	for i := 0; b.Loop(); i = (i + 1) % len(v.Line) {
		if i == 0 {
			g = game.New(deck, game.Scored)
		}
		if err := g.Play(v.Line[i]); err != nil {
			b.Fatal(err)
		}
	}
}
