package server

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"spiderrace/lobby"
	"spiderrace/sql"
)

// mayOpen refuses a new lobby to a player in too much of a hurry, and to everyone under overload.
func (s *server) mayOpen(c echo.Context, who caller) error {
	if err := s.hub.Admit(); err != nil {
		return err
	}
	if err := s.limits.lobbies.take(who.ID); err != nil {
		return err
	}
	return s.limits.openings.take(s.address(c.Request()))
}

func invite(c echo.Context, view lobby.View, err error) error {
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, map[string]any{"code": view.Code, "watch_id": view.WatchID, "settings": view.Settings})
}

func hosting(who caller, plan lobby.Plan) sql.Opening {
	return func(code, watchID string) *lobby.Lobby { return lobby.New(time.Now(), code, watchID, who.Player, plan) }
}

func playing(who caller, solo lobby.Solo, raceID string) sql.Opening {
	return func(code, watchID string) *lobby.Lobby {
		return solo.Open(time.Now(), code, watchID, raceID, who.Player)
	}
}

func (s *server) createLobby(c echo.Context, who caller) error {
	var change lobby.SettingsChange
	if err := readBody(c, &change); err != nil {
		return err
	}
	plan, err := lobby.Plan{Settings: lobby.DefaultSettings()}.With(change)
	if err != nil {
		return err
	}
	if err := s.mayOpen(c, who); err != nil {
		return err
	}
	ctx := ctxOf(c)
	if plan.Unverified() {
		var cancel context.CancelFunc
		ctx, cancel = s.unhurried()
		defer cancel()
		if plan, err = s.deals.Workers.Verify(ctx, who.ID, plan); err != nil {
			return err
		}
	}
	view, err := s.Store.OpenLobby(ctx, hosting(who, plan))
	return invite(c, view, err)
}

func (s *server) quickMatch(c echo.Context, who caller) error {
	suits, err := readSuits(c)
	if err != nil {
		return err
	}
	plan, err := lobby.Plan{Settings: lobby.DefaultSettings()}.With(lobby.SettingsChange{Suits: &suits, Visibility: new("public")})
	if err != nil {
		return err
	}
	if err := s.mayOpen(c, who); err != nil {
		return err
	}
	view, err := s.Store.QuickMatch(ctxOf(c), who.ID, suits, hosting(who, plan))
	return invite(c, view, err)
}

func (s *server) openSolo(c echo.Context, who caller, solo lobby.Solo, err error) error {
	if err != nil {
		return err
	}
	if err := s.mayOpen(c, who); err != nil {
		return err
	}
	view, err := s.Store.OpenLobby(ctxOf(c), playing(who, solo, lobby.NewID()))
	return invite(c, view, err)
}

func (s *server) listLobbies(c echo.Context) error {
	lobbies, err := s.Store.PublicLobbies(ctxOf(c))
	return respond(c, map[string]any{"lobbies": lobbies}, err)
}

// findLobby looks up the code in the path. An address that has guessed wrong
// too often learns nothing more, but its players still get their own seats back.
func (s *server) findLobby(ctx context.Context, c echo.Context, playerID string) (sql.Lobby, error) {
	code, err := lobby.ParseCode(param(c, "code"))
	if err != nil {
		return sql.Lobby{}, err
	}
	address := s.address(c.Request())
	found, err := s.Store.LobbyByCode(ctx, code)
	seated := slices.ContainsFunc(found.View.Players, func(seat lobby.SeatView) bool { return seat.ID == playerID })
	if seated || err != nil && !errors.Is(err, lobby.ErrNoLobby) {
		return found, err
	}
	if err := s.limits.wrongCodes.take(address); err != nil {
		return sql.Lobby{}, err
	}
	if err == nil {
		s.limits.wrongCodes.giveBack(address)
	}
	return found, err
}

func (s *server) getLobby(c echo.Context, who caller) error {
	found, err := s.findLobby(ctxOf(c), c, who.ID)
	return respond(c, found.View, err)
}

func (s *server) findWatched(ctx context.Context, c echo.Context) (sql.Lobby, error) {
	found, err := s.Store.LobbyByWatchID(ctx, idParam(c, "watch_id"))
	if err == nil {
		found.View, err = found.View.ForSpectators(), found.View.Settings.Watchable()
	}
	return found, err
}

func (s *server) getWatched(c echo.Context) error {
	found, err := s.findWatched(ctxOf(c), c)
	return respond(c, found.View, err)
}
