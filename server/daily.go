package server

import (
	"context"
	"errors"
	"time"

	"github.com/labstack/echo/v4"

	"spiderrace/game"
	"spiderrace/lobby"
	"spiderrace/sql"
)

// dealToday makes sure that today has its deals. Of nodes that do so at once, the first one's stand.
func (s *server) dealToday(ctx context.Context) error {
	today := sql.Today()
	for _, suits := range game.SuitCounts() {
		_, err := s.Store.Daily(ctx, today, suits, "")
		if errors.Is(err, sql.ErrNoDaily) {
			err = s.deal(today, suits)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *server) deal(day time.Time, suits int) error {
	s.dailyLock.Lock()
	defer s.dailyLock.Unlock()
	ctx, cancel := s.unhurried()
	defer cancel()
	if _, err := s.Store.Daily(ctx, day, suits, ""); !errors.Is(err, sql.ErrNoDaily) {
		return err
	}
	deal, err := s.deals.Take(ctx, "daily", suits, func() {})
	if err != nil {
		return err
	}
	return s.Store.AddDaily(ctx, day, suits, deal)
}

// dayParam returns the day in the path, with its deals made if it is today.
func (s *server) dayParam(c echo.Context) (time.Time, error) {
	day, err := sql.ParseDay(param(c, "day"))
	if err == nil && day.Equal(sql.Today()) {
		err = s.dealToday(ctxOf(c))
	}
	return day, err
}

func (s *server) getDay(c echo.Context, who caller) error {
	day, err := s.dayParam(c)
	if err != nil {
		return err
	}
	found, err := s.Store.Day(ctxOf(c), day, who.ID)
	return respond(c, found, err)
}

func (s *server) getArchive(c echo.Context, who caller) error {
	page, err := readPage(c)
	if err != nil {
		return err
	}
	if err := s.dealToday(ctxOf(c)); err != nil {
		return err
	}
	archive, err := s.Store.Archive(ctxOf(c), page, who.ID)
	return respond(c, archive, err)
}

func (s *server) playDaily(c echo.Context, who caller) error {
	suits, err := readSuits(c)
	if err != nil {
		return err
	}
	day, err := s.dayParam(c)
	if err != nil {
		return err
	}
	daily, err := s.Store.Daily(ctxOf(c), day, suits, who.ID)
	if err != nil {
		return err
	}
	running := daily.Mine != nil && !daily.Unseal.Played
	if !running && (daily.Unseal.Played || !day.Equal(sql.Today())) {
		return s.openSolo(c, who, lobby.DailyPractice(day, suits, daily.Deal, daily.Unseal), nil)
	}
	if !running {
		if err := s.mayOpen(c, who); err != nil {
			return err
		}
	}
	race := lobby.NewID()
	view, err := s.Store.Attempt(ctxOf(c), day, suits, who.ID, race, playing(who, lobby.DailyAttempt(day, suits, daily.Deal), race))
	return invite(c, view, err)
}
