package game_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"spiderrace/game"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil { // -rapid.seed explores others
		panic(err)
	}
	os.Exit(m.Run())
}

func census(table *game.Table) map[game.Card]int {
	counts := map[game.Card]int{}
	for c := range game.Columns {
		for i := range table.Height(c) {
			counts[table.Card(c, i)]++
		}
	}
	for _, card := range table.Stock() {
		counts[card]++
	}
	for i := range table.Runs() {
		for rank := game.Ace; rank <= game.King; rank++ {
			counts[game.NewCard(rank, table.RunSuit(i))]++
		}
	}
	return counts
}

func TestCardsAreConservedUndoRestoresAndRefusalsChangeNothing(t *testing.T) {
	all := vectors(t)
	rapid.Check(t, func(t *rapid.T) {
		// Starting part of the way along a win reaches finished runs, which random play would not.
		v := rapid.SampledFrom(all[:3]).Draw(t, "vector")
		g := game.New(v.Seed.Deck(v.Suits), game.Scored)
		cards := census(g.Table())
		var history []game.Table
		play := func(action game.Action) {
			before, score := *g.Table(), g.Score()
			legal := slices.Contains(before.Legal(), action) || action == game.Undo && len(history) > 0 && !before.Won()
			switch err := g.Play(action); {
			case legal != (err == nil):
				t.Fatalf("%s: Legal says %t, and Play %v\n%s", action, legal, err, before)
			case err != nil:
				if *g.Table() != before || g.Score() != score {
					t.Fatalf("the refused %s changed the game\n%s", action, before)
				}
			case action == game.Undo:
				if want := history[len(history)-1]; *g.Table() != want {
					t.Fatalf("undo gave\n%s\nwant\n%s", g.Table(), want)
				}
				history = history[:len(history)-1]
			default:
				history = append(history, before)
			}
			if !maps.Equal(census(g.Table()), cards) {
				t.Fatalf("cards were lost or made by %s\n%s", action, g.Table())
			}
		}
		for _, action := range v.Line[:rapid.IntRange(0, len(v.Line)).Draw(t, "start")] {
			play(action)
		}
		number := rapid.IntRange(-1, 11)
		t.Repeat(map[string]func(*rapid.T){
			"legal": func(t *rapid.T) { play(rapid.SampledFrom(append(g.Table().Legal(), game.Deal)).Draw(t, "action")) },
			"any": func(t *rapid.T) {
				play(game.Move(number.Draw(t, "from"), number.Draw(t, "to"), number.Draw(t, "count")))
			},
			"undo": func(t *rapid.T) {
				for range rapid.IntRange(1, 40).Draw(t, "undos") {
					play(game.Undo)
				}
			},
		})
	})
}

func TestSightTellsTwinCardsApartAndSurvivesUndo(t *testing.T) {
	deck := game.Seed("bench-1").Deck(1)
	ahead, behind := game.New(deck, game.Scored), game.New(deck, game.Scored)
	for _, action := range []game.Action{game.Move(1, 6, 1), game.Deal} {
		if err := ahead.Play(action); err != nil {
			t.Fatal(err)
		}
	}
	shown := func(column int) string {
		return fmt.Sprintf("%v", ahead.Table().AppendUp(nil, column, ahead.Sight().Common(behind.Sight())))
	}
	if shown(1) != "[?? ??]" || shown(6) != "[3S 2S ??]" {
		t.Fatalf("got %s and %s", shown(1), shown(6))
	}
	if behind.Play(game.Deal) != nil || behind.Play(game.Undo) != nil || shown(1) != "[?? 6S]" {
		t.Fatalf("after the other has dealt and undone it, got %s", shown(1))
	}
}
