package rating_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"spiderrace/lobby/rating"
)

func strangers(int, int) int { return 0 }

// The figures are those of the npm package openskill 5.0.1, with tau = 25/300.
func TestUpdateAgreesWithOpenskill(t *testing.T) {
	fresh := []rating.Rating{rating.New(), rating.New()}
	mixed := []rating.Rating{{Mu: 30, Sigma: 4}, {Mu: 22, Sigma: 7}, {Mu: 25, Sigma: 2.5}, {Mu: 28, Sigma: 6}}
	for _, c := range []struct {
		before []rating.Rating
		places []int
		want   [][2]float64
	}{
		{fresh, []int{1, 2}, [][2]float64{{27.635389493, 8.065901414}, {22.364610507, 8.065901414}}},
		{fresh, []int{1, 1}, [][2]float64{{25, 8.065901414}, {25, 8.065901414}}},
		{mixed, []int{4, 1, 2, 3}, [][2]float64{{28.490876877, 3.962193330}, {25.033887046, 6.925628111}, {25.239384245, 2.498307679}, {27.788027755, 5.811909280}}},
		{mixed, []int{1, 1, 3, 3}, [][2]float64{{30.212962411, 3.988922979}, {23.190646362, 6.925628111}, {24.922028776, 2.497890960}, {27.094847040, 5.875783700}}},
	} {
		var racers []rating.Racer
		for i, before := range c.before {
			racers = append(racers, rating.Racer{Rating: before, Place: c.places[i]})
		}
		var got [][2]float64
		for _, after := range rating.Update(racers, strangers) {
			got = append(got, [2]float64{after.Mu, after.Sigma})
		}
		if diff := cmp.Diff(c.want, got, cmpopts.EquateApprox(0, 1e-8)); diff != "" {
			t.Errorf("places %v:\n%s", c.places, diff)
		}
	}
}

func TestBeatingOneOpponentStopsPayingButAnUpsetStillCounts(t *testing.T) {
	racers := []rating.Racer{{Rating: rating.New(), Place: 1}, {Rating: rating.New(), Place: 2}}
	gain := func(lead int) int {
		return rating.Update(racers, func(i, j int) int { return (j - i) * lead })[0].Points() - rating.New().Points()
	}
	if got, want := [4]int{gain(0), gain(3), gain(6), gain(-6)}, [4]int{105, 53, 0, 105}; got != want {
		t.Fatalf("got gains of %v, want %v", got, want)
	}
}
