package live

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"spiderrace/lobby"
)

const (
	// inboxSize bounds what waits for a room. When it is full, the senders' sockets are not read.
	inboxSize = 32
	// An empty room waits this long for whoever last asked for it.
	idleAfter = 10 * time.Second
	// A room with a deadline nearer than this stays in memory for it.
	nearDeadline = 2 * time.Minute
	setAsideFor  = time.Hour
)

var (
	errIdle     = errors.New("nobody is in the room")
	errStopping = errors.New("the node is stopping")
	errBadLog   = errors.New("the lobby's log does not load")
)

// Room runs one lobby on a goroutine of its own.
type Room struct {
	hub     *Hub
	inbox   chan job
	alarms  chan struct{}
	loaded  chan struct{}
	loadErr error
	gone    chan struct{}

	// The hub's lock guards these two.
	askedAt  time.Time
	retiring bool

	// The rest belongs to the room's goroutine.
	lobby    *lobby.Lobby // nil while paused
	fence    Fence
	node     string
	pending  pending
	timer    *time.Timer
	wakeAt   time.Time
	triedAt  time.Time // the latest attempt to load
	failedAt time.Time // zero unless every commit since then has failed
	audience
	errands
}

func newRoom(h *Hub, lobbyID int64) *Room {
	return &Room{
		hub: h, fence: Fence{LobbyID: lobbyID}, pending: pending{done: make(chan error, 1)},
		inbox: make(chan job, inboxSize), alarms: make(chan struct{}, 1),
		loaded: make(chan struct{}), gone: make(chan struct{}),
		audience: newAudience(&h.helpers),
	}
}

// post hands work to the room's goroutine, and reports whether the room is still there.
func (r *Room) post(work func()) bool { return r.queue(job{work: work}) }

func (r *Room) queue(j job) bool {
	select {
	case r.inbox <- j:
		return !closed(r.gone)
	case <-r.gone:
		return false
	}
}

func closed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// alarm makes the room look at the time, the lease and the hub.
func (r *Room) alarm() {
	select {
	case r.alarms <- struct{}{}:
	default:
	}
}

func (r *Room) run() {
	r.timer = time.AfterFunc(idleAfter, r.alarm)
	defer r.timer.Stop()
	err := r.load(0)
	if final(err) || errors.Is(err, ErrUnavailable) {
		r.hub.forget(r) // so that whoever is told may ask again
		r.loadErr = err
		close(r.loaded)
		r.hub.running.Done()
		return
	}
	close(r.loaded)
	if err != nil { // the claim may have been made, and then no other node will adopt the lobby
		err = r.reload(err)
	}
	for err == nil {
		err = r.reload(r.serve())
	}
	r.leave(err)
}

// load claims the lobby and rebuilds it from its log.
func (r *Room) load(down time.Duration) error {
	r.triedAt = time.Now()
	lease := r.hub.lease.Load()
	if !lease.valid() {
		return ErrUnavailable
	}
	ctx, cancel := context.WithTimeout(r.hub.stopping, queryTimeout)
	defer cancel()
	claim, err := r.hub.Log.Claim(ctx, r.fence.LobbyID, lease.node, down)
	if err != nil {
		return err
	}
	r.fence.Epoch, r.fence.Head, r.node = claim.Epoch, claim.Head, lease.node
	if r.lobby, err = lobby.Load(time.Now(), claim.Events, claim.Last); err != nil {
		r.hub.Logger.Error("a lobby does not load, and is set aside", "lobby", r.fence.LobbyID, "error", err)
		r.hub.Monitor.SetAside()
		return errors.Join(errBadLog, r.hub.Log.Release(ctx, r.fence, time.Now().Add(setAsideFor)))
	}
	r.lobby.Resume(claim.Down)
	return nil
}

// serve runs rounds of taking, committing and telling, and returns why it cannot go on.
func (r *Room) serve() (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			r.hub.Logger.Error("a room panicked", "lobby", r.fence.LobbyID, "panic", fault, "stack", string(debug.Stack()))
			err = fmt.Errorf("panic: %v", fault)
		}
	}()
	for next := (job{work: r.readmit}); ; {
		now := time.Now() // before the lease is checked, or a freeze in between would reach the race clock
		if err := r.mayGoOn(); err != nil {
			r.lobby = nil
			r.do(next) // as if paused: a viewer who has just come or gone must not be lost
			return err
		}
		r.lobby.Tick(now)
		r.do(next)
		for n := len(r.inbox); n > 0 && !r.seating(); n-- {
			r.do(<-r.inbox)
		}
		if err := r.round(now); err != nil {
			return err
		}
		select {
		case next = <-r.inbox:
		case <-r.alarms:
			next, r.wakeAt = job{}, time.Time{}
		}
	}
}

