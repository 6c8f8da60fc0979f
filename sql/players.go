package sql

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"spiderrace/game"
	"spiderrace/lobby"
	"spiderrace/sql/internal/db"
)

const (
	linkLifetime    = 10 * time.Minute
	uniqueViolation = "23505"
)

// Why someone is not let in.
var (
	ErrNotSignedIn = game.Refuse("not_signed_in", "Choose a name or sign in first.")
	ErrBanned      = game.Refuse("banned", "The host of this server has banned this player.")
	ErrNoAccount   = game.Refuse("bad_credentials", "The username or the password is wrong.")
)

var (
	errNoPlayer      = game.Refuse("not_found", "There is no such player.")
	errBadLink       = game.Refuse("bad_credentials", "That link has been used or has expired. Make a new one on your other device.")
	errUsernameTaken = game.Refuse("username_taken", "That username is taken. Choose another.")
)

// Account is a player as the server knows them. A guest has no username or password.
type Account struct {
	lobby.Player
	Username     string
	PasswordHash string
	KnowsSpider  bool
	Banned       bool
}

func decodeAccount(row db.Player) Account {
	a := Account{Player: lobby.Player{ID: row.ID, Name: row.Name}, KnowsSpider: row.KnowsSpider, Banned: row.Banned}
	if row.Username != nil {
		a.Username, a.PasswordHash = *row.Username, *row.PasswordHash
	}
	return a
}

// hash is all that is stored of a token. Tokens are random, so a fast hash is enough.
func hash(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

// CreatePlayer adds a guest, and returns their token.
func (s *Store) CreatePlayer(ctx context.Context, name string) (lobby.Player, string, error) {
	player, token := lobby.Player{ID: lobby.NewID(), Name: name}, rand.Text()
	return player, token, s.pages.PlayerCreate(ctx, hash(token), player.ID, name)
}

// Authenticate returns whose token it is.
func (s *Store) Authenticate(ctx context.Context, token string) (Account, error) {
	row, err := s.pages.PlayerGetByToken(ctx, hash(token))
	switch {
	case err != nil:
		return Account{}, orMissing(err, ErrNotSignedIn)
	case row.Banned:
		return Account{}, ErrBanned
	case time.Since(row.SeenAt) > 24*time.Hour:
		err = s.pages.PlayerTouch(ctx, row.ID)
	}
	return decodeAccount(row), err
}

// AccountByUsername returns the account that a password is to be checked against.
func (s *Store) AccountByUsername(ctx context.Context, username string) (Account, error) {
	row, err := s.pages.PlayerGetByUsername(ctx, username)
	return decodeAccount(row), orMissing(err, ErrNoAccount)
}

// FindAccount returns the player with that id, or else the one with that username.
func (s *Store) FindAccount(ctx context.Context, idOrUsername string) (Account, error) {
	row, err := s.pages.PlayerGet(ctx, idOrUsername)
	if errors.Is(err, pgx.ErrNoRows) {
		row, err = s.pages.PlayerGetByUsername(ctx, idOrUsername)
	}
	return decodeAccount(row), orMissing(err, errNoPlayer)
}

// SignIn returns a new token for a player.
func (s *Store) SignIn(ctx context.Context, player string) (string, error) {
	token := rand.Text()
	return token, s.pages.TokenCreate(ctx, hash(token), player, nil)
}

// SignOut ends one token.
func (s *Store) SignOut(ctx context.Context, player, token string) error {
	return s.changePlayer(ctx, player, func(q *db.Queries) error { return q.TokenDelete(ctx, hash(token)) })
}

// SignOutEverywhere ends all of a player's tokens and links.
func (s *Store) SignOutEverywhere(ctx context.Context, player string) error {
	return s.changePlayer(ctx, player, func(q *db.Queries) error { return q.TokenDeleteOthers(ctx, player, nil) })
}

// changePlayer makes a change after which every node must check the player's open sockets.
func (s *Store) changePlayer(ctx context.Context, player string, change func(*db.Queries) error) error {
	return s.pages.transact(ctx, func(q *db.Queries) error {
		if err := change(q); err != nil {
			return err
		}
		return q.PlayerRecheck(ctx, player)
	})
}

// Change says that a player was signed out, renamed, banned or deleted.
type Change struct {
	Player  lobby.Player
	ShutOut bool
	At      time.Time // on database time
	Lobbies []int64   // that show the player
}

// Changes returns each player's latest change after an instant, the oldest first.
func (s *Store) Changes(ctx context.Context, since time.Time) ([]Change, error) {
	rows, err := s.pages.PlayerListChanged(ctx, since)
	changes := make([]Change, len(rows))
	for i, row := range rows {
		changes[i] = Change{lobby.Player{ID: row.ID, Name: row.Name}, row.ShutOut, row.ChangedAt, row.Lobbies}
	}
	return changes, err
}

// CreateLink returns a secret that signs a player in once. It replaces their earlier one.
func (s *Store) CreateLink(ctx context.Context, player string) (link string, expires time.Time, err error) {
	link, expires = rand.Text(), time.Now().Add(linkLifetime).UTC()
	return link, expires, s.pages.transact(ctx, func(q *db.Queries) error {
		if err := q.LinkDeleteAll(ctx, player); err != nil {
			return err
		}
		return q.TokenCreate(ctx, hash(link), player, &expires)
	})
}

// UseLink spends a link, and returns whose it was.
func (s *Store) UseLink(ctx context.Context, link string) (Account, error) {
	player, err := s.pages.LinkUse(ctx, hash(link))
	if err != nil {
		return Account{}, orMissing(err, errBadLink)
	}
	return s.FindAccount(ctx, player)
}

// Rename changes a player's name everywhere, in past races too.
func (s *Store) Rename(ctx context.Context, player, name string) error {
	return s.changePlayer(ctx, player, func(q *db.Queries) error { return q.PlayerRename(ctx, name, player) })
}

// SetKnowsSpider opens or closes the whole ladder for a player.
func (s *Store) SetKnowsSpider(ctx context.Context, player string, knows bool) error {
	return s.pages.PlayerSetKnowsSpider(ctx, knows, player)
}

// SetPassword gives an account its username and password hash. If it had a
// password before, every token but keepToken ends.
func (s *Store) SetPassword(ctx context.Context, a Account, username, passwordHash, keepToken string) error {
	err := s.changePlayer(ctx, a.ID, func(q *db.Queries) error {
		if a.PasswordHash != "" {
			if err := q.TokenDeleteOthers(ctx, a.ID, hash(keepToken)); err != nil {
				return err
			}
		}
		return q.PlayerSetAccount(ctx, username, passwordHash, a.ID)
	})
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok && refused.Code == uniqueViolation {
		return errUsernameTaken
	}
	return err
}

// DeletePlayer erases a player's name, sign-in, ratings and entries. Their games
// stay, nameless, as part of the races they were in.
func (s *Store) DeletePlayer(ctx context.Context, player string) error {
	return s.changePlayer(ctx, player, func(q *db.Queries) error {
		if err := unrank(ctx, q, player); err != nil {
			return err
		}
		if err := q.RatingDeleteOfPlayer(ctx, player); err != nil {
			return err
		}
		if err := q.TokenDeleteOthers(ctx, player, nil); err != nil {
			return err
		}
		return q.PlayerErase(ctx, player)
	})
}
