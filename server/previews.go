package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"spiderrace/game"
	"spiderrace/lobby"
)

// preview is how a link looks in a chat app, and a page's title before its script has run.
type preview struct{ Title, Description, Image string }

func (p preview) complete(baseURL string) preview {
	title := "Spider Race"
	if p.Title != "" {
		title = p.Title + " · " + title
	}
	return preview{
		Title:       title,
		Description: cmp.Or(p.Description, "Race your friends on one Spider solitaire deal that is proved winnable, or play alone."),
		Image:       baseURL + "/preview.png",
	}
}

func (s *server) pageRoutes(e *echo.Echo, methods []string) {
	for name, file := range s.pages.files {
		e.Match(methods, name, file.serve)
	}
	for path, title := range map[string]string{
		"/": "", "/how-to-play": "How to play", "/leaderboards": "Leaderboards", "/lobbies": "Open lobbies",
		"/daily": "The daily deal", "/daily/:day": "The daily deal", "/players/:id": "Profile",
		"/account": "Your account", "/signin": "Sign in",
	} {
		e.Match(methods, path, func(c echo.Context) error { return s.servePage(c, http.StatusOK, preview{Title: title}) })
	}
	for path, look := range map[string]func(context.Context, echo.Context) (preview, error){
		"/l/:code":                     s.previewInvite,
		"/watch/:watch_id":             s.previewWatch,
		"/watch/:watch_id/overlay":     s.previewWatch,
		"/races/:id":                   s.previewRace,
		"/races/:id/challenge/:player": s.previewRace,
	} {
		e.Match(methods, path, s.previewed(look))
	}
}

// previewed serves the page whatever the look-up finds: the client explains a dead link.
func (s *server) previewed(look func(context.Context, echo.Context) (preview, error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		if s.limits.requests.take(s.address(c.Request())) != nil {
			return s.servePage(c, http.StatusOK, preview{})
		}
		ctx, cancel := context.WithTimeout(ctxOf(c), time.Second)
		defer cancel()
		found, err := look(ctx, c)
		if refusal, ok := errors.AsType[*game.Refusal](err); ok && refusal.Code == "not_found" {
			return s.servePage(c, http.StatusNotFound, preview{Title: "This link has expired"})
		} else if err != nil {
			found = preview{}
		}
		return s.servePage(c, http.StatusOK, found)
	}
}

func hostOf(view lobby.View) string {
	for _, seat := range view.Players {
		if seat.ID == view.Host {
			return seat.Name
		}
	}
	return ""
}

func (s *server) previewInvite(ctx context.Context, c echo.Context) (preview, error) {
	found, err := s.findLobby(ctx, c, "")
	return preview{
		Title:       hostOf(found.View) + " invites you to a race",
		Description: fmt.Sprintf("%d-suit Spider, the same deal for everyone. Type a name and you are in.", found.View.Settings.Suits),
	}, err
}

func (s *server) previewWatch(ctx context.Context, c echo.Context) (preview, error) {
	found, err := s.findWatched(ctx, c)
	return preview{
		Title:       "Watch " + hostOf(found.View) + "'s race",
		Description: fmt.Sprintf("%d-suit Spider, with every board live.", found.View.Settings.Suits),
	}, err
}

func (s *server) previewRace(ctx context.Context, c echo.Context) (preview, error) {
	if err := s.limits.records.take(s.address(c.Request())); err != nil {
		return preview{}, err
	}
	record, err := s.Store.Race(ctx, idParam(c, "id"), "")
	if err != nil {
		return preview{}, err
	}
	suits := record.Settings.Suits
	if record.EndedAt.IsZero() {
		return preview{Title: fmt.Sprintf("A %d-suit race is under way", suits)}, nil
	}
	for _, result := range record.Results {
		if result.Player.ID == idParam(c, "player") {
			return preview{
				Title:       result.Player.Name + " challenges you",
				Description: fmt.Sprintf("Race their game on the same %d-suit deal: %s.", suits, outcome(result.Standing)),
			}, nil
		}
	}
	first := record.Results[0]
	return preview{
		Title:       fmt.Sprintf("%s's %d-suit game: %s", first.Player.Name, suits, outcome(first.Standing)),
		Description: "See the results, replay every move and check that the deal was fair.",
	}, nil
}

func outcome(s lobby.Standing) string {
	if s.Status != lobby.Won {
		return fmt.Sprintf("%d of %d runs", s.Runs, game.RunsToWin)
	}
	return fmt.Sprintf("won in %d:%02d with %d points", s.Millis/60_000, s.Millis/1000%60, s.Score)
}
