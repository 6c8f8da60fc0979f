package server

import (
	"context"
	"time"

	"github.com/labstack/echo/v4"

	"spiderrace/game"
	"spiderrace/lobby"
	"spiderrace/lobby/solving"
)

const (
	postmortemTimeout = 5 * time.Minute
	// postmortemHeadStart is long enough to learn that the solver has refused the job.
	postmortemHeadStart = 200 * time.Millisecond
)

func (s *server) getRace(c echo.Context, who caller) error {
	if err := s.limits.records.take(s.address(c.Request())); err != nil {
		return err
	}
	record, err := s.Store.Race(ctxOf(c), idParam(c, "id"), who.ID)
	return respond(c, record, err)
}

func (s *server) practise(c echo.Context, who caller) error {
	var body struct {
		Player string `json:"player"`
		Step   int    `json:"step"`
	}
	if err := readBody(c, &body); err != nil {
		return err
	}
	record, daily, err := s.Store.EndedRace(ctxOf(c), idParam(c, "id"), who.ID)
	if err != nil {
		return err
	}
	solo, err := record.Practice(body.Player, body.Step, daily)
	return s.openSolo(c, who, solo, err)
}

func (s *server) challenge(c echo.Context, who caller) error {
	var body struct {
		Player string `json:"player"`
	}
	if err := readBody(c, &body); err != nil {
		return err
	}
	record, daily, err := s.Store.EndedRace(ctxOf(c), idParam(c, "id"), who.ID)
	if err != nil {
		return err
	}
	solo, err := record.Challenge(body.Player, daily)
	return s.openSolo(c, who, solo, err)
}

func (s *server) getPostmortem(c echo.Context) error {
	report, err := s.Store.Postmortem(ctxOf(c), idParam(c, "id"), idParam(c, "player"))
	return respond(c, report, err)
}

func (s *server) askPostmortem(c echo.Context, who caller) error {
	record, daily, err := s.Store.EndedRace(ctxOf(c), idParam(c, "id"), who.ID)
	if err != nil {
		return err
	}
	racer := idParam(c, "player")
	steps, err := record.Examine(racer, daily)
	if err != nil {
		return err
	}
	mine, err := s.Store.ClaimPostmortem(ctxOf(c), record.ID, racer)
	if mine {
		done := make(chan error, 1)
		s.background.Go(func() { done <- s.examine(who.ID, record, racer, steps) })
		select {
		case err = <-done:
		case <-time.After(postmortemHeadStart):
		}
	}
	if err != nil {
		return err
	}
	return s.getPostmortem(c)
}

// examine makes a post-mortem. Its progress goes through the database, so any node can show it.
func (s *server) examine(asker string, record *lobby.Record, racer string, steps game.Line) error {
	ctx, cancel := context.WithTimeout(s.life, postmortemTimeout)
	defer cancel()
	var stored error
	err := s.deals.Workers.Examine(ctx, asker, record, steps, func(report solving.Postmortem) {
		ctx, cancel := context.WithTimeout(ctx, requestTimeout)
		defer cancel()
		stored = s.Store.ReportPostmortem(ctx, record.ID, racer, report)
	})
	if err != nil || stored != nil {
		_ = s.Store.AbandonPostmortem(ctx, record.ID, racer) // failing that, the claim goes stale
	}
	return err
}
