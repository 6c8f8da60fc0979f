//go:build unix

package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"spiderrace/game"
	"spiderrace/server/servertest"
)

// crowd is racers and spectators who play one ranked race after another.
type crowd struct {
	*site
	ledger     *ledger
	racers     []*client
	spectators []*client
	hurried    atomic.Bool
	leave      func()
}

// gather opens a lobby of each size, with a spectator, and returns once all are playing.
func gather(s *site, sizes ...int) *crowd {
	c := &crowd{site: s, ledger: newLedger()}
	for _, size := range sizes {
		var invite servertest.Invite
		for i := range size {
			player := servertest.NewPlayer(s.t, s.door(), fmt.Sprint("Racer ", len(c.racers)+1))
			if i == 0 {
				invite = player.Open("/lobbies", object{"time_limit_s": 0})
			}
			seated := &client{path: "/lobbies/" + invite.Code + "/ws", token: player.Token}
			seated.racer = &racer{client: seated, id: player.ID, wins: i == 0}
			c.racers = append(c.racers, seated)
		}
		c.spectators = append(c.spectators, &client{path: "/watch/" + invite.WatchID + "/ws"})
	}
	ctx, stop := context.WithCancel(s.t.Context())
	var running sync.WaitGroup
	for _, each := range c.everyone() {
		each.crowd, each.orders = c, make(chan func())
		running.Go(func() { each.run(ctx) })
	}
	c.leave = func() {
		stop()
		running.Wait()
	}
	s.t.Cleanup(c.leave)
	c.awaitPlay(c.everyone()...)
	return c
}

func (c *crowd) everyone() []*client { return slices.Concat(c.racers, c.spectators) }

// awaitPlay returns when each racer has an ack for something sent from now on, and each spectator a new board.
func (c *crowd) awaitPlay(clients ...*client) {
	c.t.Helper()
	since := time.Now()
	for _, each := range clients {
		await(c.t, "play at "+each.path, func() bool {
			must(c.t, c.ledger.complaint())
			each.mu.Lock()
			defer each.mu.Unlock()
			return each.askedAt.After(since)
		})
	}
}

// longestWait returns the longest that a racer went unserved since the last call.
func (c *crowd) longestWait() (longest time.Duration) {
	for _, each := range c.racers {
		each.mu.Lock()
		longest, each.longest = max(longest, each.longest), 0
		each.mu.Unlock()
	}
	return longest
}

// hurry makes the racers play at full speed until done is called, so that a race ends soon.
func (c *crowd) hurry() (done func()) {
	c.hurried.Store(true)
	return func() { c.hurried.Store(false) }
}

// order has a client do something once it is connected, and again until it reports success.
func (c *client) order(try func() bool) {
	c.crowd.t.Helper()
	done := make(chan bool)
	await(c.crowd.t, "a client to take an order", func() bool {
		select {
		case c.orders <- func() { done <- try() }:
			return <-done
		default:
			return false
		}
	})
}

// plan reads a race's winning line from the log, as no player could, and makes
// one racer's game of it. It returns nil while Postgres is away.
func (c *crowd) plan(ctx context.Context, of seat, wins bool) (plan []string) {
	conn, err := c.connect(ctx)
	if err != nil {
		return nil
	}
	defer conn.Close(ctx)
	var text string
	if conn.QueryRow(ctx, `
		SELECT e #>> '{start,deal,line}' FROM (SELECT convert_from(data, 'UTF8')::jsonb AS e FROM events) log
		WHERE e #>> '{start,id}' = $1`, of.race).Scan(&text) != nil {
		return nil
	}
	line, err := game.ParseLine(text)
	if err != nil {
		c.ledger.complain("the line of %s: %v", of.race, err)
		return nil
	}
	for i, action := range line {
		if i < len(line)-1 && rand.N(10) == 0 {
			plan = append(plan, action.String(), "undo")
		}
		plan = append(plan, action.String())
	}
	if !wins && rand.N(2) == 0 {
		plan = append(plan[:len(plan)/2+rand.N(len(plan)/2)], "resign")
	}
	c.ledger.planned(of, plan)
	return plan
}
