package sql

import (
	"context"
	"maps"
	"slices"
	"time"

	"spiderrace/game"
	"spiderrace/lobby"
	"spiderrace/sql/internal/db"
)

// career is what each of a player's results puts on the boards.
type career struct {
	player string
	byRace map[string][]entry
}

// readCareer does the long part of a rerank before the boards are locked, because no race can end while they are.
func (s *Store) readCareer(ctx context.Context, player string) career {
	c := career{player, map[string][]entry{}}
	results, _ := s.pages.ResultListOfPlayer(ctx, player) // whatever is missed here is read, or fails, under the lock
	for _, result := range slices.DeleteFunc(results, offBoards) {
		_, _ = c.posted(ctx, s.pages.Queries, result.RaceID)
	}
	return c
}

func offBoards(result db.ResultListOfPlayerRow) bool { return result.Struck || !result.Unseen }

// posted reads a race only the first time that it is asked for.
func (c career) posted(ctx context.Context, q *db.Queries, race string) ([]entry, error) {
	if _, read := c.byRace[race]; !read {
		record, err := readRace(ctx, q, race)
		if err != nil {
			return nil, err
		}
		own := slices.IndexFunc(record.Results, func(r lobby.Result) bool { return r.Player.ID == c.player })
		c.byRace[race] = entriesFor(record, record.Results[own])
	}
	return c.byRace[race], nil
}

// byBoard returns the player's one entry on each board whose period is not over.
func (c career) byBoard(ctx context.Context, q *db.Queries) (map[string]entry, error) {
	results, err := q.ResultListOfPlayer(ctx, c.player)
	if err != nil {
		return nil, err
	}
	byBoard := map[string]entry{}
	for _, result := range slices.DeleteFunc(results, offBoards) {
		entries, err := c.posted(ctx, q, result.RaceID)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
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
	byBoard, err := c.byBoard(ctx, q)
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
