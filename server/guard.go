package server

import (
	"context"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"spiderrace/game"
	"spiderrace/lobby/live"
)

const (
	contentPolicy = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
	// requestTimeout keeps requests from piling up behind a stalled database.
	requestTimeout = 5 * time.Second
)

var errOrigin = game.Refuse("not_allowed", "That request came from another site.")

// guard sets the headers that every answer carries, and contains a panic.
func (s *server) guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer func() {
			if fault := recover(); fault == http.ErrAbortHandler { //nolint:errorlint // net/http compares it in this way
				panic(fault)
			} else if fault != nil {
				err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
			}
		}()
		header := c.Response().Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin") // addresses hold lobby codes
		return next(c)
	}
}

// api is what every API request must pass: its origin, its address's limit, and a time limit.
func (s *server) api(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set("Cache-Control", "no-store")
		r := c.Request()
		if err := s.checkOrigin(r); err != nil {
			return err
		}
		if _, err := s.cluster.forwardedFor(r); err != nil {
			return err
		}
		if err := s.limits.requests.take(s.address(r)); err != nil {
			return err
		}
		if s.life.Err() != nil {
			return live.ErrUnavailable
		}
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		c.SetRequest(r.WithContext(ctx))
		return next(c)
	}
}

// checkOrigin refuses writes and sockets that another site's page has started.
func (s *server) checkOrigin(r *http.Request) error {
	judged := http.Request{Method: r.Method, Header: r.Header, Host: r.Host, URL: r.URL}
	if isUpgrade(r) {
		judged.Method = http.MethodPost // a socket opens with GET, but it writes
	}
	if s.origins.Check(&judged) != nil {
		return errOrigin
	}
	return nil
}

func isUpgrade(r *http.Request) bool { return strings.EqualFold(r.Header.Get("Upgrade"), "websocket") }

// unhurried gives a handler that is known to be slow a longer time limit.
func (s *server) unhurried() (context.Context, context.CancelFunc) {
	return context.WithTimeout(s.life, time.Minute)
}
