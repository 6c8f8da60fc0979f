package solver

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"spiderrace/game"
)

// bruteForce knows nothing but the rules. Its verdict is Unknown past limit positions.
func bruteForce(start game.Table, limit int) Verdict {
	seen := map[game.Position]bool{start.Position(): true}
	for queue := []game.Table{start}; len(queue) > 0; queue = queue[1:] {
		if len(seen) > limit {
			return Unknown
		}
		for _, action := range queue[0].Legal() {
			next, _ := queue[0].Play(action)
			if next.Won() {
				return Winnable
			}
			if !seen[next.Position()] {
				seen[next.Position()] = true
				queue = append(queue, next)
			}
		}
	}
	return Unwinnable
}

// endgame cuts a few suits into short runs and spreads them over the stock and all ten columns.
func endgame(t *testing.T, random *rand.Rand) game.Table {
	var runs [][]string
	for range 4 + random.IntN(4) {
		suit := game.Suit(random.IntN(3))
		for rank := game.King; rank >= game.Ace; rank-- {
			if rank == game.King || random.IntN(3) > 0 {
				runs = append(runs, nil)
			}
			runs[len(runs)-1] = append(runs[len(runs)-1], game.NewCard(rank, suit).String())
		}
	}
	random.Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
	cards := slices.Concat(runs...)
	stock := cards[:game.Columns*random.IntN(2)]
	cards = cards[len(stock):]
	var drawing strings.Builder
	for c := range game.Columns {
		column := cards[len(cards)*c/game.Columns : len(cards)*(c+1)/game.Columns]
		down := random.IntN(len(column))
		drawing.WriteString(strings.Join(column[:down], " ") + " | " + strings.Join(column[down:], " ") + "\n")
	}
	table := drawn(t, drawing.String()+"stock "+strings.Join(stock, " "))
	for range random.IntN(30) { // careless play loses many of them
		if action, ok := casualStep(&table, random); ok {
			table, _ = table.Play(action)
		}
	}
	return table
}

func TestVerdictsAgreeWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	counts := map[Verdict]int{}
	for range 60 {
		table := endgame(t, random)
		want, got := bruteForce(table, 150), Solve(t.Context(), table, Second/200)
		if got.Verdict == Unwinnable && want == Unknown {
			want = bruteForce(table, 100_000)
		}
		if want != Unknown && got.Verdict != want {
			t.Fatalf("%s, but brute force says %s:\n%s", got.Verdict, want, table)
		}
		if got.Verdict == Winnable && want == Unknown {
			want = Winnable
			if err := table.CheckWin(got.Line); err != nil {
				t.Fatalf("%v:\n%s", err, table)
			}
			if prove(&table, 300, &meter{ctx: t.Context()}).Verdict == Unwinnable {
				t.Fatalf("proved unwinnable, but %s wins:\n%s", got.Line, table)
			}
		}
		counts[want]++
	}
	if counts[Winnable] < 10 || counts[Unwinnable] < 10 {
		t.Errorf("too few of one kind to tell: %v", counts)
	}
}

func TestAProofSkipsNoStep(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 20 {
		table := endgame(t, random)
		for legal := table.Legal(); len(legal) > 0 && table.Rows() > 0; legal = table.Legal() {
			p := newProof(&table)
			p.expand(0)
			var tried game.Line
			for _, step := range p.traces[1:] {
				tried = append(tried, step.move.action())
			}
			missed := slices.DeleteFunc(slices.Clone(legal), func(a game.Action) bool { return slices.Contains(tried, a) })
			if len(missed) > 0 || len(tried) != len(legal) {
				t.Fatalf("tried %s of %s:\n%s", tried, game.Line(legal), table)
			}
			if table, _ = table.Play(legal[random.IntN(len(legal))]); random.IntN(30) == 0 {
				break
			}
		}
	}
}

func TestDrawnEndgames(t *testing.T) {
	for name, c := range map[string]struct {
		drawing string
		want    Verdict
	}{
		"too few cards are left to deal on": {`
			KS QS JS TS 9S 8S 7S 6S 5S
			stock 4S 3S 2S AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS`, Unwinnable},
		"a face-down King under Queen to Ace is no run until it is turned up": {`
			KS | QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS`, Winnable},
		"runs must be split to fill the columns for a deal": {`
			KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S
			AH 2H 3H 4H
			stock AS KH QH JH TH 9H 8H 7H 6H 5H`, Winnable},
	} {
		if got := Solve(t.Context(), drawn(t, c.drawing), Second/100).Verdict; got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestAProofFindsTheShortestWin(t *testing.T) {
	table := drawn(t, "KS | QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS")
	result := prove(&table, maxProof, &meter{ctx: t.Context()})
	if err := table.CheckWin(result.Line); err != nil || len(result.Line) != 2 {
		t.Errorf("%s %s: %v", result.Verdict, result.Line, err)
	}
}
