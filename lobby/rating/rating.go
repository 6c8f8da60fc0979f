// Package rating rates players by Weng and Lin's Bayesian approximation of the
// Plackett-Luce model (2011), which takes any number of players, and ties.
package rating

import "math"

// Rating is a belief about a player's skill: its mean and its standard deviation.
type Rating struct {
	Mu, Sigma float64
	Races     int
}

const (
	firstMu    = 25.0
	firstSigma = firstMu / 3
	beta       = firstSigma / 2 // how much of a result is luck
	tau        = firstMu / 300  // how far skill may drift between races
	kappa      = 0.0001         // keeps sigma above zero

	firstPoints = 1500
	pointsPerMu = 40

	provisionalRaces = 10
	// After a lead of this many races over one opponent, beating them again pays nothing.
	worthlessLead = 6
)

// New returns the rating of someone who has not raced.
func New() Rating { return Rating{Mu: firstMu, Sigma: firstSigma} }

// Points is the number that players see.
func (r Rating) Points() int { return firstPoints + int(math.Round((r.Mu-firstMu)*pointsPerMu)) }

// Provisional reports whether the rating rests on too few races to trust.
func (r Rating) Provisional() bool { return r.Races < provisionalRaces }

// Without takes back a race that changed the rating by so many points.
func (r Rating) Without(points int) Rating {
	r.Mu -= float64(points) / pointsPerMu
	r.Races--
	return r
}

// Racer is one player in a finished race.
type Racer struct {
	Rating Rating
	Place  int
}

// Update returns each racer's rating after the race. lead says how many more
// times racer i has lately finished ahead of racer j than behind.
func Update(racers []Racer, lead func(i, j int) int) []Rating {
	variances := make([]float64, len(racers))
	var c float64
	for i, r := range racers {
		variances[i] = r.Rating.Sigma*r.Rating.Sigma + tau*tau
		c += variances[i] + beta*beta
	}
	c = math.Sqrt(c)

	// For each racer, the strength of all who placed no better, and how many share the place.
	field, tied := make([]float64, len(racers)), make([]float64, len(racers))
	for q := range racers {
		for _, r := range racers {
			if r.Place >= racers[q].Place {
				field[q] += math.Exp(r.Rating.Mu / c)
			}
			if r.Place == racers[q].Place {
				tied[q]++
			}
		}
	}

	updated := make([]Rating, len(racers))
	for i, r := range racers {
		var omega, delta float64
		for q := range racers {
			if racers[q].Place > r.Place {
				continue
			}
			chance := math.Exp(r.Rating.Mu/c) / field[q]
			if q == i {
				omega += 1 / tied[q]
			}
			omega -= chance / tied[q]
			delta += chance * (1 - chance) / tied[q]
		}
		weight, sigma := novelty(racers, i, lead), math.Sqrt(variances[i])
		updated[i] = Rating{
			Mu:    r.Rating.Mu + weight*omega*variances[i]/c,
			Sigma: sigma * math.Sqrt(max(1-weight*delta*variances[i]/(c*c)*sigma/c, kappa)),
			Races: r.Rating.Races + 1,
		}
	}
	return updated
}

// novelty is 1 when racer i's result is news, and falls to 0 as it only repeats
// who has been beating whom. An upset always counts in full.
func novelty(racers []Racer, i int, lead func(i, j int) int) float64 {
	var sum float64
	for j := range racers {
		repeats := 0
		switch {
		case j == i:
			continue
		case racers[i].Place < racers[j].Place:
			repeats = lead(i, j)
		case racers[i].Place > racers[j].Place:
			repeats = lead(j, i)
		}
		sum += 1 - float64(min(max(repeats, 0), worthlessLead))/worthlessLead
	}
	return sum / float64(len(racers)-1)
}
