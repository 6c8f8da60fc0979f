package live

import (
	"context"
	"errors"
	"time"

	"spiderrace/lobby"
)

const (
	leaseTTL     = 5 * time.Second
	renewEvery   = 500 * time.Millisecond
	renewTimeout = 2 * time.Second
	retryEvery   = 250 * time.Millisecond
)

// lease is this node's right to run lobbies. After any lapse the node takes a
// new one under a new name: the old one's last renewal then tells every node,
// this one too, since when its lobbies have been down.
type lease struct {
	node  string
	until time.Time // by this process's clock, which notices a freeze before the database can say so
}

// valid asks the wall clock too: race clocks follow it, and the monotonic one stands while a laptop sleeps.
func (l *lease) valid() bool {
	now := time.Now()
	return l != nil && now.Before(l.until) && now.Round(0).Before(l.until)
}

// holdLease renews the lease, or takes a new one, until ctx ends or the node is replaced.
func (h *Hub) holdLease(ctx context.Context) error {
	for sleep(ctx, renewEvery); ctx.Err() == nil; {
		if held := h.lease.Load(); held != nil {
			err := h.renew(ctx, held)
			if errors.Is(err, ErrReplaced) {
				return err
			}
			if err != nil && ctx.Err() == nil {
				h.Logger.Warn("play is paused until the database is back", "error", err)
				h.lease.Store(nil)
				h.alarmRooms()
				continue
			}
			sleep(ctx, renewEvery)
		} else if h.TakeLease(ctx) == nil {
			h.Logger.Info("the database is back, and play goes on")
			h.alarmRooms()
		} else {
			sleep(ctx, retryEvery)
		}
	}
	return nil
}

// TakeLease makes this node one that runs lobbies.
func (h *Hub) TakeLease(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, renewTimeout)
	defer cancel()
	taken := &lease{h.process + "." + lobby.NewID(), time.Now().Add(leaseTTL)}
	if err := h.Leases.Lease(ctx, taken.node, h.NodeURL, leaseTTL); err != nil {
		return err
	}
	h.lease.Store(taken)
	return nil
}

func (h *Hub) renew(ctx context.Context, held *lease) (err error) {
	for range 2 { // one cut connection is no outage
		renewed := &lease{held.node, time.Now().Add(leaseTTL)}
		attempt, cancel := context.WithTimeout(ctx, renewTimeout)
		err = h.Leases.Renew(attempt, held.node, leaseTTL)
		cancel()
		if err == nil {
			h.lease.Store(renewed)
			break
		}
	}
	return err
}

func (h *Hub) resign(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if held := h.lease.Load(); held != nil {
		if err := h.Leases.Resign(ctx, held.node); err != nil {
			h.Logger.Warn("other nodes must wait for this one's lease to run out", "error", err)
		}
	}
}
