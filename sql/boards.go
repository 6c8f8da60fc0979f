package sql

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"spiderrace/game"
	"spiderrace/lobby"
	"spiderrace/sql/internal/db"
)

const (
	scoreBoard  = "score"
	timeBoard   = "time"
	winsBoard   = "wins"
	ratingBoard = "rating"
	dailyBoard  = "daily"

	thisDay  = "day"
	thisWeek = "week"
	allTime  = "all"
)

var periods = []string{thisDay, thisWeek, allTime}

// Board names a leaderboard. An empty Period is all time, or today on the daily board.
type Board struct {
	Name   string
	Suits  int
	Period string
}

// Leaderboard is one page of a board, and the viewer's own entry.
type Leaderboard struct {
	Entries []Entry `json:"entries"`
	Me      *Entry  `json:"me"`
	Next    *string `json:"next"`
}

// Entry is one player's line on a board. Ties share a place.
type Entry struct {
	Place       int          `json:"place"`
	Player      lobby.Player `json:"player"`
	Value       int64        `json:"value"`
	Race        string       `json:"race"`
	Millis      *int64       `json:"time_ms,omitempty"`
	Provisional *bool        `json:"provisional,omitempty"`
}

func (s *Store) key(ctx context.Context, b Board) (string, error) {
	period := cmp.Or(b.Period, allTime)
	switch b.Name {
	case scoreBoard, timeBoard, winsBoard:
		if !slices.Contains(periods, period) {
			return "", game.Refuse("bad_message", "period must be day, week or all.")
		}
		period, _ = periodKey(period, time.Now())
	case ratingBoard:
		if period != allTime {
			return "", game.Refuse("bad_message", "The rating board has only the period all.")
		}
	case dailyBoard:
		day, err := ParseDay(cmp.Or(b.Period, "today"))
		if err == nil && !day.Equal(Today()) {
			_, err = s.Daily(ctx, day, b.Suits, "")
		}
		if err != nil {
			return "", err
		}
		period = day.Format(time.DateOnly)
	default:
		return "", game.Refuse("not_found", "The boards are score, time, wins, rating and daily.")
	}
	return boardKey(b.Name, b.Suits, period), nil
}

// Leaderboard returns a page of a board. viewer may be empty.
func (s *Store) Leaderboard(ctx context.Context, b Board, page Page, viewer string) (Leaderboard, error) {
	key, err := s.key(ctx, b)
	if err != nil {
		return Leaderboard{}, err
	}
	after, err := page.after(cursor{Major: math.MinInt32})
	if err != nil {
		return Leaderboard{}, err
	}
	rows, err := s.pages.EntryPage(ctx, db.EntryPageParams{
		Board: key, Major: int(after.Major), Minor: after.Minor, PlayerID: after.ID, Most: page.Limit + 1,
	})
	if err != nil {
		return Leaderboard{}, err
	}
	var board Leaderboard
	rows, board.Next = cut(rows, page.Limit, func(row db.EntryPageRow) cursor { return cursor{int32(row.Major), row.Minor, row.PlayerID} })
	if board.Entries, err = s.place(ctx, b.Name, key, rows); err != nil {
		return Leaderboard{}, err
	}
	if viewer != "" {
		if board.Me, err = s.ownEntry(ctx, b.Name, key, viewer); err != nil {
			return Leaderboard{}, err
		}
	}
	if b.Name == ratingBoard {
		err = s.markProvisional(ctx, b.Suits, &board)
	}
	return board, err
}

// place gives consecutive rows their places. The first row's tie may reach back
// into earlier pages, so the first two places are looked up, and the rest counted on.
func (s *Store) place(ctx context.Context, name, key string, rows []db.EntryPageRow) (_ []Entry, err error) {
	placed := make([]Entry, len(rows))
	var place, tieStart, ties int
	for i, row := range rows {
		if i == 0 || row.Major != rows[i-1].Major || row.Minor != rows[i-1].Minor {
			if ties++; ties > 2 {
				place += i - tieStart
			} else if place, err = s.pages.EntryPlace(ctx, key, row.Major, row.Minor); err != nil {
				return nil, err
			}
			tieStart = i
		}
		placed[i] = Entry{Place: place, Player: lobby.Player{ID: row.PlayerID, Name: row.Name}, Value: entryValue(name, row.Major, row.Minor), Race: row.RaceID}
		if name == dailyBoard {
			placed[i].Millis = &row.Minor
		}
	}
	return placed, nil
}

func entryValue(name string, major int, minor int64) int64 {
	if name == timeBoard {
		return minor
	}
	return int64(-major)
}

func (s *Store) ownEntry(ctx context.Context, name, key, viewer string) (*Entry, error) {
	row, err := s.pages.EntryGet(ctx, viewer, key)
	if err != nil {
		return nil, orMissing(err, nil)
	}
	placed, err := s.place(ctx, name, key, []db.EntryPageRow{db.EntryPageRow(row)})
	if err != nil {
		return nil, err
	}
	return &placed[0], nil
}

func (s *Store) markProvisional(ctx context.Context, suits int, board *Leaderboard) error {
	var shown []*Entry
	var players []string
	for i := range board.Entries {
		shown = append(shown, &board.Entries[i])
	}
	if board.Me != nil {
		shown = append(shown, board.Me)
	}
	for _, entry := range shown {
		players = append(players, entry.Player.ID)
	}
	rows, err := s.pages.RatingList(ctx, players, []int{suits})
	for _, row := range rows {
		for _, entry := range shown {
			if entry.Player.ID == row.PlayerID {
				entry.Provisional = new(decodeRating(row).Provisional())
			}
		}
	}
	return err
}
