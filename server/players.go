package server

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/labstack/echo/v4"

	"spiderrace/lobby"
	"spiderrace/sql"
)

type me struct {
	Player        lobby.Player   `json:"player"`
	Username      string         `json:"username,omitempty"`
	UnlockedSuits []int          `json:"unlocked_suits"`
	KnowsSpider   bool           `json:"knows_spider"`
	Ladder        []lobby.Rung   `json:"ladder"`
	Games         []sql.OpenGame `json:"games"`
}

func (s *server) createPlayer(c echo.Context) error {
	var body struct {
		Name string `json:"name"`
	}
	if err := readBody(c, &body); err != nil {
		return err
	}
	name, err := lobby.CleanName(body.Name)
	if err != nil {
		return err
	}
	if err := s.limits.signUps.take(s.address(c.Request())); err != nil {
		return err
	}
	player, token, err := s.Store.CreatePlayer(ctxOf(c), name)
	if err != nil {
		return err
	}
	return s.startSession(c, player, token)
}

func (s *server) describe(ctx context.Context, who caller) (me, error) {
	wins, err := s.Store.Wins(ctx, who.ID)
	if err != nil {
		return me{}, err
	}
	m := me{Player: who.Player, Username: who.Username, KnowsSpider: who.KnowsSpider}
	m.Ladder, m.UnlockedSuits = lobby.Ladder(wins, who.KnowsSpider)
	m.Games, err = s.Store.OpenGames(ctx, who.ID)
	return m, err
}

func (s *server) getMe(c echo.Context, who caller) error {
	if cookie, err := c.Cookie(cookieName); err == nil && cookie.Value == who.token {
		s.setCookie(c, who.token) // a regular's cookie never runs out
	}
	m, err := s.describe(ctxOf(c), who)
	return respond(c, m, err)
}

func (s *server) changeMe(c echo.Context, who caller) (err error) {
	var body struct {
		Name        *string `json:"name"`
		KnowsSpider *bool   `json:"knows_spider"`
	}
	if err := readBody(c, &body); err != nil {
		return err
	}
	if err := s.limits.changes.take(who.ID); err != nil {
		return err
	}
	if body.Name != nil {
		if who.Name, err = lobby.CleanName(*body.Name); err != nil {
			return err
		}
		if err := s.Store.Rename(ctxOf(c), who.ID, who.Name); err != nil {
			return err
		}
	}
	if body.KnowsSpider != nil {
		who.KnowsSpider = *body.KnowsSpider
		if err := s.Store.SetKnowsSpider(ctxOf(c), who.ID, who.KnowsSpider); err != nil {
			return err
		}
	}
	return s.getMe(c, who)
}

// exportMe streams the races one by one, since a regular has thousands.
func (s *server) exportMe(c echo.Context, who caller) error {
	if err := s.limits.exports.take(who.ID); err != nil {
		return err
	}
	ctx, cancel := s.unhurried()
	defer cancel()
	m, err := s.describe(ctx, who)
	if err != nil {
		return err
	}
	profile, err := s.Store.Profile(ctx, who.ID)
	if err != nil {
		return err
	}
	races, err := s.Store.RaceIDs(ctx, who.ID)
	if err != nil {
		return err
	}
	w := c.Response()
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Disposition", `attachment; filename="spider-race-export.json"`)
	write := func(before string, value any, err error) {
		if _, _ = w.Write([]byte(before)); err != nil || json.NewEncoder(w).Encode(value) != nil {
			panic(http.ErrAbortHandler) // so that a part is not taken for the whole
		}
	}
	write(`{"me":`, m, nil)
	write(`,"profile":`, profile, nil)
	_, _ = w.Write([]byte(`,"races":[`))
	separator := ""
	for _, id := range races {
		record, err := s.Store.Race(ctx, id, who.ID)
		write(separator, record, err)
		separator = ","
	}
	_, err = w.Write([]byte("]}\n"))
	return err
}

func (s *server) getProfile(c echo.Context) error {
	profile, err := s.Store.Profile(ctxOf(c), idParam(c, "id"))
	return respond(c, profile, err)
}

func (s *server) getHistory(c echo.Context) error {
	page, err := readPage(c)
	if err != nil {
		return err
	}
	history, err := s.Store.History(ctxOf(c), idParam(c, "id"), page)
	return respond(c, history, err)
}
