package server

import (
	"github.com/labstack/echo/v4"

	"spiderrace/game"
	"spiderrace/sql"
)

func (s *server) getLeaderboard(c echo.Context, who caller) error {
	board := sql.Board{Name: word(param(c, "board")), Suits: queryNumber(c, "suits", 1), Period: word(c.QueryParam("period"))}
	if !game.ValidSuits(board.Suits) {
		return errSuits
	}
	page, err := readPage(c)
	if err != nil {
		return err
	}
	leaderboard, err := s.Store.Leaderboard(ctxOf(c), board, page, who.ID)
	return respond(c, leaderboard, err)
}
