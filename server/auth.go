package server

import (
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"spiderrace/sql"
)

const (
	cookieName    = "spiderrace"
	cookieSeconds = 400 * 24 * 60 * 60 // the most that browsers keep
)

// caller is who made a request. A stranger has no id.
type caller struct {
	sql.Account
	token string
}

type handler func(echo.Context, caller) error

func tokenOf(r *http.Request) string {
	if scheme, token, ok := strings.Cut(r.Header.Get("Authorization"), " "); ok && strings.EqualFold(scheme, "bearer") {
		return strings.TrimSpace(token)
	}
	if cookie, err := r.Cookie(cookieName); err == nil {
		return cookie.Value
	}
	return ""
}

func (s *server) identify(r *http.Request) (caller, error) {
	token := tokenOf(r)
	if token == "" {
		return caller{}, sql.ErrNotSignedIn
	}
	account, err := s.Store.Authenticate(r.Context(), token)
	if err != nil {
		return caller{}, err
	}
	return caller{account, token}, nil
}

// signedIn guards a route that needs a player.
func (s *server) signedIn(next handler) echo.HandlerFunc {
	return func(c echo.Context) error {
		who, err := s.identify(c.Request())
		if err != nil {
			return err
		}
		return next(c, who)
	}
}

// anyone is for a route that strangers may use, and whose answer depends on who asks.
func (s *server) anyone(next handler) echo.HandlerFunc {
	return func(c echo.Context) error {
		who, err := s.identify(c.Request())
		if err != nil && !shutOut(err) {
			return err
		}
		return next(c, who)
	}
}

func shutOut(err error) bool {
	return errors.Is(err, sql.ErrNotSignedIn) || errors.Is(err, sql.ErrBanned)
}

// setCookie signs a browser in, or out if the token is empty.
func (s *server) setCookie(c echo.Context, token string) {
	cookie := http.Cookie{
		Name: cookieName, Value: token, Path: "/", MaxAge: cookieSeconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: s.secure(c.Request()),
	}
	if token == "" {
		cookie.MaxAge = -1
	}
	c.SetCookie(&cookie)
}
