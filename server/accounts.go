package server

import (
	"errors"
	"net/http"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"spiderrace/game"
	"spiderrace/lobby"
	"spiderrace/sql"
)

const minPassword, maxPassword = 8, 256

var usernameForm = regexp.MustCompile(`^[a-z0-9._-]{3,32}$`)

func (s *server) startSession(c echo.Context, player lobby.Player, token string) error {
	s.setCookie(c, token)
	return c.JSON(http.StatusCreated, map[string]any{"player": player, "token": token})
}

func (s *server) setAccount(c echo.Context, who caller) error {
	var body struct {
		Username string `json:"username"`
		Password string `json:"password"`
		Current  string `json:"current_password"`
	}
	if err := readBody(c, &body); err != nil {
		return err
	}
	ctx, username := ctxOf(c), word(body.Username)
	if !usernameForm.MatchString(username) {
		return game.Refuse("bad_message", "A username is 3 to 32 letters, digits, dots, hyphens or underscores.")
	}
	if length := utf8.RuneCountInString(body.Password); length < minPassword || length > maxPassword {
		return game.Refuse("bad_message", "A password has %d to %d characters.", minPassword, maxPassword)
	}
	if err := s.limits.changes.take(who.ID); err != nil {
		return err
	}
	if who.PasswordHash != "" {
		if err := s.guess(c, who.Username, body.Current, who.PasswordHash); errors.Is(err, sql.ErrNoAccount) {
			return game.Refuse("bad_credentials", "Your current password is wrong.")
		} else if err != nil {
			return err
		}
	}
	hash, err := hashPassword(ctx, body.Password)
	if err != nil {
		return err
	}
	if err := s.Store.SetPassword(ctx, who.Account, username, hash, who.token); err != nil {
		return err
	}
	who.Username = username
	return s.getMe(c, who)
}

// guess checks a password under the limit on wrong ones.
func (s *server) guess(c echo.Context, username, password, hash string) error {
	guesser := username + " " + s.address(c.Request())
	if err := s.limits.wrongPasswords.take(guesser); err != nil {
		return err
	}
	if err := s.limits.sprayedPasswords.take(username); err != nil {
		return err
	}
	err := checkPassword(ctxOf(c), password, hash)
	if !errors.Is(err, sql.ErrNoAccount) {
		s.limits.wrongPasswords.giveBack(guesser)
		s.limits.sprayedPasswords.giveBack(username)
	}
	return err
}

func (s *server) signIn(c echo.Context) (err error) {
	var body struct {
		Username string `json:"username"`
		Password string `json:"password"`
		Link     string `json:"link"`
	}
	if err := readBody(c, &body); err != nil {
		return err
	}
	if err := s.limits.signIns.take(s.address(c.Request())); err != nil {
		return err
	}
	var account sql.Account
	if body.Link != "" {
		account, err = s.Store.UseLink(ctxOf(c), strings.ToUpper(strings.TrimSpace(body.Link)))
	} else {
		account, err = s.accountByPassword(c, word(body.Username), body.Password)
	}
	if err != nil {
		return err
	}
	if account.Banned {
		return sql.ErrBanned
	}
	token, err := s.Store.SignIn(ctxOf(c), account.ID)
	if err != nil {
		return err
	}
	return s.startSession(c, account.Player, token)
}

func (s *server) accountByPassword(c echo.Context, username, password string) (sql.Account, error) {
	if !usernameForm.MatchString(username) {
		return sql.Account{}, sql.ErrNoAccount
	}
	account, err := s.Store.AccountByUsername(ctxOf(c), username)
	if err != nil && !errors.Is(err, sql.ErrNoAccount) {
		return account, err
	}
	return account, s.guess(c, username, password, account.PasswordHash)
}

func (s *server) createLink(c echo.Context, who caller) error {
	if err := s.limits.changes.take(who.ID); err != nil {
		return err
	}
	link, expires, err := s.Store.CreateLink(ctxOf(c), who.ID)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, map[string]any{"link": link, "expires_at": expires})
}

func (s *server) signOut(c echo.Context, who caller) error {
	return s.endSession(c, s.Store.SignOut(ctxOf(c), who.ID, who.token))
}

func (s *server) signOutEverywhere(c echo.Context, who caller) error {
	return s.endSession(c, s.Store.SignOutEverywhere(ctxOf(c), who.ID))
}

func (s *server) deleteMe(c echo.Context, who caller) error {
	return s.endSession(c, s.Store.DeletePlayer(ctxOf(c), who.ID))
}

func (s *server) endSession(c echo.Context, err error) error {
	if err != nil {
		return err
	}
	s.setCookie(c, "")
	return c.NoContent(http.StatusNoContent)
}
