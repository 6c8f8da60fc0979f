package sql

import (
	"context"

	"spiderrace/game"
	"spiderrace/lobby"
)

// TakeDeal removes a verified deal from the pool.
func (s *Store) TakeDeal(ctx context.Context, suits int) (lobby.Deal, bool, error) {
	row, err := s.rooms.DealTake(ctx, suits)
	if err != nil {
		return lobby.Deal{}, false, orMissing(err, nil)
	}
	deal, err := decodeDeal(row.Seed, row.Line)
	return deal, err == nil, err
}

// AddDeal puts a verified deal in the pool, unless depth of them are there.
func (s *Store) AddDeal(ctx context.Context, suits int, deal lobby.Deal, depth int) error {
	return s.pages.DealAdd(ctx, string(deal.Seed), suits, deal.Line.String(), depth)
}

// CountDeals returns the pool's depth for each suit count.
func (s *Store) CountDeals(ctx context.Context) (map[int]int, error) {
	rows, err := s.pages.DealCount(ctx)
	counts := map[int]int{}
	for _, row := range rows {
		counts[row.Suits] = row.Deals
	}
	return counts, err
}

// ClaimLongDeal returns a pooled deal whose line is not shortened, and that no node has lately set out to shorten.
func (s *Store) ClaimLongDeal(ctx context.Context) (int, lobby.Deal, bool, error) {
	row, err := s.pages.DealClaimLong(ctx)
	if err != nil {
		return 0, lobby.Deal{}, false, orMissing(err, nil)
	}
	deal, err := decodeDeal(row.Seed, row.Line)
	return row.Suits, deal, err == nil, err
}

// ShortenDeal stores a deal's shorter line, if the deal is still in the pool.
func (s *Store) ShortenDeal(ctx context.Context, deal lobby.Deal) error {
	return s.pages.DealShorten(ctx, deal.Line.String(), string(deal.Seed))
}

func decodeDeal(seed, text string) (lobby.Deal, error) {
	line, err := game.ParseLine(text)
	return lobby.Deal{Seed: game.Seed(seed), Line: line}, err
}
