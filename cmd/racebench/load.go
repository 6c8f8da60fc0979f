package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"
)

// field is the racers of a scenario.
type field []*racer

// tally is what became of the moves of one stretch of load.
type tally struct {
	sent, ackBytes atomic.Int64
	acks           histogram
	boards         histogram // as spectators see them
}

func (t *tally) settled() bool { return t.acks.count() == t.sent.Load() }

// offer has every racer move at a steady rate, each at a moment of their own, until ctx ends.
// Moves that it could not send on time are sent late, and timed from when they were due.
func (f field) offer(ctx context.Context, perSecond float64, t *tally) error {
	period := time.Duration(float64(time.Second) / perSecond)
	random := rand.New(rand.NewPCG(1, 1))
	order, offsets := random.Perm(len(f)), make([]time.Duration, len(f))
	for i := range offsets {
		offsets[i] = time.Duration(random.Int64N(int64(period)))
	}
	slices.Sort(offsets)
	const nap = 50 * time.Millisecond // how soon the end is noticed
	for round := time.Now(); ; round = round.Add(period) {
		for i, offset := range offsets {
			due := round.Add(offset)
			for time.Now().Before(due) && ctx.Err() == nil {
				time.Sleep(min(time.Until(due), nap))
			}
			if end, timed := ctx.Deadline(); timed && due.After(end) || !timed && ctx.Err() != nil {
				return nil
			}
			if err := f[order[i]].move(due, t); err != nil {
				return err
			}
		}
	}
}

func (f field) moves() (n int) {
	for _, r := range f {
		n += len(r.moves())
	}
	return n
}

func (f field) received() (bytes int64) {
	for _, r := range f {
		bytes += r.received.Load()
	}
	return bytes
}

// play offers load for a time, and waits for its acks.
func (r *run) play(f field, perSecond float64, d time.Duration) (*tally, error) {
	d = max(d, time.Duration(float64(time.Second)/perSecond))
	r.step("%d racers make %.0f moves a second for %s", len(f), float64(len(f))*perSecond, d)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.ctx), d) // a run that ends closes the sockets
	defer cancel()
	t := &tally{}
	return t, cmp.Or(f.offer(ctx, perSecond, t), r.settle(t))
}

// playDuring offers load for as long as something else takes, and waits for its acks.
func (r *run) playDuring(f field, perSecond float64, other func() error) (*tally, error) {
	ctx, cancel := context.WithCancel(r.ctx)
	defer cancel()
	done := make(chan error, 1)
	go func() {
		done <- other()
		cancel()
	}()
	t := &tally{}
	if err := f.offer(ctx, perSecond, t); err != nil {
		r.fail(err)
	}
	return t, cmp.Or(<-done, r.settle(t))
}

func (r *run) settle(t *tally) error {
	if !eventually(r.ctx, patience, t.settled) {
		return fmt.Errorf("%d of %d moves were never acknowledged", t.sent.Load()-t.acks.count(), t.sent.Load())
	}
	return nil
}

// cost is a stretch of load with the CPU time that it took.
type cost struct {
	*tally
	micros []float64 // a move, for each process that was watched
}

const warmUp = 4 * time.Second

// weigh plays after a warm-up, and watches processes meanwhile.
func (r *run) weigh(f field, perSecond float64, d time.Duration, watched ...process) (c cost, err error) {
	if _, err := r.play(f, perSecond, r.lasting(warmUp)); err != nil {
		return c, err
	}
	var before []time.Duration
	for _, p := range watched {
		before = append(before, p.cpu())
	}
	if c.tally, err = r.play(f, perSecond, r.lasting(d)); err != nil {
		return c, err
	}
	for i, p := range watched {
		c.micros = append(c.micros, float64((p.cpu()-before[i]).Microseconds())/float64(c.acks.count()))
	}
	return c, nil
}
