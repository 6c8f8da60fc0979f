package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"spiderrace/game"
	"spiderrace/lobby/live"
	"spiderrace/sql"
)

const (
	maxBody         = 8 << 10
	defaultPageSize = 25
	maxPageSize     = 100
)

var errSuits = game.Refuse("bad_message", "suits must be 1, 2 or 4.")

func ctxOf(c echo.Context) context.Context { return c.Request().Context() }

// respond sends a value, unless getting it failed.
func respond[T any](c echo.Context, value T, err error) error {
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, value)
}

func readBody(c echo.Context, into any) error {
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, c.Request().Body, maxBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return game.Refuse("too_large", "A request's body has at most %d bytes.", maxBody)
	} else if err != nil {
		return game.Refuse("bad_message", "The request's body was cut off.")
	}
	return live.Decode(body, into)
}

func readSuits(c echo.Context) (int, error) {
	var body struct {
		Suits int `json:"suits"`
	}
	if err := readBody(c, &body); err != nil {
		return 0, err
	}
	if !game.ValidSuits(body.Suits) {
		return 0, errSuits
	}
	return body.Suits, nil
}

// param returns a part of the path. echo decodes it only when its encoding is the usual one.
func param(c echo.Context, name string) string {
	value := c.Param(name)
	if decoded, err := url.PathUnescape(value); err == nil && c.Request().URL.RawPath != "" {
		return decoded
	}
	return value
}

var idForm = regexp.MustCompile(`^[a-z0-9-]{1,40}$`)

// idParam returns an id from the path, or "" for text that no id looks like and that Postgres might refuse.
func idParam(c echo.Context, name string) string {
	if id := word(param(c, name)); idForm.MatchString(id) {
		return id
	}
	return ""
}

func word(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

// queryNumber returns fallback for a parameter that is left out, and -1 for one that is no number.
func queryNumber(c echo.Context, name string, fallback int) int {
	text := word(c.QueryParam(name))
	if text == "" {
		return fallback
	}
	n, err := strconv.Atoi(text)
	if err != nil {
		return -1
	}
	return n
}

func readPage(c echo.Context) (sql.Page, error) {
	page := sql.Page{Limit: queryNumber(c, "limit", defaultPageSize), Cursor: strings.TrimSpace(c.QueryParam("cursor"))}
	if page.Limit < 1 || page.Limit > maxPageSize {
		return page, game.Refuse("bad_message", "limit must be 1 to %d.", maxPageSize)
	}
	return page, nil
}
