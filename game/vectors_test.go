package game_test

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"spiderrace/game"
)

var updateWalks = flag.Bool("update", false, "rewrite "+walksFile)

// The web client has its own copy of the rules, which is tested on this file.
const walksFile = "testdata/walks.json"

type clientWalk struct {
	Deck string    `json:"deck"`
	Mode game.Mode `json:"mode"`
	// Each is "action refusal", or "action ok score progress legal-moves digest-of-the-table".
	Turns []string `json:"turns"`
}

func TestClientVectorsAreCurrent(t *testing.T) {
	var wins []struct{ Deck, Line string }
	source, err := os.ReadFile("testdata/vectors.json")
	if err == nil {
		err = json.Unmarshal(source, &wins)
	}
	if err != nil {
		t.Fatal(err)
	}

	var want strings.Builder
	var walks []clientWalk
	for i, win := range wins {
		deck, deckErr := game.ParseDeck(win.Deck)
		line, lineErr := game.ParseLine(win.Line)
		if err := errors.Join(deckErr, lineErr); err != nil {
			t.Fatal(err)
		}
		mode := []game.Mode{game.Scored, game.Relaxed}[i%2]
		walks = append(walks, walkWithDetours(deck, mode, line, rand.New(rand.NewPCG(1, uint64(i)))))
	}
	encoder := json.NewEncoder(&want)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(walks); err != nil {
		t.Fatal(err)
	}

	if *updateWalks {
		if err := os.WriteFile(walksFile, []byte(want.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(walksFile); err != nil || string(got) != want.String() {
		t.Errorf("%s is stale (read error: %v): run go test ./game -run ClientVectors -update", walksFile, err)
	}
}

// walkWithDetours follows a line, and on the way asks for hints and tries
// random actions, undoing those that the rules allow.
func walkWithDetours(deck game.Deck, mode game.Mode, line game.Line, random *rand.Rand) clientWalk {
	g := game.New(deck, mode)
	walk := clientWalk{Deck: deck.String(), Mode: mode}
	try := func(action game.Action) bool {
		err := g.Play(action)
		outcome := clientOutcome(g)
		if refusal := (*game.Refusal)(nil); errors.As(err, &refusal) {
			outcome = refusal.Code
		}
		walk.Turns = append(walk.Turns, action.String()+" "+outcome)
		return err == nil
	}

	try(game.Undo)
	for _, action := range line {
		detour := game.Move(random.IntN(game.Columns), random.IntN(game.Columns), 1+random.IntN(3))
		switch random.IntN(8) {
		case 0:
			try(game.Hint)
		case 1:
			detour = game.Deal
		}
		if random.IntN(2) == 0 && try(detour) {
			try(game.Undo)
		}
		try(action)
	}
	try(game.Deal)
	return walk
}

func clientOutcome(g *game.Game) string {
	table := g.Table()
	var seen strings.Builder
	for c := range game.Columns {
		seen.WriteString(strconv.Itoa(table.Down(c)))
		for _, card := range table.AppendUp(nil, c, game.Sight{}) {
			seen.WriteString(card.String())
		}
		seen.WriteString("/")
	}
	seen.WriteString(strconv.Itoa(table.Rows()))
	for run := range table.Runs() {
		seen.WriteString(table.RunSuit(run).String())
	}
	digest := sha256.Sum256([]byte(seen.String()))
	return fmt.Sprintf("ok %d %.3f %d %x", g.Score(), table.Progress(), len(table.Legal()), digest[:3])
}
