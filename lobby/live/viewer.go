package live

import (
	"errors"
	"slices"
	"time"

	"spiderrace/lobby"
)

// Viewer is one socket in a room: a seated player's or a spectator's.
type Viewer struct {
	room      *Room
	socket    Socket
	player    lobby.Player // a spectator who is not signed in has no id
	spectator bool

	// The rest belongs to the room's goroutine.
	sees     lobby.Sees // as of its last state; empty before the first
	news     news
	admitted bool
	gone     bool
}

// Join seats a player, or gives them their seat back.
func (r *Room) Join(player lobby.Player, socket Socket) *Viewer {
	return r.enter(&Viewer{room: r, socket: socket, player: player})
}

// Watch lets a spectator in. playerID is empty if they are not signed in.
func (r *Room) Watch(playerID string, socket Socket) *Viewer {
	return r.enter(&Viewer{room: r, socket: socket, player: lobby.Player{ID: playerID}, spectator: true})
}

func (r *Room) enter(v *Viewer) *Viewer {
	if !r.post(func() { r.arrive(v) }) {
		v.socket.Close(CloseRestarting)
	}
	return v
}

// Receive hands the room a message from this viewer. It waits while the room's inbox is full.
func (v *Viewer) Receive(m Message) {
	at := time.Now()
	if action, ok := m.action(); ok {
		v.room.queue(job{play: play{from: v, n: m.N, action: action, at: at}})
		return
	}
	kept := m // so that only this branch allocates
	v.room.post(func() { v.room.handle(v, &kept, at) })
}

// Refuse answers a message that did not get as far as the room, in its turn among the viewer's others.
func (v *Viewer) Refuse(m Message, why error) { v.room.post(func() { v.room.reject(v, m.N, why) }) }

// Ping is answered in its turn too, so a pong shows that all before it has been dealt with.
func (v *Viewer) Ping() { v.room.post(func() { v.room.answer(v, pongFrame(time.Now())) }) }

// Leave tells the room that the socket has closed.
func (v *Viewer) Leave() { v.room.post(func() { v.room.depart(v) }) }

// Update tells the room of a player's new name, and whether they have been deleted or banned.
func (r *Room) Update(player lobby.Player, shutOut bool) {
	r.post(func() {
		v := r.seatOf(player.ID)
		if v != nil {
			v.player = player
		}
		if r.lobby == nil {
			return
		}
		r.lobby.Rename(player)
		if shutOut {
			_ = r.unseat(v, r.lobby.Leave(player.ID), CloseSignedOut) // they may have left already
		}
	})
}

func (r *Room) arrive(v *Viewer) {
	if r.lobby == nil { // there is no state to begin with
		v.gone = true
		v.socket.Close(CloseRestarting)
		return
	}
	if v.spectator {
		r.spectators[v] = struct{}{}
	} else {
		if old := r.seatOf(v.player.ID); old != nil {
			r.remove(old)
			old.socket.Close(CloseSeatTaken)
		}
		r.seats = append(r.seats, v)
	}
	r.admit(v)
}

// admit puts a viewer to the lobby, which may turn them away.
func (r *Room) admit(v *Viewer) {
	var err error
	if v.spectator {
		err = r.lobby.Watch(v.player.ID)
		r.crowdChanged = true
	} else {
		err = r.lobby.Connect(v.player)
	}
	if err != nil {
		r.turnAway(v, err)
		return
	}
	v.admitted, v.sees = true, ""
	r.arrivals = append(r.arrivals, v)
}

func (r *Room) turnAway(v *Viewer, why error) {
	r.reject(v, noNumber, why)
	if errors.Is(why, lobby.ErrKicked) {
		r.expel(v, CloseKicked)
	} else {
		r.expel(v, CloseRefused)
	}
}

// readmit shows a lobby that has just been loaded who is connected.
func (r *Room) readmit() {
	if r.lobby == nil {
		return
	}
	for _, v := range r.viewers() {
		if v.admitted && !v.spectator && !r.lobby.Seated(v.player.ID) {
			// They left or were kicked, or their joining was never committed: only they know.
			r.expel(v, CloseRestarting)
			continue
		}
		r.admit(v)
	}
}

// admitOnlookers asks the lobby about every spectator again when there is a
// new race to see or the rules for watching have changed, and returns the
// lobby's changes with whatever that added.
func (r *Room) admitOnlookers() lobby.Changes {
	if stage := stageOf(r.lobby); stage != r.stage {
		for v := range r.spectators {
			if err := r.lobby.Watch(v.player.ID); err != nil {
				r.turnAway(v, err)
			}
		}
	}
	return r.lobby.Changes()
}

func (r *Room) depart(v *Viewer) {
	if v.gone {
		return
	}
	r.remove(v)
	if r.lobby != nil && !v.spectator {
		r.lobby.Disconnect(v.player.ID)
	}
}

// expel closes a viewer's socket once this round is committed.
func (r *Room) expel(v *Viewer, code CloseCode) {
	r.remove(v)
	r.outbox = append(r.outbox, letter{to: v, close: code})
}

func (a *audience) remove(v *Viewer) {
	v.gone = true
	a.gallery.remove(v)
	if v.spectator {
		delete(a.spectators, v)
		a.crowdChanged = true
	}
	a.seats = slices.DeleteFunc(a.seats, func(other *Viewer) bool { return other == v })
	a.direct = slices.DeleteFunc(a.direct, func(other *Viewer) bool { return other == v })
}

func (a *audience) seatOf(playerID string) *Viewer {
	if i := slices.IndexFunc(a.seats, func(v *Viewer) bool { return v.player.ID == playerID }); i >= 0 {
		return a.seats[i]
	}
	return nil
}

func (a *audience) viewers() []*Viewer {
	viewers := slices.Clone(a.seats)
	for v := range a.spectators {
		viewers = append(viewers, v)
	}
	return viewers
}

func (a *audience) empty() bool { return len(a.seats)+len(a.spectators) == 0 }
