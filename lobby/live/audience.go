package live

import (
	"slices"
	"sync"
	"time"

	"spiderrace/game"
	"spiderrace/game/solver"
	"spiderrace/lobby"
)

const (
	crowdEvery = time.Second // how often the spectator count may cause a state

	// Standings and states grow with the lobby. Past smallLobby they are sent less
	// often in proportion, so that a viewer's traffic stays level.
	smallLobby = 10
)

// audience is who is in a room, and what they have yet to be told.
type audience struct {
	seats      []*Viewer
	spectators map[*Viewer]struct{}
	// direct viewers get state and progress from the room itself: the seats, and
	// racers who have opened the watch link. The gallery serves everyone else.
	direct  []*Viewer
	gallery *gallery

	outbox   []letter
	sheet    sheet
	progress []byte   // this round's standings, once someone has needed them
	parcel   [][]byte // one viewer's frames
	arrivals []*Viewer

	stage        stage
	sight        game.Sight
	lobbyChanged bool
	crowdChanged bool
	stateAt      time.Time // when the last state went to all
	crowdNews    news      // the gallery's
	paused       bool
}

// letter is an answer that waits for the commit.
type letter struct {
	to    *Viewer
	frame []byte
	close CloseCode
	asked time.Time // set on an ack
}

// stage is what nobody may learn of late. When it changes, all are told at once.
type stage struct {
	phase      lobby.Phase
	spectators string
	races      int
}

func stageOf(l *lobby.Lobby) stage {
	return stage{l.Phase(), l.Plan().Settings.Spectators, l.Races()}
}

func newAudience(helpers *sync.WaitGroup) audience {
	return audience{spectators: map[*Viewer]struct{}{}, gallery: &gallery{helpers: helpers}}
}

func (r *Room) reject(v *Viewer, n int, err error) {
	frame, code := rejectFrame(n, err)
	r.hub.Monitor.Refused(code)
	r.answer(v, frame)
}

func (r *Room) ack(v *Viewer, n int, advice *solver.Advice, asked time.Time) {
	frame := r.sheet.write(func(b []byte) []byte { return appendAck(b, r.lobby, v.player.ID, n, advice) })
	r.outbox = append(r.outbox, letter{to: v, frame: frame, asked: asked})
}

// answer sends a frame after this round's commit, or at once while there are no rounds.
func (r *Room) answer(v *Viewer, frame []byte) {
	if r.lobby == nil {
		v.socket.Send(frame)
		return
	}
	r.outbox = append(r.outbox, letter{to: v, frame: frame})
}

func (r *Room) nextState() time.Time {
	size := r.lobby.Size()
	switch {
	case r.lobbyChanged && size <= smallLobby:
		return r.stateAt
	case r.lobbyChanged:
		return r.stateAt.Add(r.progressGap())
	case r.crowdChanged:
		return r.stateAt.Add(max(crowdEvery, r.progressGap()))
	}
	return time.Time{}
}

// announcement returns the summary to commit and to send to all in this round, if one is due.
func (r *Room) announcement(now time.Time, changes lobby.Changes) *Summary {
	r.lobbyChanged = r.lobbyChanged || changes.Lobby
	if due := r.nextState(); stageOf(r.lobby) == r.stage && (due.IsZero() || due.After(now)) {
		return nil
	}
	return r.summary()
}

func (r *Room) summary() *Summary {
	summary := Summarise(r.lobby)
	summary.Lobby.Spectators, summary.Lobby.Solving = len(r.spectators), r.solving
	return summary
}

// tell sends all that this round has committed.
func (r *Room) tell(now time.Time, changes lobby.Changes, summary *Summary) {
	if stage := stageOf(r.lobby); stage != r.stage {
		r.stage = stage
		r.gallery.clear()
		r.crowdNews = news{}
		for _, v := range r.direct {
			v.news = news{}
		}
	}
	r.paused = false
	// A state must come first on a socket, but never ahead of the acks it includes.
	var others []*Viewer
	if summary != nil {
		others = slices.DeleteFunc(r.viewers(), func(v *Viewer) bool { return v.sees == "" })
	}
	if len(r.arrivals) > 0 {
		r.sendStates(r.arrivals, summary)
	}
	if len(changes.Boards) > 0 {
		r.outdateStandings(now)
	}
	r.sendLetters(now)
	switch {
	case summary != nil:
		r.sendStates(others, summary)
		r.publishState(summary)
		r.lobbyChanged, r.crowdChanged, r.stateAt = false, false, now
	case changes.Lobby: // the rest can wait, but not one who has just finished
		r.sendStates(slices.DeleteFunc(slices.Clone(r.direct), func(v *Viewer) bool { return v.sees == r.lobby.Sees(v.player.ID) }), nil)
	}
	r.arrivals = nil
	r.publishBoards(changes.Boards)
	gap := r.progressGap()
	for _, v := range r.direct {
		if v.news.take(now, gap, progressWait) {
			r.deliver(v, append(r.parcel, r.standings()))
		}
	}
	if r.crowdNews.take(now, gap, 0) {
		r.gallery.publish(progressTopic, slices.Clone(r.standings()))
	}
	r.progress = nil
	r.sheet.wipe()
}

