//go:build unix

package faults

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"spiderrace/server/servertest"
)

const (
	pace = 100 * time.Millisecond
	// The web client's times: it pings a quiet server, leaves one that does not answer, and backs off.
	pingAfter    = 1500 * time.Millisecond
	answerWithin = 5 * time.Second
	firstRetry   = 250 * time.Millisecond
	longestRetry = 3 * time.Second
)

// frame is what the crowd reads of a server's message.
type frame struct {
	Type, Code string
	N          int
	Player     string
	Board      *board
	Race       *struct{ ID string }
	Lobby      struct{ Phase, Host string }
}

// client keeps a socket open through anything. With no racer it is a spectator.
type client struct {
	crowd  *crowd
	path   string
	token  string
	racer  *racer
	orders chan func() // run between frames

	conn   *websocket.Conn
	race   string
	paused bool
	deaf   bool

	mu       sync.Mutex
	askedAt  time.Time // when it sent the latest thing that has been served
	servedAt time.Time
	longest  time.Duration // between being served and being served again
}

func (c *client) run(ctx context.Context) {
	for retry := firstRetry; ctx.Err() == nil; retry = min(2*retry, longestRetry) {
		dialing, cancel := context.WithTimeout(ctx, answerWithin)
		conn, _, err := websocket.Dial(dialing, c.crowd.door()+"/api/v1"+c.path, &websocket.DialOptions{ //nolint:bodyclose // the library closes it
			HTTPClient: web, HTTPHeader: http.Header{"Authorization": {"Bearer " + c.token}},
		})
		cancel()
		if err == nil {
			c.conn, c.race, c.paused, retry = conn, "", true, firstRetry
			c.attend(ctx)
			_ = conn.CloseNow()
		}
		time.Sleep(retry/2 + rand.N(retry/2))
	}
}

// attend serves one connection until it ends or falls silent.
func (c *client) attend(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	frames := make(chan frame)
	go c.read(ctx, c.conn, frames)
	ticker := time.NewTicker(pace)
	defer ticker.Stop()
	for heardAt := time.Now(); time.Since(heardAt) < pingAfter+answerWithin; {
		audible := frames
		if c.deaf {
			audible, heardAt = nil, time.Now()
		}
		select {
		case <-ctx.Done():
			return
		case order := <-c.orders:
			order()
		case f, open := <-audible:
			if !open {
				return
			}
			heardAt = time.Now()
			c.hear(f)
		case <-ticker.C:
			if c.racer != nil && !c.paused {
				c.racer.tick(ctx)
			}
			if time.Since(heardAt) > pingAfter {
				c.send(object{"type": "ping"})
			}
		}
	}
}

func (c *client) read(ctx context.Context, conn *websocket.Conn, frames chan<- frame) {
	defer close(frames)
	for {
		_, data, err := conn.Read(ctx)
		if err != nil {
			switch websocket.CloseStatus(err) {
			case -1, websocket.StatusServiceRestart, websocket.StatusTryAgainLater:
			case 4000: // an attempt that this client gave up on has reached the lobby late
			default:
				c.crowd.ledger.complain("a client was told not to come back: %v", err)
			}
			return
		}
		var f frame
		if err := json.Unmarshal(data, &f); err != nil {
			c.crowd.ledger.complain("%v in %s", err, data)
		}
		select {
		case frames <- f:
		case <-ctx.Done():
			return
		}
	}
}

func (c *client) hear(f frame) {
	switch f.Type {
	case "paused":
		c.paused = true
	case "state":
		if f.Race != nil {
			c.race = f.Race.ID
		}
		if f.Lobby.Phase == "finished" {
			c.crowd.ledger.finished(c.race)
		}
		if c.racer != nil {
			c.racer.hearState(f)
		}
		c.paused = false
	case "board":
		c.crowd.ledger.shown(seat{c.race, f.Player}, *f.Board)
		if c.racer == nil {
			c.served(time.Now())
		}
	case "ack":
		c.racer.hearAck(f)
	case "reject":
		switch f.Code {
		case "unavailable", "out_of_order", "not_racing", "not_allowed", "rate_limited": // what crossed a pause or a start
		default:
			c.crowd.ledger.complain("a legal action was refused as %s", f.Code)
		}
	}
}

