package sql

import (
	"context"
	"slices"
	"time"

	"spiderrace/game"
	"spiderrace/lobby"
	"spiderrace/sql/internal/db"
)

const chartedRatings = 200

// Profile is what anyone may know about a player.
type Profile struct {
	Player      lobby.Player `json:"player"`
	Since       time.Time    `json:"since"`
	DailyStreak Streak       `json:"daily_streak"`
	Suits       []suitsStats `json:"suits"`
}

// Streak is a run of wins: the present one and the longest.
type Streak struct {
	Current int `json:"current"`
	Best    int `json:"best"`
}

func (s *Streak) extend() {
	s.Current++
	s.Best = max(s.Best, s.Current)
}

type suitsStats struct {
	Suits       int           `json:"suits"`
	Games       int           `json:"games"`
	Wins        int           `json:"wins"`
	Streak      Streak        `json:"streak"`
	BestScore   *best         `json:"best_score,omitempty"`
	BestTime    *best         `json:"best_time,omitempty"`
	Provisional bool          `json:"provisional,omitempty"`
	Ratings     []ratingPoint `json:"ratings"`
}

type best struct {
	Value int64  `json:"value"`
	Race  string `json:"race"`
}

type ratingPoint struct {
	At    time.Time `json:"at"`
	Value int       `json:"value"`
}

// Profile returns a player's profile.
func (s *Store) Profile(ctx context.Context, id string) (Profile, error) {
	player, err := s.pages.PlayerGet(ctx, id)
	if err != nil {
		return Profile{}, orMissing(err, errNoPlayer)
	}
	results, err := s.pages.ResultListOfPlayer(ctx, id)
	if err != nil {
		return Profile{}, err
	}
	ratings, err := s.pages.RatingList(ctx, []string{id}, game.SuitCounts())
	if err != nil {
		return Profile{}, err
	}
	entries, err := s.pages.EntryListBests(ctx, id)
	if err != nil {
		return Profile{}, err
	}
	profile := Profile{Player: lobby.Player{ID: id, Name: player.Name}, Since: player.CreatedAt.UTC()}
	for _, suits := range game.SuitCounts() {
		stats := tally(suits, results)
		stats.BestScore, stats.BestTime = bestOf(entries, scoreBoard, suits), bestOf(entries, timeBoard, suits)
		stats.Provisional = slices.ContainsFunc(ratings, func(r db.Rating) bool { return r.Suits == suits && decodeRating(r).Provisional() })
		profile.Suits = append(profile.Suits, stats)
	}
	profile.DailyStreak, err = s.dailyStreak(ctx, id)
	return profile, err
}

func tally(suits int, results []db.ResultListOfPlayerRow) suitsStats {
	stats := suitsStats{Suits: suits, Ratings: []ratingPoint{}}
	for _, result := range results {
		if result.Suits != suits || !result.Unseen || result.Struck {
			continue
		}
		stats.Games++
		if result.Won {
			stats.Wins++
			stats.Streak.extend()
		} else {
			stats.Streak.Current = 0
		}
		if result.RatingAfter != nil {
			stats.Ratings = append(stats.Ratings, ratingPoint{result.EndedAt.UTC(), *result.RatingAfter})
		}
	}
	stats.Ratings = stats.Ratings[max(0, len(stats.Ratings)-chartedRatings):]
	return stats
}

func bestOf(entries []db.EntryListBestsRow, name string, suits int) *best {
	for _, entry := range entries {
		if entry.Board == boardKey(name, suits, allTime) {
			return &best{entryValue(name, entry.Major, entry.Minor), entry.RaceID}
		}
	}
	return nil
}

// History is a page of a player's games, the newest first.
type History struct {
	Games []pastGame `json:"games"`
	Next  *string    `json:"next"`
}

type pastGame struct {
	Race         string    `json:"race"`
	EndedAt      time.Time `json:"ended_at"`
	Suits        int       `json:"suits"`
	Origin       string    `json:"origin"`
	Ranked       bool      `json:"ranked"`
	Racers       int       `json:"racers"`
	Place        int       `json:"place"`
	Status       string    `json:"status"`
	Score        int       `json:"score"`
	Moves        int       `json:"moves"`
	Millis       int64     `json:"time_ms"`
	RatingChange *int      `json:"rating_change,omitempty"`
}

// History returns a page of a player's games.
func (s *Store) History(ctx context.Context, id string, page Page) (History, error) {
	before, err := page.after(cursor{Minor: maxCursorMinor})
	if err != nil {
		return History{}, err
	}
	if _, err := s.pages.PlayerGet(ctx, id); err != nil {
		return History{}, orMissing(err, errNoPlayer)
	}
	rows, err := s.pages.ResultListHistory(ctx, id, time.UnixMicro(before.Minor), before.ID, page.Limit+1)
	rows, next := cut(rows, page.Limit, func(row db.ResultListHistoryRow) cursor {
		return cursor{Minor: row.EndedAt.UnixMicro(), ID: row.RaceID}
	})
	games := make([]pastGame, len(rows))
	for i, row := range rows {
		games[i] = pastGame{
			Race: row.RaceID, EndedAt: row.EndedAt.UTC(), Suits: row.Suits, Origin: row.Origin, Ranked: row.Ranked, Racers: row.Racers,
			Place: row.Place, Status: row.Status, Score: row.Score, Moves: row.Moves, Millis: row.TimeMs,
		}
		if row.RatingAfter != nil {
			games[i].RatingChange = new(*row.RatingAfter - *row.RatingBefore)
		}
	}
	return History{games, next}, err
}

// RaceIDs returns every race that a player has finished, the oldest first.
func (s *Store) RaceIDs(ctx context.Context, player string) ([]string, error) {
	results, err := s.pages.ResultListOfPlayer(ctx, player)
	ids := make([]string, len(results))
	for i, result := range results {
		ids[i] = result.RaceID
	}
	return ids, err
}

// Wins counts a player's won games on unseen deals, by suit count.
func (s *Store) Wins(ctx context.Context, player string) (map[int]int, error) {
	rows, err := s.pages.ResultCountWins(ctx, player)
	wins := map[int]int{}
	for _, row := range rows {
		wins[row.Suits] = row.Wins
	}
	return wins, err
}
