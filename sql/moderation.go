package sql

import (
	"context"
	"errors"

	"spiderrace/lobby/rating"
	"spiderrace/sql/internal/db"
)

// SetBanned bars a player from signing in and takes them off every board, or undoes that.
func (s *Store) SetBanned(ctx context.Context, player string, banned bool) error {
	place := func(ctx context.Context, q *db.Queries) error { return unrank(ctx, q, player) }
	if !banned {
		place = s.readCareer(ctx, player).rerank
	}
	return s.changePlayer(ctx, player, func(q *db.Queries) error {
		if err := q.PlayerSetBanned(ctx, banned, player); err != nil {
			return err
		}
		return place(ctx, q)
	})
}

// Strike takes one result off every board, and takes back what it did to the
// player's rating. The race's record stays as it was played.
func (s *Store) Strike(ctx context.Context, race, player string) error {
	career := s.readCareer(ctx, player)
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