// seating reports whether a player is waiting for a first state. That ends the
// round, or the state would be followed by acks with older boards than its own.
func (r *Room) seating() bool {
	return slices.ContainsFunc(r.arrivals, func(v *Viewer) bool { return !v.spectator })
}

func (r *Room) mayGoOn() error {
	if r.hub.stopping.Err() != nil {
		return errStopping
	}
	if lease := r.hub.lease.Load(); !lease.valid() || lease.node != r.node {
		return ErrLapsed
	}
	return nil
}

// round commits what has happened, tells it, and sets the alarm.
func (r *Room) round(now time.Time) error {
	changes := r.admitOnlookers()
	if len(changes.Ended) > 0 {
		r.dropHints()
	}
	summary := r.announcement(now, changes)
	if len(changes.Events) > 0 || changes.Closed || summary != nil {
		r.pending.Commit = Commit{r.fence, changes, summary}
		err := r.hub.writer.commit(&r.pending)
		r.pending.Commit = Commit{}
		if err != nil {
			r.failedAt = earliest(r.failedAt, now) // nobody could play while it was tried
			return err
		}
		r.fence.Head += int64(len(changes.Events))
		r.failedAt = time.Time{}
	}
	r.tell(now, changes, summary)
	if changes.Closed {
		return lobby.ErrNoLobby
	}

	due := r.lobby.Due()
	if r.empty() && !r.lobby.ClockRunning() && due.Sub(now) > nearDeadline {
		if due = r.hub.retire(r); due.IsZero() {
			return errIdle
		}
	}
	if due = earliest(due, r.nextNews()); !due.IsZero() && !due.Equal(r.wakeAt) {
		r.wakeAt = due
		r.timer.Reset(time.Until(due))
	}
	return nil
}

// reload brings the lobby back after a failure. It returns nil when play can go
// on, and otherwise why the room must end.
func (r *Room) reload(err error) error {
	if final(err) {
		return err
	}
	r.failedAt = earliest(r.failedAt, time.Now())
	if !r.paused && !errors.Is(err, ErrLapsed) {
		r.hub.Logger.Warn("a lobby is paused, and will be loaded again", "lobby", r.fence.LobbyID, "error", err)
	}
	r.lobby = nil
	r.dropErrands()
	r.pause()
	for {
		r.timer.Reset(retryEvery - time.Since(r.triedAt))
		for waiting := true; waiting; {
			select {
			case next := <-r.inbox:
				r.do(next)
			case <-r.alarms:
				waiting = false
			}
		}
		if r.hub.stopping.Err() != nil {
			return errStopping
		}
		r.wakeAt = time.Time{}
		if err := r.load(time.Since(r.failedAt)); err == nil || final(err) {
			return err
		}
	}
}

func final(err error) bool {
	_, elsewhere := errors.AsType[*ElsewhereError](err)
	return elsewhere || errors.Is(err, errIdle) || errors.Is(err, errStopping) ||
		errors.Is(err, errBadLog) || errors.Is(err, lobby.ErrNoLobby)
}

// leave ends the room, and tells whoever is still in it why.
func (r *Room) leave(why error) {
	if errors.Is(why, errIdle) {
		// While the lease holds, only a release lets the lobby's deadlines fire.
		for r.release() != nil && r.mayGoOn() == nil {
			sleep(r.hub.stopping, retryEvery)
		}
	}
	r.lobby = nil
	r.dropErrands()
	r.hub.forget(r)
	r.hub.running.Done()
	if errors.Is(why, errStopping) {
		<-r.hub.resigned // or they would reconnect before another node may take the lobby
	}
	close(r.gone)
	for range len(r.inbox) {
		r.do(<-r.inbox)
	}
	if errors.Is(why, lobby.ErrNoLobby) {
		r.dismiss(CloseLobbyGone)
	} else {
		r.dismiss(CloseRestarting)
	}
}

func (r *Room) release() error {
	ctx, cancel := context.WithTimeout(r.hub.writer.alive, queryTimeout)
	defer cancel()
	return r.hub.Log.Release(ctx, r.fence, r.lobby.Due())
}

func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
