// Package solving keeps the solver off every move's path: it bounds how much of
// it runs at once, and keeps a pool of verified deals ready.
package solving

import (
	"context"
	"sync"
	"time"

	"spiderrace/game"
)

const (
	// Past either, a job is refused at once. Three lets a hint follow a cancelled one during a post-mortem.
	maxJobs          = 256
	maxJobsPerPlayer = 3

	// A player may use a quarter of a worker, and a minute of it in a burst.
	playerShare = 4
	playerBurst = time.Minute
)

var (
	errBusy      = game.Refuse("unavailable", "The solver is busy. Try again in a moment.")
	errStillAtIt = game.Refuse("rate_limited", "The solver is still working on your last requests.")
	errUsedUp    = game.Refuse("rate_limited", "You have kept the solver busy for a while. Try again in a minute.")
)

// Workers runs solver jobs in the order they come, a few at a time.
type Workers struct {
	slots   chan struct{}
	observe func(job string, took time.Duration)

	mu        sync.Mutex
	jobs      int // waiting or running
	jobsOf    map[string]int
	paidUntil map[string]time.Time // when each player's use so far is within their share
	interrupt context.CancelFunc   // stops the idle job, if one is running
}

// NewWorkers returns n workers. observe is told of each stretch of solver time.
func NewWorkers(n int, observe func(job string, took time.Duration)) *Workers {
	return &Workers{
		slots: make(chan struct{}, n), observe: observe,
		jobsOf: map[string]int{}, paidUntil: map[string]time.Time{},
	}
}

// run waits for a worker and runs a player's job on it. A long job calls yield
// between its searches, to let those behind it go first.
func (w *Workers) run(ctx context.Context, player, job string, work func(yield func())) error {
	if err := w.admit(player); err != nil {
		return err
	}
	var used time.Duration
	defer func() { w.charge(player, used) }()

	select {
	case w.slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	since := time.Now()
	release := func() {
		took := time.Since(since)
		<-w.slots
		used += took
		w.observe(job, took)
	}
	defer release()
	work(func() {
		release()
		w.slots <- struct{}{}
		since = time.Now()
	})
	return ctx.Err()
}

func (w *Workers) admit(player string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.jobsOf[player] >= maxJobsPerPlayer:
		return errStillAtIt
	case time.Until(w.paidUntil[player]) > playerBurst*playerShare:
		return errUsedUp
	case w.jobs >= maxJobs:
		return errBusy
	}
	w.jobs++
	w.jobsOf[player]++
	if w.interrupt != nil {
		w.interrupt()
	}
	return nil
}

func (w *Workers) charge(player string, used time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.jobs--
	if w.jobsOf[player]--; w.jobsOf[player] == 0 {
		delete(w.jobsOf, player)
	}
	now := time.Now()
	for other, until := range w.paidUntil {
		if until.Before(now) {
			delete(w.paidUntil, other)
		}
	}
	if _, owes := w.paidUntil[player]; !owes {
		w.paidUntil[player] = now
	}
	w.paidUntil[player] = w.paidUntil[player].Add(used * playerShare)
}

// idle runs work only if no player's job is there, and cancels its context
// when one comes. It returns the time used. Only one goroutine may call it.
func (w *Workers) idle(ctx context.Context, job string, work func(context.Context)) time.Duration {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	w.mu.Lock()
	free := w.jobs == 0
	if free {
		w.interrupt = cancel
		w.slots <- struct{}{}
	}
	w.mu.Unlock()
	if !free {
		return 0
	}
	since := time.Now()
	work(ctx)
	<-w.slots
	took := time.Since(since)
	w.observe(job, took)
	return took
}
