package sql

import (
	"context"
	"slices"
	"time"

	"spiderrace/lobby"
	"spiderrace/lobby/rating"
	"spiderrace/sql/internal/db"
)

// rivalryMemory is how long beating one opponent counts against beating them again.
const rivalryMemory = 30 * 24 * time.Hour

// rank puts an ended race on the leaderboards, and writes the rating changes into its record.
func rank(ctx context.Context, q *db.Queries, record *lobby.Record) error {
	var results []*lobby.Result
	var players []string
	for i, result := range record.Results {
		record.Results[i].Rating = nil
		if record.Rated(result) || len(entriesFor(record, result)) > 0 {
			results, players = append(results, &record.Results[i]), append(players, result.Player.ID)
		}
	}
	if results == nil {
		return nil
	}
	// One race at a time: two could otherwise lock the same counts, or ratings, in opposite orders.
	if err := q.Lock(ctx, lockBoards); err != nil {
		return err
	}
	unranked, err := q.PlayerListUnranked(ctx, players)
	if err != nil {
		return err
	}
	results = slices.DeleteFunc(results, func(r *lobby.Result) bool { return slices.Contains(unranked, r.Player.ID) })
	rated := slices.DeleteFunc(slices.Clone(results), func(r *lobby.Result) bool { return !record.Rated(*r) })
	if len(rated) > 1 {
		if err := rate(ctx, q, record, rated); err != nil {
			return err
		}
	}
	var entries []entry
	for _, result := range results {
		entries = append(entries, entriesFor(record, *result)...)
	}
	return post(ctx, q, entries)
}

func rate(ctx context.Context, q *db.Queries, record *lobby.Record, results []*lobby.Result) error {
	suits, players := record.Settings.Suits, make([]string, len(results))
	racers := make([]rating.Racer, len(results))
	for i, result := range results {
		players[i], racers[i] = result.Player.ID, rating.Racer{Rating: rating.New(), Place: result.Place}
	}
	stored, err := q.RatingList(ctx, players, []int{suits})
	if err != nil {
		return err
	}
	for _, row := range stored {
		racers[slices.Index(players, row.PlayerID)].Rating = decodeRating(row)
	}
	recent, err := q.ResultListRecentlyRated(ctx, players, record.EndedAt.Add(-rivalryMemory), suits)
	if err != nil {
		return err
	}
	lead := leads(recent)
	updated := rating.Update(racers, func(i, j int) int { return lead[[2]string{players[i], players[j]}] })
	for i, after := range updated {
		results[i].Rating = &lobby.RatingChange{Before: racers[i].Rating.Points(), After: after.Points(), Provisional: after.Provisional()}
	}
	return saveRatings(ctx, q, suits, players, updated)
}

// leads counts, for each pair of players, how many more races the first finished ahead than behind.
func leads(results []db.ResultListRecentlyRatedRow) map[[2]string]int {
	races := map[string][]db.ResultListRecentlyRatedRow{}
	for _, result := range results {
		races[result.RaceID] = append(races[result.RaceID], result)
	}
	lead := map[[2]string]int{}
	for _, race := range races {
		for _, ahead := range race {
			for _, behind := range race {
				if ahead.Place < behind.Place {
					lead[[2]string{ahead.PlayerID, behind.PlayerID}]++
					lead[[2]string{behind.PlayerID, ahead.PlayerID}]--
				}
			}
		}
	}
	return lead
}

func decodeRating(row db.Rating) rating.Rating {
	return rating.Rating{Mu: row.Mu, Sigma: row.Sigma, Races: row.Races}
}

func saveRatings(ctx context.Context, q *db.Queries, suits int, players []string, ratings []rating.Rating) error {
	p := db.RatingSetParams{Players: players, Suits: suits}
	for _, r := range ratings {
		p.Mus, p.Sigmas, p.Races = append(p.Mus, r.Mu), append(p.Sigmas, r.Sigma), append(p.Races, r.Races)
	}
	return q.RatingSet(ctx, p)
}
