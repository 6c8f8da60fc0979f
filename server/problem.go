package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"spiderrace/game"
	"spiderrace/lobby/live"
)

var statuses = map[string]int{
	"not_signed_in":      http.StatusUnauthorized,
	"bad_credentials":    http.StatusUnauthorized,
	"not_allowed":        http.StatusForbidden,
	"banned":             http.StatusForbidden,
	"not_found":          http.StatusNotFound,
	"method_not_allowed": http.StatusMethodNotAllowed,
	"username_taken":     http.StatusConflict,
	"too_large":          http.StatusRequestEntityTooLarge,
	"not_verified":       http.StatusUnprocessableEntity,
	"rate_limited":       http.StatusTooManyRequests,
	"unavailable":        http.StatusServiceUnavailable,
}

var errNoRoute = game.Refuse("not_found", "There is nothing at that address. The routes are listed at /api/v1/openapi.yaml.")

func (s *server) handleError(err error, c echo.Context) {
	r := c.Request()
	switch {
	case errors.Is(err, echo.ErrMethodNotAllowed):
		err = game.Refuse("method_not_allowed", "That address does not take this method.")
	case errors.Is(err, echo.ErrNotFound) && strings.HasPrefix(r.URL.Path, "/api/"):
		err = errNoRoute
	case errors.Is(err, echo.ErrNotFound):
		err = s.servePage(c, http.StatusNotFound, preview{Title: "Page not found"})
	}
	if err == nil || c.Response().Committed {
		return
	}
	refusal := live.RefusalFor(err)
	if fault := !errors.Is(err, refusal); fault && s.hub.Ready() { // an outage is reported once, not by every request
		// The route, not the path: a path may hold a lobby's code.
		s.Logger.Warn("a request failed", "method", r.Method, "route", c.Path(), "error", err)
	}
	s.metrics.Refused(refusal.Code)
	writeProblem(c.Response(), refusal)
}

// writeProblem answers in the form of RFC 9457.
func writeProblem(w http.ResponseWriter, refusal *game.Refusal) {
	status := cmp.Or(statuses[refusal.Code], http.StatusBadRequest)
	w.Header().Set("Content-Type", "application/problem+json")
	switch status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "2")
	}
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]any{ // a client that has gone needs no answer
		"title": http.StatusText(status), "status": status, "code": refusal.Code, "detail": refusal.Message,
	})
}
