package sql

import (
	"context"
	"errors"
	"strings"
	"time"

	"spiderrace/game"
	"spiderrace/lobby"
	"spiderrace/sql/internal/db"
)

// ErrNoDaily says that a day has no deal.
var ErrNoDaily = game.Refuse("not_found", "There is no daily deal for that date. The archive runs from this server's first day to today, in UTC.")

// Today returns the start of the present UTC day.
func Today() time.Time { return time.Now().UTC().Truncate(24 * time.Hour) }

// ParseDay reads a date such as 2027-01-31, or "today".
func ParseDay(typed string) (time.Time, error) {
	if typed = strings.TrimSpace(typed); strings.EqualFold(typed, "today") {
		return Today(), nil
	}
	day, err := time.Parse(time.DateOnly, typed)
	if err != nil {
		return time.Time{}, game.Refuse("bad_message", "A day is a date such as 2027-01-31, or today.")
	}
	return day, nil
}

// Daily is a day's deal for one suit count, as one viewer may see it. Only the tagged fields are for them.
type Daily struct {
	Suits       int       `json:"suits"`
	Commitment  string    `json:"commitment"`
	Par         int       `json:"par"`
	Attempts    int       `json:"attempts"`
	Seed        game.Seed `json:"seed,omitempty"`
	WinningLine game.Line `json:"winning_line,omitempty"`
	Mine        *Attempt  `json:"mine,omitempty"`

	Deal   lobby.Deal   `json:"-"`
	Unseal lobby.Unseal `json:"-"`
}

// Attempt is a player's ranked game on a daily deal.
type Attempt struct {
	Status lobby.Status `json:"status"`
	Race   string       `json:"race"`
	Score  *int         `json:"score,omitempty"`
	Millis *int64       `json:"time_ms,omitempty"`
}

// Day is one day's deals.
type Day struct {
	Day   string  `json:"day"`
	Deals []Daily `json:"deals"`
}

// AddDaily makes a deal the day's, unless another node has been first.
func (s *Store) AddDaily(ctx context.Context, day time.Time, suits int, deal lobby.Deal) error {
	return s.pages.DailyAdd(ctx, day, suits, string(deal.Seed), deal.Line.String())
}

// Day returns a day's deals.
func (s *Store) Day(ctx context.Context, day time.Time, viewer string) (Day, error) {
	days, err := s.days(ctx, day, 1, viewer)
	if err != nil {
		return Day{}, err
	}
	if len(days) == 0 || days[0].Day != day.Format(time.DateOnly) {
		return Day{}, ErrNoDaily
	}
	return days[0], nil
}

// Daily returns one of a day's deals.
func (s *Store) Daily(ctx context.Context, day time.Time, suits int, viewer string) (Daily, error) {
	found, err := s.Day(ctx, day, viewer)
	if err != nil {
		return Daily{}, err
	}
	for _, daily := range found.Deals {
		if daily.Suits == suits {
			return daily, nil
		}
	}
	return Daily{}, ErrNoDaily
}

// Archive is a page of days, the newest first, and the viewer's streak.
type Archive struct {
	Streak Streak  `json:"streak"`
	Days   []Day   `json:"days"`
	Next   *string `json:"next"`
}

// Archive returns a page of the daily deals.
func (s *Store) Archive(ctx context.Context, page Page, viewer string) (a Archive, err error) {
	from, err := page.after(cursor{Minor: Today().UnixMicro()})
	if err != nil {
		return a, err
	}
	if a.Days, err = s.days(ctx, time.UnixMicro(from.Minor).UTC(), page.Limit+1, viewer); err != nil {
		return a, err
	}
	a.Days, a.Next = cut(a.Days, page.Limit, func(last Day) cursor {
		day, _ := time.Parse(time.DateOnly, last.Day) // days wrote it
		return cursor{Minor: day.AddDate(0, 0, -1).UnixMicro()}
	})
	a.Streak, err = s.dailyStreak(ctx, viewer)
	return a, err
}

func (s *Store) days(ctx context.Context, last time.Time, count int, viewer string) ([]Day, error) {
	rows, err := s.pages.DailyList(ctx, viewer, last, count)
	if err != nil {
		return nil, err
	}
	days := []Day{}
	for _, row := range rows {
		daily, err := decodeDaily(row)
		if err != nil {
			return nil, err
		}
		if date := row.Day.Format(time.DateOnly); len(days) == 0 || days[len(days)-1].Day != date {
			days = append(days, Day{Day: date})
		}
		days[len(days)-1].Deals = append(days[len(days)-1].Deals, daily)
	}
	return days, nil
}

func decodeDaily(row db.DailyListRow) (Daily, error) {
	deal, err := decodeDeal(row.Seed, row.Line)
	daily := Daily{
		Suits: row.Suits, Commitment: deal.Seed.Commitment(row.Suits), Par: len(deal.Line), Attempts: row.Attempts,
		Deal: deal, Unseal: lobby.Unseal{Over: row.Over, Played: row.Status != nil},
	}
	shown := deal.Shown(daily.Unseal)
	daily.Seed, daily.WinningLine = shown.Seed, shown.Line
	if row.Status != nil {
		daily.Mine = &Attempt{lobby.Status(*row.Status), *row.RaceID, &row.Score, &row.TimeMs}
	} else if row.RaceID != nil {
		daily.Mine = &Attempt{Status: lobby.StillRacing, Race: *row.RaceID}
	}
	return daily, err
}

var errAttempted = errors.New("the player has made their attempt")

// Attempt opens a player's one ranked game on a daily deal, under the given
// race id. If they have one already, it returns that game's lobby.
func (s *Store) Attempt(ctx context.Context, day time.Time, suits int, player, race string, open Opening) (view lobby.View, err error) {
	err = s.pages.transact(ctx, func(q *db.Queries) error {
		first, err := q.AttemptCreate(ctx, player, day, suits, race)
		if err != nil {
			return err
		}
		if first == 0 {
			return errAttempted
		}
		view, err = openLobby(ctx, q, open)
		return err
	})
	if !errors.Is(err, errAttempted) {
		return view, err
	}
	daily, err := s.Daily(ctx, day, suits, player)
	if err != nil {
		return view, err
	}
	found, err := s.lobbyByRace(ctx, daily.Mine.Race)
	return found.View, err
}

// dailyStreak counts days in a row on which the player won a daily deal. Today may still come.
func (s *Store) dailyStreak(ctx context.Context, player string) (streak Streak, err error) {
	days, err := s.pages.AttemptListWonDays(ctx, player)
	var last time.Time
	for _, day := range days {
		if !day.Equal(last.AddDate(0, 0, 1)) {
			streak.Current = 0
		}
		streak.extend()
		last = day
	}
	if last.Before(Today().AddDate(0, 0, -1)) {
		streak.Current = 0
	}
	return streak, err
}
