package lobby

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"spiderrace/game"
)

// View is a lobby as its players see it.
type View struct {
	Code     string     `json:"code,omitempty"`
	WatchID  string     `json:"watch_id"`
	Phase    Phase      `json:"phase"`
	Host     string     `json:"host"`
	Settings Settings   `json:"settings"`
	Players  []SeatView `json:"players"`
	Races    int        `json:"races"`

	// Whoever runs the lobby knows these two.
	Spectators int  `json:"spectator_count"`
	Solving    bool `json:"solving,omitempty"`
}

// SeatView is a seated player.
type SeatView struct {
	Player
	Ready     bool `json:"ready"`
	Connected bool `json:"connected"`
	Wins      int  `json:"wins"`
}

// RaceView is what anyone may know about a lobby's race.
type RaceView struct {
	RaceFacts
	EndsAt    *time.Time `json:"ends_at"`
	Standings []Standing `json:"standings"`
}

// RaceFacts are the parts of a race that are never secret.
type RaceFacts struct {
	ID         string    `json:"id"`
	Settings   Settings  `json:"settings"`
	Commitment string    `json:"commitment"`
	Origin     Origin    `json:"origin"`
	Day        string    `json:"day,omitempty"`
	Ranked     bool      `json:"ranked"`
	Par        int       `json:"par,omitempty"`
	StartsAt   time.Time `json:"starts_at"`
	EndedAt    time.Time `json:"ended_at,omitzero"`
}

// View returns the lobby as its players see it.
func (l *Lobby) View() View {
	v := View{
		Code: l.kept.Code, WatchID: l.kept.WatchID, Phase: l.phase, Host: l.kept.Host,
		Settings: l.kept.Plan.Settings, Races: l.kept.Races, Players: make([]SeatView, len(l.kept.Seats)),
	}
	for i, s := range l.kept.Seats {
		v.Players[i] = SeatView{s.Player, s.Ready, s.connected || !s.Person(), l.kept.Wins[s.ID]}
	}
	return v
}

// ForSpectators leaves out the code of a private lobby, so that a watch link cannot take a seat.
func (v View) ForSpectators() View {
	if !v.Settings.Public() {
		v.Code = ""
	}
	return v
}

// Race returns the race under way or just finished, or nil.
func (l *Lobby) Race() *RaceView {
	r := l.race
	if r == nil {
		return nil
	}
	v := &RaceView{RaceFacts: r.facts(), Standings: r.standings()}
	if r.limitMs() > 0 {
		v.EndsAt = new(r.StartsAt.Add(millis(r.limitMs())))
	}
	return v
}

func (r *race) facts() RaceFacts {
	return RaceFacts{
		ID: r.ID, Settings: r.Settings, Commitment: r.commitment, Origin: r.Origin, Day: r.Day,
		Ranked: r.ranked(), Par: len(r.Deal.Line), StartsAt: r.StartsAt, EndedAt: r.endedAt,
	}
}

// LastAction returns the latest action on a racer's board.
func (l *Lobby) LastAction(id string) (game.Action, bool) {
	if r := l.dealtIn(id); r != nil && len(r.actions) > 0 {
		return r.actions[len(r.actions)-1].Action, true
	}
	return game.Action{}, false
}

// AppendBoard appends a racer's board as JSON, or nothing if they have none yet.
// It runs for every move, so it writes straight from the table.
func (l *Lobby) AppendBoard(b []byte, id string, sight game.Sight) []byte {
	r := l.dealtIn(id)
	if r == nil {
		return b
	}
	number := func(name string, n int) { b = strconv.AppendInt(append(b, name...), int64(n), 10) }
	word := func(i int, text string) {
		if i > 0 {
			b = append(b, ',')
		}
		b = append(append(append(b, '"'), text...), '"')
	}
	table := r.game.Table()
	var up [game.DeckSize]game.Card

	number(`{"n":`, r.n)
	b = append(b, `,"columns":[`...)
	for c := range game.Columns {
		if c > 0 {
			b = append(b, ',')
		}
		number(`{"down":`, table.Down(c))
		b = append(b, `,"up":[`...)
		for i, card := range table.AppendUp(up[:0], c, sight) {
			word(i, card.String())
		}
		b = append(b, `]}`...)
	}
	number(`],"stock":`, table.Rows())
	b = append(b, `,"runs":[`...)
	for i := range table.Runs() {
		word(i, table.RunSuit(i).String())
	}
	number(`],"score":`, r.game.Score())
	number(`,"moves":`, r.game.Moves())
	number(`,"undos":`, r.game.Undos())
	number(`,"hints":`, r.game.Hints())
	number(`,"steps":`, r.game.Moves()-r.game.Undos())
	b = append(b, `,"status":`...)
	word(0, string(r.status))
	return append(b, '}')
}

// AppendStandings appends the standings as package json would write them. They go with most acks.
func (l *Lobby) AppendStandings(b []byte) []byte {
	number := func(name string, n int) { b = strconv.AppendInt(append(b, name...), int64(n), 10) }
	b = append(b, '[')
	standings := make([]Standing, 0, 8) // on the stack
	if l.race != nil {
		standings = l.race.standingsIn(standings)
	}
	for i, s := range standings {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendText(append(b, `{"player":{"id":`...), s.Player.ID)
		b = appendText(append(b, `,"name":`...), s.Player.Name)
		if s.Player.Bot != "" {
			b = appendText(append(b, `,"bot":`...), string(s.Player.Bot))
		}
		if s.Player.Ghost {
			b = append(b, `,"ghost":true`...)
		}
		number(`},"place":`, s.Place)
		b = appendText(append(b, `,"status":`...), string(s.Status))
		number(`,"score":`, s.Score)
		number(`,"moves":`, s.Moves)
		number(`,"undos":`, s.Undos)
		number(`,"hints":`, s.Hints)
		number(`,"runs":`, s.Runs)
		number(`,"face_down":`, s.FaceDown)
		b = strconv.AppendFloat(append(b, `,"progress":`...), s.Progress, 'f', -1, 64)
		b = strconv.AppendInt(append(b, `,"time_ms":`...), s.Millis, 10)
		b = append(b, '}')
	}
	return append(b, ']')
}

// appendText appends a JSON string, and leaves any escaping to package json.
func appendText(b []byte, text string) []byte {
	special := func(r rune) bool {
		return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '<' || r == '>' || r == '&'
	}
	if strings.ContainsFunc(text, special) {
		quoted, _ := json.Marshal(text) // any string will do
		return append(b, quoted...)
	}
	return append(append(append(b, '"'), text...), '"')
}
