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

// job is one piece of a room's work: a function, or else a play, or else nothing.
type job struct {
	work func()
	play play
}

// play is a move, deal or undo. It travels by value, so that it allocates nothing.
type play struct {
	from   *Viewer
	n      int
	action game.Action
	at     time.Time
}

func (r *Room) do(j job) {
	if j.work != nil {
		j.work()
	} else if j.play.from != nil {
		r.play(j.play)
	}
}

func (r *Room) play(p play) {
	if !r.heeds(p.from, p.n) {
		return
	}
	apply := func(id string, n int) error { return r.lobby.Play(id, n, p.action) }
	if err := r.act(p.from, p.n, p.at, apply); err != nil {
		r.reject(p.from, p.n, err)
	}
}

// heeds reports whether a viewer may give commands now, and tells them if not.
func (r *Room) heeds(v *Viewer, n int) bool {
	switch {
	case v.gone:
	case v.spectator:
		r.reject(v, n, errSpectator)
	case r.lobby == nil:
		r.reject(v, n, errPaused)
	default:
		return true
	}
	return false
}

func (r *Room) handle(v *Viewer, m *Message, at time.Time) {
	if !r.heeds(v, m.N) {
		return
	}
	if err := r.obey(v, m, at); err != nil {
		r.reject(v, m.N, err)
	}
}

func (r *Room) obey(v *Viewer, m *Message, at time.Time) error {
	l, id := r.lobby, v.player.ID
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
	case "resign":
		return r.act(v, m.N, at, l.Resign)
	case "hint":
		return r.hint(v, m.N, at)
	case "start", "settings", "add_bot":
		return r.prepare(v, m)
	}
	return unknownType(m.Type)
}

// act makes action n on the viewer's own board, unless it is a resend, and acknowledges it.
func (r *Room) act(v *Viewer, n int, at time.Time, apply func(id string, n int) error) error {
	if r.ackResend(v, n, at) {
		return nil
	}
	if err := apply(v.player.ID, n); err != nil {
		return err
	}
	r.ack(v, n, nil, at)
	r.dropStaleHint(v.player.ID)
	return nil
}

// ackResend acknowledges action n again if it has been applied, and reports whether it has.
func (r *Room) ackResend(v *Viewer, n int, at time.Time) bool {
	applied := r.lobby.Applied(v.player.ID, n)
	if applied {
		r.ack(v, n, nil, at)
	}
	return applied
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
