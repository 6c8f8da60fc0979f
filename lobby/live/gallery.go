package live

import (
	"bytes"
	"maps"
	"slices"
	"sync"
	"time"
)

// The topics that are not a racer's board.
const (
	stateTopic    = "\x00state"
	progressTopic = "\x00progress"
)

const (
	// A small gallery gets every frame at once. A big one gets the newest of each
	// topic, in rounds that grow further apart, and each round in one write a socket.
	smallGallery = 100
	gapPerViewer = 25 * time.Microsecond
	maxViewerGap = 250 * time.Millisecond
	gapPerBoard  = 25 * time.Millisecond // past smallLobby, so that a viewer's traffic stays level
	catchUpEvery = 100 * time.Millisecond
	// maxFresh bounds the frames between two rounds. Past it, only the newest of each topic are kept.
	maxFresh = 256
)

// gallery sends spectators and finishers the frames that they all share. It
// does so on a goroutine of its own, so that a crowd never holds up the racers.
// Whoever cannot keep up skips to the newest frames.
type gallery struct {
	helpers *sync.WaitGroup

	mu      sync.Mutex
	members map[*Viewer]*member
	newest  []post // one for each topic, oldest first
	fresh   []post // since the last round
	serial  int
	joined  int // members so far
	sending bool
}

type post struct {
	topic  string
	frame  []byte
	serial int
}

type member struct {
	socket   Socket
	turn     int  // the same in every round, so that nobody waits for two
	news     bool // it gets its state and standings from here
	boards   bool
	has      int  // the serial it has been sent everything up to
	newcomer bool // it has its first state, and needs only the boards
	gone     bool
}

func (p post) board() bool { return p.topic != stateTopic && p.topic != progressTopic }

func (g *gallery) add(v *Viewer, news, boards bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if m := g.members[v]; m != nil {
		m.news, m.boards = news, boards
		return
	}
	if g.members == nil {
		g.members = map[*Viewer]*member{}
	}
	g.joined++
	g.members[v] = &member{socket: v.socket, turn: g.joined, news: news, boards: boards, has: g.serial, newcomer: true}
	g.start()
}

// remove returns once no more frames can reach the viewer from here.
func (g *gallery) remove(v *Viewer) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if m := g.members[v]; m != nil {
		m.gone = true
		if delete(g.members, v); len(g.members) == 0 {
			g.members, g.newest, g.fresh = nil, nil, nil // nobody will keep them up to date
		}
	}
}

// clear forgets the frames of a stage that is over.
func (g *gallery) clear() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.newest = nil
}

func (g *gallery) empty() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.members) == 0
}

// boards counts the racers whose boards the gallery has.
func (g *gallery) boards() (n int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, p := range g.newest {
		if p.board() {
			n++
		}
	}
	return n
}

func (g *gallery) publish(topic string, frame []byte) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.members) == 0 {
		return
	}
	if i := slices.IndexFunc(g.newest, func(p post) bool { return p.topic == topic }); i >= 0 {
		if bytes.Equal(g.newest[i].frame, frame) {
			return
		}
		g.newest = slices.Delete(g.newest, i, i+1)
	}
	g.serial++
	g.newest = append(g.newest, post{topic, frame, g.serial})
	if len(g.fresh) < maxFresh {
		g.fresh = append(g.fresh, post{topic, frame, g.serial})
	}
	g.start()
}

func (g *gallery) start() {
	if !g.sending {
		g.sending = true
		g.helpers.Go(g.send)
	}
}

// send runs rounds until every member has everything.
func (g *gallery) send() {
	for {
		began := time.Now()
		g.mu.Lock()
		r := round{newest: slices.Clone(g.newest), fresh: g.fresh, serial: g.serial}
		members := slices.Collect(maps.Values(g.members))
		g.fresh = nil
		g.mu.Unlock()
		slices.SortFunc(members, func(a, b *member) int { return a.turn - b.turn })

		var gap time.Duration
		if len(members) > smallGallery {
			gap = min(time.Duration(len(members))*gapPerViewer, maxViewerGap)
		}
		if boards := len(r.newest) - 2; boards > smallLobby {
			gap = max(gap, time.Duration(boards)*gapPerBoard)
		}
		if gap > 0 || len(r.fresh) == maxFresh {
			r.fresh = nil
		}
		served, behind := r.serial, false
		for _, m := range members {
			g.mu.Lock()
			if gap > 0 { // a round is long, and its last members should not get what was new at its start
				r.newest, r.serial = g.newest, g.serial
			}
			behind = !r.serve(m) || behind
			g.mu.Unlock()
		}
		if behind && r.fresh == nil {
			gap = max(gap, catchUpEvery)
		}
		for until := began.Add(gap); time.Now().Before(until) && !g.empty(); {
			time.Sleep(min(time.Until(until), catchUpEvery))
		}
		if !behind && g.finish(served) {
			return
		}
	}
}

func (g *gallery) finish(served int) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.sending = g.serial != served && len(g.members) > 0
	for _, m := range g.members {
		g.sending = g.sending || m.newcomer
	}
	return !g.sending
}

type round struct {
	newest, fresh []post
	serial        int
	frames        [][]byte
}

// serve sends a member what it lacks, and reports whether it could.
func (r *round) serve(m *member) bool {
	if m.gone || m.has >= r.serial && !m.newcomer {
		return true
	}
	if m.socket.Backlogged() {
		return false
	}
	posts := r.newest
	if len(r.fresh) > 0 && !m.newcomer && m.has >= r.fresh[0].serial-1 {
		posts = r.fresh
	}
	r.frames = r.frames[:0]
	for _, p := range posts {
		lacks := p.serial > m.has || m.newcomer && p.board()
		if lacks && (p.board() && m.boards || !p.board() && m.news) {
			r.frames = append(r.frames, p.frame)
		}
	}
	if len(r.frames) > 0 {
		m.socket.Send(r.frames...)
	}
	m.has, m.newcomer = r.serial, false
	return true
}