func (r *Room) standings() []byte {
	if r.progress == nil {
		r.progress = r.sheet.write(func(b []byte) []byte { return appendProgress(b, r.lobby) })
	}
	return r.progress
}

// deliver sends frames that were appended to r.parcel, and takes its memory back.
func (r *Room) deliver(v *Viewer, parcel [][]byte) {
	v.socket.Send(parcel...)
	clear(parcel)
	r.parcel = parcel[:0]
}

// sendLetters sends each viewer their answers in one write, with the standings if they may have them.
func (r *Room) sendLetters(now time.Time) {
	for i, l := range r.outbox {
		switch {
		case l.to == nil: // sent with an earlier one
		case l.frame == nil:
			l.to.socket.Close(l.close)
		default:
			frames := r.gather(l.to, r.outbox[i:])
			if !l.to.gone && l.to.news.take(now, r.progressGap(), 0) {
				frames = append(frames, r.standings())
			}
			r.deliver(l.to, frames)
		}
	}
	clear(r.outbox)
	r.outbox = r.outbox[:0]
}

// gather takes a viewer's frames out of the letters, as far as one that closes the socket.
func (r *Room) gather(v *Viewer, letters []letter) [][]byte {
	frames := r.parcel
	for i := range letters {
		l := &letters[i]
		if l.to != v {
			continue
		}
		if l.frame == nil {
			break
		}
		frames, l.to = append(frames, l.frame), nil
		if !l.asked.IsZero() {
			r.hub.Monitor.Acked(time.Since(l.asked))
		}
	}
	return frames
}

// sendStates sorts viewers into direct ones and the gallery by what the lobby
// lets each of them see, and sends the direct ones a state.
func (r *Room) sendStates(viewers []*Viewer, summary *Summary) {
	var start stateStart
	crowd := r.lobby.Sees("")
	for _, v := range viewers {
		if v.gone {
			continue
		}
		first := v.sees == ""
		v.sees = r.lobby.Sees(v.player.ID)
		direct := !v.spectator || v.sees != crowd
		if i := slices.Index(r.direct, v); i < 0 && direct {
			r.direct = append(r.direct, v)
		} else if i >= 0 && !direct {
			r.direct = slices.Delete(r.direct, i, i+1)
		}
		boards := v.sees != lobby.SeesStandings
		if direct && !boards {
			r.gallery.remove(v)
		}
		if direct || first {
			if summary == nil {
				summary = r.summary()
			}
			if v.spectator {
				v.socket.Send(summary.spectatorState(r.lobby, v.sees))
			} else {
				if start == nil {
					start = newStateStart(summary.Lobby, summary.Race)
				}
				v.socket.Send(start.frame(r.lobby, v.sees, v.player.ID))
			}
		}
		if !direct || boards {
			r.gallery.add(v, !direct, boards)
		}
	}
}

func (s *Summary) spectatorState(l *lobby.Lobby, sees lobby.Sees) []byte {
	return newStateStart(s.Lobby.ForSpectators(), s.Race).frame(l, sees, "")
}

func (r *Room) publishState(summary *Summary) {
	if len(r.spectators) > 0 {
		r.gallery.publish(stateTopic, summary.spectatorState(r.lobby, r.lobby.Sees("")))
	}
}

// publishBoards gives the gallery the boards that have changed for it, if anyone there sees boards.
func (r *Room) publishBoards(changed []string) {
	if phase := r.lobby.Phase(); r.gallery.empty() || phase == lobby.Waiting || phase == lobby.Countdown {
		return
	}
	if sight := r.lobby.Sight(); sight != r.sight || r.gallery.boards() < r.lobby.Racers() {
		r.sight, changed = sight, nil
		for _, standing := range r.lobby.Standings() {
			changed = append(changed, standing.Player.ID)
		}
	}
	for _, id := range changed {
		r.gallery.publish(id, boardFrame(r.lobby, id, r.sight))
	}
}

// pause throws away what was not committed, and tells everyone that play has stopped.
func (a *audience) pause() {
	for _, l := range a.outbox {
		if l.frame == nil { // whether they are really out is for the log to say
			l.to.socket.Close(CloseRestarting)
		}
	}
	a.outbox, a.arrivals, a.progress, a.stage = nil, nil, nil, stage{}
	a.sheet.wipe()
	for _, v := range a.viewers() {
		a.gallery.remove(v)
		if !a.paused {
			v.socket.Send(pausedFrame)
		}
	}
	a.paused = true
}

func (a *audience) dismiss(code CloseCode) {
	for _, v := range a.viewers() {
		a.remove(v)
		v.socket.Close(code)
	}
}
