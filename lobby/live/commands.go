package live

import (
	"time"

	"spiderrace/game"
	"spiderrace/lobby"
)

var (
	errPaused    = game.Refuse("unavailable", "Play is paused while the server gets its database back. Your game is safe.")
	errSpectator = game.Refuse("not_allowed", "A watch link is for watching. Ask the host for an invite to play.")
)

func (r *Room) handle(v *Viewer, m *Message, at time.Time) {
	if v.gone {
		return
	}
	if err := r.obey(v, m, at); err != nil {
		r.reject(v, m.N, err)
	}
}

func (r *Room) obey(v *Viewer, m *Message, at time.Time) error {
	l, id := r.lobby, v.player.ID
	switch {
	case v.spectator:
		return errSpectator
	case l == nil:
		return errPaused
	}
	switch m.Type {
	case "ready":
		return l.SetReady(id, *m.Ready)
	case "chat":
		return r.chat(id, m.Text)
	case "leave":
		return r.unseat(v, l.Leave(id), CloseLeft)
	case "kick":
		return r.unseat(r.seatOf(m.Player), l.Kick(id, m.Player), CloseKicked)
	case "end":
		return l.End(id)
	case "start", "settings", "add_bot":
		return r.prepare(v, m)
	}
	return r.act(v, m, at)
}

// act makes an action on the viewer's own board.
func (r *Room) act(v *Viewer, m *Message, at time.Time) (err error) {
	l, id, n := r.lobby, v.player.ID, *m.N
	switch {
	case l.Applied(id, n):
	case m.Type == "move":
		err = l.Play(id, n, game.Move(*m.From, *m.To, *m.Count))
	case m.Type == "deal":
		err = l.Play(id, n, game.Deal)
	case m.Type == "undo":
		err = l.Play(id, n, game.Undo)
	case m.Type == "resign":
		err = l.Resign(id, n)
	case m.Type == "hint":
		return r.hint(v, n, at)
	}
	if err == nil {
		r.ack(v, n, nil, at)
		r.dropStaleHint(id)
	}
	return err
}

// unseat closes the socket, if there is one, of a player whom the lobby has let go.
func (r *Room) unseat(v *Viewer, refusal error, code CloseCode) error {
	if refusal == nil && v != nil {
		r.expel(v, code)
	}
	return refusal
}

func (r *Room) chat(from, typed string) error {
	text, err := lobby.CleanChat(typed)
	if err != nil {
		return err
	}
	frame := chatFrame(r.lobby.Player(from), text)
	for _, v := range r.seats {
		if r.lobby.Hears(v.player.ID, from) {
			r.outbox = append(r.outbox, letter{to: v, frame: frame})
		}
	}
	return nil
}