// send leaves a broken socket for read to find.
func (c *client) send(message object) {
	ctx, cancel := context.WithTimeout(context.Background(), answerWithin)
	defer cancel()
	data, _ := json.Marshal(message)
	_ = c.conn.Write(ctx, websocket.MessageText, data)
}

func (c *client) served(askedAt time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if askedAt.After(c.askedAt) {
		c.askedAt = askedAt
	}
	c.longest, c.servedAt = max(c.longest, time.Since(c.servedAt)), time.Now()
}

// racer plays a planned game in each race, a few actions ahead of the acks.
type racer struct {
	*client
	id   string
	wins bool // or else it may resign

	seat    seat
	plan    []string
	n, sent int
	sentAt  map[int]time.Time
	startAt time.Time // when to ask for the next race; zero unless it is this racer's to start
}

const (
	ahead        = 4
	aheadInHurry = 32
)

func (r *racer) hearState(f frame) {
	switch {
	case f.Lobby.Host != r.id || f.Lobby.Phase == "racing":
		r.startAt = time.Time{}
	case r.startAt.IsZero():
		r.startAt = time.Now()
	}
	if f.Board == nil {
		r.seat, r.plan = seat{}, nil
		return
	}
	if now := (seat{r.race, r.id}); now != r.seat {
		r.seat, r.plan, r.n, r.sent, r.sentAt = now, nil, 0, 0, map[int]time.Time{}
	}
	r.see(*f.Board)
	if r.paused { // all that is not on this board must be sent again
		r.sent = r.n
		clear(r.sentAt)
	}
}

func (r *racer) hearAck(f frame) {
	r.crowd.ledger.acknowledged(r.seat, f.N)
	r.see(*f.Board)
	r.served(r.sentAt[f.N])
	delete(r.sentAt, f.N)
}

func (r *racer) see(b board) {
	if b.N < r.n {
		r.crowd.ledger.complain("%v went back from action %d to %d", r.seat, r.n, b.N)
	}
	r.crowd.ledger.shown(r.seat, b)
	r.n, r.sent = b.N, max(r.sent, b.N)
}

func (r *racer) tick(ctx context.Context) {
	if !r.startAt.IsZero() && time.Now().After(r.startAt) {
		r.send(object{"type": "start"})
		r.startAt = time.Now().Add(time.Second)
	}
	if r.plan == nil && r.seat.race != "" {
		r.plan = r.crowd.plan(ctx, r.seat, r.wins)
	}
	if r.plan == nil {
		return
	}
	if r.n == len(r.plan) { // a resend shows that a racer who has finished is still served
		r.act(r.n)
	}
	last := min(r.sent+1, r.n+ahead)
	if r.crowd.hurried.Load() {
		last = r.n + aheadInHurry
	}
	for r.sent < min(last, len(r.plan)) {
		r.sent++
		r.act(r.sent)
	}
}

func (r *racer) act(n int) {
	if r.sentAt[n].IsZero() || n == r.n && time.Since(r.sentAt[n]) > pace {
		r.sentAt[n] = time.Now()
	}
	r.send(servertest.Message(n, r.plan[n-1]))
}

// resend repeats the last acknowledged action and those after it, in that many
// messages. It reports false early in a race.
func (r *racer) resend(messages int) bool {
	if r.plan == nil || r.n < ahead {
		return false
	}
	for i := range messages {
		n := r.n + i%(r.sent-r.n+1)
		r.send(servertest.Message(n, r.plan[n-1]))
	}
	return true
}
