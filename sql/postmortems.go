package sql

import (
	"context"
	"encoding/json"

	"spiderrace/game"
	"spiderrace/lobby/solving"
)

var errNoPostmortem = game.Refuse("not_found", "Nobody has asked for that post-mortem yet.")

// Postmortem returns a post-mortem as far as it has come.
func (s *Store) Postmortem(ctx context.Context, race, racer string) (p solving.Postmortem, err error) {
	data, err := s.pages.PostmortemGet(ctx, race, racer)
	if err != nil {
		return p, orMissing(err, errNoPostmortem)
	}
	err = json.Unmarshal(data, &p)
	return p, err
}

// ClaimPostmortem reports whether the caller is to make a post-mortem: no node has made it or is at it.
func (s *Store) ClaimPostmortem(ctx context.Context, race, racer string) (bool, error) {
	claimed, err := s.pages.PostmortemClaim(ctx, race, racer, mustMarshal(solving.NewPostmortem()))
	return claimed > 0, err
}

// ReportPostmortem stores a post-mortem's progress or its outcome.
func (s *Store) ReportPostmortem(ctx context.Context, race, racer string, p solving.Postmortem) error {
	return s.pages.PostmortemReport(ctx, mustMarshal(p), race, racer)
}

// AbandonPostmortem gives up the claim to one that is not done.
func (s *Store) AbandonPostmortem(ctx context.Context, race, racer string) error {
	return s.pages.PostmortemAbandon(ctx, race, racer)
}
