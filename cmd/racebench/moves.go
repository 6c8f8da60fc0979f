package main

import (
	"fmt"
	"time"
)

// comparison is one load on the server and on the relay.
type comparison struct {
	server, relay       cost
	serverKiB, relayKiB float64 // a racer
	walBytes            float64 // a move
}

// compare plays the same load on the server, and then on the relay, whose acks are as long on average.
func (r *run) compare(racers int, perSecond float64, d time.Duration) (c comparison, err error) {
	err = r.within(func(r *run) error {
		s, err := r.openSite()
		if err != nil {
			return err
		}
		empty := s.kib()
		f, err := s.seat(s.server, racers)
		if err != nil {
			return err
		}
		s.profile(r.lasting(warmUp + d))
		written, err := s.walBytes()
		if err != nil {
			return err
		}
		if c.server, err = r.weigh(f, perSecond, d, s.process, s.postgres); err != nil {
			return err
		}
		c.serverKiB = (s.kib() - empty) / float64(len(f))
		c.walBytes, err = s.walBytes()
		c.walBytes = (c.walBytes - written) / float64(f.moves())
		return err
	})
	if err != nil {
		return c, err
	}
	err = r.within(func(r *run) error {
		relay, err := r.openRelay()
		if err != nil {
			return err
		}
		empty := relay.kib()
		f, err := r.seatAtRelay(relay, racers, int(c.server.ackBytes.Load()/c.server.acks.count()))
		if err != nil {
			return err
		}
		c.relay, err = r.weigh(f, perSecond, d, relay.process)
		c.relayKiB = (relay.kib() - empty) / float64(len(f))
		return err
	})
	if err == nil {
		r.report("ack, server", "%s", &c.server.acks)
		r.report("ack, relay", "%s", &c.relay.acks)
	}
	return c, err
}

// reportCost returns the CPU a move of the server and of Postgres, as multiples of the relay's.
func (r *run) reportCost(c comparison) (server, postgres float64) {
	server, postgres, relay := c.server.micros[0], c.server.micros[1], c.relay.micros[0]
	r.report("CPU a move", "server %.1f µs, Postgres %.1f µs, relay %.1f µs", server, postgres, relay)
	r.report("write-ahead log a move", "%.0f bytes", c.walBytes)
	r.report("memory a racer", "server %.1f KiB, relay %.1f KiB", c.serverKiB, c.relayKiB)
	return server / relay, postgres / relay
}

func idle(r *run) error {
	c, err := r.compare(lobbySize, 2, 10*time.Second)
	if err == nil {
		r.atMost("median ack", c.server.acks.percentile(50), 3, " ms")
	}
	return err
}

func thousand(r *run) error {
	c, err := r.compare(1000, 2, 20*time.Second)
	if err == nil {
		server, _ := r.reportCost(c)
		r.atMost("server CPU over the relay's", server, 1.25, "×")
	}
	return err
}

func fourThousand(r *run) error {
	const long = 50 * time.Second // so that every game has over 100 actions when memory is read
	c, err := r.compare(4000, 2, long)
	if err == nil {
		server, postgres := r.reportCost(c)
		r.atMost("server CPU over the relay's", server, 1.25, "×")
		r.atMost("server and Postgres CPU over the relay's", server+postgres, 1.4, "×")
		r.atMost("memory a racer, with their game", c.serverKiB, 30, " KiB")
	}
	return err
}

func tenThousand(r *run) error {
	c, err := r.compare(10_000, 0.5, 30*time.Second)
	if err == nil {
		r.reportCost(c)
		r.atMost("p99 ack, with nobody dropped", c.server.acks.percentile(99), 50, " ms")
	}
	return err
}

// hop measures a socket that one node passes on to another.
func hop(r *run) error {
	for _, way := range []string{"direct", "through a second node"} {
		err := r.within(func(r *run) error {
			s, err := r.openSite()
			if err != nil {
				return err
			}
			second, err := s.addNode()
			if err != nil {
				return err
			}
			door, empty := second, second.kib()
			if way == "direct" {
				door = s.server
			}
			f, err := s.seat(door, 1000)
			if err != nil {
				return err
			}
			c, err := r.weigh(f, 2, 12*time.Second, s.process, second.process)
			if err != nil {
				return err
			}
			r.report("ack, "+way, "%s", &c.acks)
			r.report("CPU a move, "+way, "the lobby's node %.1f µs, the second %.1f µs", c.micros[0], c.micros[1])
			if door == second {
				r.report("memory a socket on the second node", "%.1f KiB", (second.kib()-empty)/float64(len(f)))
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// bigLobby compares what one racer receives in lobbies of several sizes. If that is level, the lobby's traffic is linear.
func bigLobby(r *run) error {
	s, err := r.openSite()
	if err != nil {
		return err
	}
	var traffic []float64
	for _, size := range []int{10, 100} {
		_, f, err := s.endlessRace(s.server, min(r.count(size), size))
		if err != nil {
			return err
		}
		began := time.Now()
		t, err := r.play(f, 2, r.lasting(15*time.Second))
		if err != nil {
			return err
		}
		each := float64(f.received()) / 1024 / float64(len(f)) / time.Since(began).Seconds()
		r.report(fmt.Sprintf("lobby of %d", len(f)), "%.1f KiB a second to each racer; ack %s", each, &t.acks)
		traffic = append(traffic, each)
	}
	r.atMost("a racer's traffic, ten times the lobby", traffic[1]/traffic[0], 2, "×")
	return nil
}
