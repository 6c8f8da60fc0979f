package solving

import (
	"errors"
	"testing"

	"spiderrace/game"
	"spiderrace/lobby"
)

func TestAChosenSeedIsRefusedUnlessTheSolverWinsIt(t *testing.T) {
	plan, err := lobby.Plan{Settings: lobby.DefaultSettings()}.With(lobby.SettingsChange{Suits: new(4), Seed: new("bench-1")})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := oneWorker().verify(t.Context(), "ann", plan, 1); !errors.Is(err, errNotFound) {
		t.Errorf("with no budget to speak of: %v", err)
	}
	verified, err := oneWorker().Verify(t.Context(), "ann", plan)
	table := game.NewTable(plan.Chosen.Seed.Deck(4))
	if err = errors.Join(err, table.CheckWin(verified.Chosen.Line)); err != nil {
		t.Fatal(err)
	}
}
