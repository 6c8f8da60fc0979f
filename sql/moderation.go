package sql

import (
	"context"
	"errors"
	"slices"

	"spiderrace/lobby"
	"spiderrace/lobby/rating"
	"spiderrace/sql/internal/db"
)

// SetBanned bars a player from signing in and takes them off every board, or undoes that.
func (s *Store) SetBanned(ctx context.Context, player string, banned bool) error {
	return s.changePlayer(ctx, player, func(q *db.Queries) error {
		if err := q.PlayerSetBanned(ctx, banned, player); err != nil {
			return err
		}
		return rerank(ctx, q, player)
	})
}

// Strike takes one result off every board, and takes back what it did to the
// player's rating. The race's record stays as it was played.
func (s *Store) Strike(ctx context.Context, race, player string) error {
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
		return rerank(ctx, q, player)
	})
}

func unrank(ctx context.Context, q *db.Queries, player string) error {
	if err := q.Lock(ctx, lockBoards); err != nil {
		return err
	}
	return q.EntryDeleteOfPlayer(ctx, player)
}

// rerank builds a player's entries again from their results.
func rerank(ctx context.Context, q *db.Queries, player string) error {
	if err := unrank(ctx, q, player); err != nil {
		return err
	}
	if unranked, err := q.PlayerListUnranked(ctx, []string{player}); len(unranked) > 0 || err != nil {
		return err
	}
	results, err := q.ResultListOfPlayer(ctx, player)
	if err != nil {
		return err
	}
	for _, result := range results {
		if result.Struck || !result.Unseen {
			continue
		}
		if err := repost(ctx, q, player, result.RaceID); err != nil {
			return err
		}
	}
	return nil
}

func repost(ctx context.Context, q *db.Queries, player, race string) error {
	record, err := readRace(ctx, q, race)
	if err != nil {
		return err
	}
	result := record.Results[slices.IndexFunc(record.Results, func(r lobby.Result) bool { return r.Player.ID == player })]
	posted := entriesFor(record, result)
	if result.Rating != nil {
		stored, err := q.RatingList(ctx, []string{player}, []int{record.Settings.Suits})
		if err != nil {
			return err
		}
		for _, row := range stored {
			posted.addRating(player, row.Suits, decodeRating(row).Points())
		}
	}
	return q.EntryPost(ctx, db.EntryPostParams(posted))
}
