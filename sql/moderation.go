package sql

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"spiderrace/game"
	"spiderrace/lobby"
	"spiderrace/lobby/rating"
	"spiderrace/sql/internal/db"
)

// SetBanned bars a player from signing in and takes them off every board, or undoes that.
func (s *Store) SetBanned(ctx context.Context, player string, banned bool) error {
	career, err := s.readCareer(ctx, player)
	if err != nil {
		return err
	}
	return s.changePlayer(ctx, player, func(q *db.Queries) error {
		if err := q.PlayerSetBanned(ctx, banned, player); err != nil {
			return err
		}
		return career.rerank(ctx, q)
	})
}

// Strike takes one result off every board, and takes back what it did to the
// player's rating. The race's record stays as it was played.
func (s *Store) Strike(ctx context.Context, race, player string) error {
	career, err := s.readCareer(ctx, player)
	if err != nil {
		return err
	}
	return s.pages.transact(ctx, func(q *db.Queries) error {
		if err := q.Lock(ctx, lockBoards); err != nil {
			return err
		}
		result, err := q.ResultStrike(ctx, race, player)
		if err != nil {
			return orMissing(err, errors.New("that player has no result in that race, or it is struck already"))
		}
		if result.RatingAfter != nil {
			stored, err := q.RatingList(ctx, []string{player}, []int{result.Suits})
			if err != nil || len(stored) == 0 {
				return err
			}
			restored := decodeRating(stored[0]).Without(*result.RatingAfter - *result.RatingBefore)
			if err := saveRatings(ctx, q, result.Suits, []string{player}, []rating.Rating{restored}); err != nil {
				return err
			}
		}
		return career.rerank(ctx, q)
	})
}

func unrank(ctx context.Context, q *db.Queries, player string) error {
	if err := q.Lock(ctx, lockBoards); err != nil {
		return err
	}
	return q.EntryDeleteOfPlayer(ctx, player)
}

// career is what each of a player's results puts on the boards.
type career struct {
	player string
	byRace map[string][]entry
}

// readCareer does the long part of a rerank. It comes before the boards are locked, since no race can end meanwhile.
func (s *Store) readCareer(ctx context.Context, player string) (career, error) {
	c := career{player, map[string][]entry{}}
	_, err := c.entries(ctx, s.pages.Queries)
	return c, err
}

// entries returns the player's entry for each board, and reads only the races that are new to it.
func (c career) entries(ctx context.Context, q *db.Queries) (map[string]entry, error) {
	results, err := q.ResultListOfPlayer(ctx, c.player)
	if err != nil {
		return nil, err
	}
	byBoard := map[string]entry{}
	for _, result := range results {
		if result.Struck || !result.Unseen {
			continue
		}
		if _, read := c.byRace[result.RaceID]; !read {
			record, err := readRace(ctx, q, result.RaceID)
			if err != nil {
				return nil, err
			}
			own := slices.IndexFunc(record.Results, func(r lobby.Result) bool { return r.Player.ID == c.player })
			c.byRace[result.RaceID] = entriesFor(record, record.Results[own])
		}
		for _, e := range c.byRace[result.RaceID] {
			if earlier, ok := byBoard[e.board()]; ok {
				e = earlier.then(e)
			}
			if e.keepUntil.IsZero() || e.keepUntil.After(time.Now()) {
				byBoard[e.board()] = e
			}
		}
	}
	return byBoard, nil
}

// rerank builds the player's entries again from their results.
func (c career) rerank(ctx context.Context, q *db.Queries) error {
	if err := unrank(ctx, q, c.player); err != nil {
		return err
	}
	if unranked, err := q.PlayerListUnranked(ctx, []string{c.player}); len(unranked) > 0 || err != nil {
		return err
	}
	byBoard, err := c.entries(ctx, q)
	if err != nil {
		return err
	}
	ratings, err := q.RatingList(ctx, []string{c.player}, game.SuitCounts())
	if err != nil {
		return err
	}
	for _, row := range ratings { // a strike moves a rating from what the last record says
		if e, ok := byBoard[boardKey(ratingBoard, row.Suits, allTime)]; ok {
			e.major = -decodeRating(row).Points()
			byBoard[e.board()] = e
		}
	}
	return post(ctx, q, slices.Collect(maps.Values(byBoard)))
}
