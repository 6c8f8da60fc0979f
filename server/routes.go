package server

import (
	_ "embed"
	"net/http"

	"github.com/labstack/echo/v4"

	"spiderrace/lobby/live"
)

//go:embed openapi.yaml
var openAPI []byte

func (s *server) routes() http.Handler {
	e := echo.New()
	e.HTTPErrorHandler = s.handleError
	e.Use(s.guard)

	read := []string{http.MethodGet, http.MethodHead}
	e.Match(read, "/healthz", s.healthz)
	e.Match(read, "/readyz", s.readyz)
	e.GET("/metrics", s.localMetrics)
	s.pageRoutes(e, read)

	route := func(method, path string, handler echo.HandlerFunc) { e.Add(method, "/api/v1"+path, handler, s.api) }
	route("GET", "/openapi.yaml", func(c echo.Context) error { return c.Blob(http.StatusOK, "application/yaml", openAPI) })
	route("GET", "/server", s.getServer)

	route("POST", "/players", s.createPlayer)
	route("GET", "/players/:id", s.getProfile)
	route("GET", "/players/:id/games", s.getHistory)
	route("GET", "/me", s.signedIn(s.getMe))
	route("PATCH", "/me", s.signedIn(s.changeMe))
	route("DELETE", "/me", s.signedIn(s.deleteMe))
	route("GET", "/me/export", s.signedIn(s.exportMe))
	route("PUT", "/me/account", s.signedIn(s.setAccount))
	route("POST", "/me/links", s.signedIn(s.createLink))
	route("POST", "/sessions", s.signIn)
	route("DELETE", "/sessions", s.signedIn(s.signOutEverywhere))
	route("DELETE", "/sessions/current", s.signedIn(s.signOut))

	route("POST", "/lobbies", s.signedIn(s.createLobby))
	route("GET", "/lobbies", s.listLobbies)
	route("GET", "/lobbies/:code", s.anyone(s.getLobby))
	route("GET", "/lobbies/:code/ws", s.signedIn(s.playSocket))
	route("POST", "/quick-match", s.signedIn(s.quickMatch))
	route("GET", "/watch/:watch_id", s.getWatched)
	route("GET", "/watch/:watch_id/ws", s.anyone(s.watchSocket))

	route("GET", "/races/:id", s.anyone(s.getRace))
	route("POST", "/races/:id/practice", s.signedIn(s.practise))
	route("POST", "/races/:id/challenges", s.signedIn(s.challenge))
	route("POST", "/races/:id/postmortems/:player", s.signedIn(s.askPostmortem))
	route("GET", "/races/:id/postmortems/:player", s.getPostmortem)

	route("GET", "/daily", s.anyone(s.getArchive))
	route("GET", "/daily/:day", s.anyone(s.getDay))
	route("POST", "/daily/:day/games", s.signedIn(s.playDaily))
	route("GET", "/leaderboards/:board", s.anyone(s.getLeaderboard))
	return e
}

func (s *server) healthz(c echo.Context) error {
	c.Response().Header().Set(nodeHeader, s.cluster.instance)
	return c.String(http.StatusOK, "ok\n")
}

func (s *server) readyz(c echo.Context) error {
	if !s.hub.Ready() {
		return live.ErrUnavailable
	}
	return c.String(http.StatusOK, "ready\n")
}

func (s *server) getServer(c echo.Context) error {
	return c.JSON(http.StatusOK, map[string]string{"version": s.Version, "url": s.baseURL(c.Request())})
}
