package solver

import (
	"slices"
	"testing"

	"spiderrace/game"
)

func TestLastWinFindsTheStepThatLost(t *testing.T) {
	deck, steps := lostGame(t)
	var dones []int
	var total int
	turning := LastWin(t.Context(), deck, nil, steps, Second/100, func(done, of int) { dones, total = append(dones, done), of })
	if !turning.Found || turning.Step >= len(steps) {
		t.Fatalf("%+v", turning)
	}
	g := game.New(deck, game.Relaxed)
	mustPlay(t, g, steps[:turning.Step]...)
	if err := g.Table().CheckWin(turning.Line); err != nil {
		t.Error(err)
	}
	mustPlay(t, g, steps[turning.Step])
	if next := Solve(t.Context(), *g.Table(), Second/100).Verdict; next == Winnable || turning.Lost != (next == Unwinnable) {
		t.Errorf("Lost is %t, and the next position is %s", turning.Lost, next)
	}
	if len(dones) < 2 || !slices.IsSorted(dones) || dones[len(dones)-1] != total {
		t.Errorf("progress %v of %d", dones, total)
	}
}

func TestLastWinIsTheEndOfAGameGivenUpTooSoon(t *testing.T) {
	steps := game.Line{game.Deal, game.Deal}
	turning := LastWin(t.Context(), game.Seed("resigned").Deck(1), nil, steps, Second, nil)
	if !turning.Found || turning.Step != len(steps) || turning.Lost {
		t.Errorf("%+v", turning)
	}
}

func TestLastWinDoesNotCallAGameLostWithoutProof(t *testing.T) {
	deck := game.Seed("unproved").Deck(4)
	line := mustWin(t, game.NewTable(deck), Second)
	steps := append(slices.Clone(line[:2]), game.Deal, game.Deal)
	if turning := LastWin(t.Context(), deck, line, steps, 1, nil); !turning.Found || turning.Step < 2 || turning.Lost {
		t.Errorf("with a known line: %+v", turning)
	}
	if turning := LastWin(t.Context(), deck, nil, steps, 1, nil); turning.Found || turning.Lost {
		t.Errorf("without one: %+v", turning)
	}
}
