package main

import (
	"bytes"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

const ackPrefix = `{"type":"ack","n":`

// racer plays a script without waiting for answers, and checks each one.
type racer struct {
	*socket
	script script
	judged bool // a relay's acks hold no board to check

	acked, received atomic.Int64 // actions, and bytes

	mu   sync.Mutex
	sent []sentMove
}

type sentMove struct {
	due   time.Time
	tally *tally
}

func (r *racer) move(due time.Time, t *tally) error {
	r.mu.Lock()
	r.sent = append(r.sent, sentMove{due, t})
	n := len(r.sent)
	r.mu.Unlock()
	if n > len(r.script) {
		return errors.New("a racer has run out of moves: lower --time")
	}
	t.sent.Add(1)
	return r.send(r.script[n-1].frame)
}

// moves returns what has been sent so far.
func (r *racer) moves() []sentMove {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.sent
}

// listen fails the run unless it lasts as long as the run does.
func (r *racer) listen(run *run) { run.fail(r.hear()) }

// hear reads until the whole script is acknowledged.
func (r *racer) hear() error {
	for int(r.acked.Load()) < len(r.script) {
		frame, err := r.read()
		if err != nil {
			return fmt.Errorf("a racer was dropped: %w", err)
		}
		r.received.Add(int64(len(frame)))
		if err := r.check(frame); err != nil {
			return err
		}
	}
	return nil
}

func (r *racer) check(frame []byte) error {
	n, isAck := cutNumber(frame, ackPrefix)
	if !isAck {
		if bytes.HasPrefix(frame, []byte(`{"type":"reject"`)) || bytes.HasPrefix(frame, []byte(`{"type":"paused"`)) {
			return fmt.Errorf("a racer was told %s", frame)
		}
		return nil
	}
	sent := r.moves()
	if wanted := int(r.acked.Load()) + 1; n != wanted || n > len(sent) {
		return fmt.Errorf("ack %d came after %d acks of %d actions", n, wanted-1, len(sent))
	}
	if r.judged && !bytes.Contains(frame, r.script[n-1].board) {
		return fmt.Errorf("ack %d lacks %s: %s", n, r.script[n-1].board, frame)
	}
	r.acked.Add(1)
	move := sent[n-1]
	move.tally.ackBytes.Add(int64(len(frame)))
	move.tally.acks.add(time.Since(move.due))
	return nil
}
