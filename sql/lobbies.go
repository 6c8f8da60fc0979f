package sql

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"spiderrace/game"
	"spiderrace/lobby"
	"spiderrace/lobby/live"
	"spiderrace/sql/internal/db"
)

const maxLobbiesPerPlayer = 100

var (
	errCodeTaken      = errors.New("the lobby code is taken")
	errTooManyLobbies = game.Refuse("rate_limited", "You have %d lobbies and games open. Leave one before you open another.", maxLobbiesPerPlayer)
)

// summary is the JSON in the lobbies table. The queries look at its fields, and test for the flags' presence.
type summary struct {
	View       lobby.View   `json:"view"`
	Race       string       `json:"race,omitempty"`
	Origin     lobby.Origin `json:"origin,omitempty"`
	StartsAt   time.Time    `json:"starts_at,omitzero"`
	People     []string     `json:"people"` // who has a seat or a standing
	Racing     []string     `json:"racing,omitempty"`
	Public     bool         `json:"public,omitempty"`
	Attended   bool         `json:"attended,omitempty"`
	MatchSuits int          `json:"match_suits,omitempty"` // set if quick match may send players here
	FreeSeats  int          `json:"free_seats"`
	Kicked     []string     `json:"kicked,omitempty"`
}

func encodeSummary(from live.Summary) []byte {
	view, settings := from.Lobby, from.Lobby.Settings
	s := summary{View: view, Public: settings.Public(), FreeSeats: settings.MaxPlayers - len(view.Players), Kicked: from.Kicked}
	for _, seat := range view.Players {
		s.Attended = s.Attended || seat.Person() && seat.Connected
		s.People = append(s.People, seat.ID)
	}
	between := view.Phase == lobby.Waiting || view.Phase == lobby.Finished
	if between && settings.Standard() {
		s.MatchSuits = settings.Suits
	}
	if race := from.Race; race != nil {
		s.Race, s.Origin, s.StartsAt = race.ID, race.Origin, race.StartsAt
		for _, standing := range race.Standings {
			if !slices.Contains(s.People, standing.Player.ID) {
				s.People = append(s.People, standing.Player.ID)
			}
			if standing.Player.Person() && standing.Status == lobby.StillRacing {
				s.Racing = append(s.Racing, standing.Player.ID)
			}
		}
	}
	return mustMarshal(s)
}

func mustMarshal(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // only plain data is stored
	}
	return data
}

// Opening makes a new lobby under a code and a watch id. It is called again if the code is taken.
type Opening func(code, watchID string) *lobby.Lobby

// OpenLobby stores a new lobby. No node runs it until someone asks for it.
func (s *Store) OpenLobby(ctx context.Context, open Opening) (lobby.View, error) {
	return openLobby(ctx, s.pages.Queries, open)
}

func openLobby(ctx context.Context, q *db.Queries, open Opening) (lobby.View, error) {
	for {
		l := open(lobby.NewCode(), lobby.NewID())
		if err := insertLobby(ctx, q, l); !errors.Is(err, errCodeTaken) {
			return l.View(), err
		}
	}
}

func insertLobby(ctx context.Context, q *db.Queries, l *lobby.Lobby) error {
	summary := live.Summarise(l)
	view := summary.Lobby
	created, err := q.LobbyCountCreated(ctx, view.Host)
	if err != nil {
		return err
	}
	if created >= maxLobbiesPerPlayer {
		return errTooManyLobbies
	}
	_, err = q.LobbyCreate(ctx, db.LobbyCreateParams{
		Code: view.Code, WatchID: view.WatchID, CreatedBy: view.Host,
		Summary: encodeSummary(*summary), Events: l.Changes().Events, WakeAt: l.Due(),
	})
	return orMissing(err, errCodeTaken)
}

// QuickMatch returns a public lobby with a seat to spare, or opens one. Players
// who ask at the same moment, on any nodes, get the same lobby.
func (s *Store) QuickMatch(ctx context.Context, player string, suits int, open Opening) (view lobby.View, err error) {
	err = s.pages.transact(ctx, func(q *db.Queries) error {
		if err := q.Lock(ctx, lockQuickMatch); err != nil {
			return err
		}
		data, err := q.LobbyPromiseSeat(ctx, suits, player)
		if errors.Is(err, pgx.ErrNoRows) {
			view, err = openLobby(ctx, q, open)
			return err
		}
		found, err := decodeLobby(0, data, err)
		view = found.View
		return err
	})
	return view, err
}

// Lobby is a lobby as it was last announced.
type Lobby struct {
	ID   int64
	View lobby.View
}

// LobbyByCode finds a lobby by its code.
func (s *Store) LobbyByCode(ctx context.Context, code string) (Lobby, error) {
	row, err := s.pages.LobbyGetByCode(ctx, code)
	return decodeLobby(row.ID, row.Summary, err)
}

// LobbyByWatchID finds a lobby by its watch link.
func (s *Store) LobbyByWatchID(ctx context.Context, watchID string) (Lobby, error) {
	row, err := s.pages.LobbyGetByWatchID(ctx, watchID)
	return decodeLobby(row.ID, row.Summary, err)
}

func (s *Store) lobbyByRace(ctx context.Context, race string) (Lobby, error) {
	row, err := s.pages.LobbyGetByRace(ctx, race)
	return decodeLobby(row.ID, row.Summary, err)
}

func decodeLobby(id int64, data []byte, err error) (Lobby, error) {
	if err != nil {
		return Lobby{}, orMissing(err, lobby.ErrNoLobby)
	}
	var s summary
	err = json.Unmarshal(data, &s)
	return Lobby{id, s.View}, err
}

// PublicLobbies returns the newest public lobbies that have someone in them.
func (s *Store) PublicLobbies(ctx context.Context) ([]lobby.View, error) {
	rows, err := s.pages.LobbyListPublic(ctx)
	return fromSummaries(rows, err, func(s summary) lobby.View { return s.View })
}

// OpenGame is a game that a player can go back to.
type OpenGame struct {
	Code     string       `json:"code"`
	Suits    int          `json:"suits"`
	Solo     bool         `json:"solo"`
	Origin   lobby.Origin `json:"origin"`
	StartsAt time.Time    `json:"starts_at"`
}

// OpenGames returns a player's unfinished games, the newest first.
func (s *Store) OpenGames(ctx context.Context, player string) ([]OpenGame, error) {
	rows, err := s.pages.LobbyListRacing(ctx, player)
	return fromSummaries(rows, err, func(s summary) OpenGame {
		return OpenGame{s.View.Code, s.View.Settings.Suits, s.View.Settings.Solo(), s.Origin, s.StartsAt}
	})
}

func fromSummaries[T any](rows [][]byte, err error, pick func(summary) T) ([]T, error) {
	picked := make([]T, len(rows))
	for i, data := range rows {
		var s summary
		err = errors.Join(err, json.Unmarshal(data, &s))
		picked[i] = pick(s)
	}
	return picked, err
}
