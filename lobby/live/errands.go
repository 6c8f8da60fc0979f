package live

import (
	"context"
	"time"

	"spiderrace/game"
	"spiderrace/game/solver"
	"spiderrace/lobby"
)

const (
	// maxHeld bounds the host's commands that wait for a deal. More are refused.
	maxHeld       = 8
	errandTimeout = time.Minute
)

var (
	errPreparing = game.Refuse("rate_limited", "The deal is still being prepared. Wait a moment.")
	errDropped   = game.Refuse("out_of_order", "That was sent behind a request that failed, so it was not carried out.")
)

// errands is the slow work that a room has sent off its goroutine.
type errands struct {
	preparing *errand   // a deal is being fetched or a seed verified
	solving   bool      // and that takes the solver
	held      []command // the host's later commands, which must keep their order
	hints     map[string]*hints
}

type command struct {
	from    *Viewer
	message *Message
}

type errand struct{ cancel context.CancelFunc }

// hints is one racer's guide, and the search under way for them, if any.
type hints struct {
	guide  *solver.Guide
	search *errand
	n      int
}

// send runs work elsewhere, and then what it returns back on the room's
// goroutine, unless the errand has been cancelled by then.
func (r *Room) send(work func(context.Context) (then func())) *errand {
	wanted, cancel := context.WithCancel(r.hub.stopping)
	r.hub.helpers.Go(func() {
		ctx, stop := context.WithTimeout(wanted, errandTimeout)
		defer stop()
		then := work(ctx)
		r.post(func() {
			defer cancel()
			if wanted.Err() == nil && r.lobby != nil {
				then()
			}
		})
	})
	return &errand{cancel}
}

func (e *errands) dropErrands() {
	if e.preparing != nil {
		e.preparing.cancel()
	}
	for _, h := range e.hints {
		if h.search != nil {
			h.search.cancel()
		}
	}
	*e = errands{}
}

// prepare obeys the host's commands about the next race, in the order they came.
func (r *Room) prepare(v *Viewer, m *Message) error {
	if err := r.lobby.CanPlan(v.player.ID); err != nil {
		return err
	}
	switch {
	case len(r.held) >= maxHeld:
		return errPreparing
	case r.preparing != nil:
		r.held = append(r.held, command{v, m})
		return nil
	case m.Type == "start":
		return r.start(v)
	case m.Type == "add_bot":
		return r.lobby.AddBot(v.player.ID, m.Pace)
	}
	return r.configure(v, m)
}

func (r *Room) prepared(v *Viewer, err error) {
	if err != nil {
		r.reject(v, noNumber, err)
	}
	held := r.held
	r.preparing, r.held = nil, nil
	r.setSolving(false)
	for _, c := range held {
		if err != nil { // a start behind a refused seed was meant for that seed
			r.reject(c.from, noNumber, errDropped)
		} else {
			r.handle(c.from, c.message, time.Now())
		}
	}
}

func (r *Room) setSolving(solving bool) {
	r.lobbyChanged = r.lobbyChanged || r.solving != solving
	r.solving = solving
}

func (r *Room) start(v *Viewer) error {
	host, plan := v.player.ID, r.lobby.Plan()
	begin := func(deal lobby.Deal) error { return r.lobby.Start(host, lobby.NewID(), deal, r.hub.Countdown) }
	switch err := r.lobby.CanStart(host); {
	case err != nil:
		return err
	case plan.Settings.ChosenSeed:
		return begin(plan.Chosen)
	case !plan.Settings.Winnable:
		return begin(lobby.Deal{Seed: game.NewSeed()})
	}
	r.preparing = r.send(func(ctx context.Context) func() {
		deal, err := r.hub.Deals.Take(ctx, host, plan.Settings.Suits, func() {
			r.post(func() { r.setSolving(r.preparing != nil) })
		})
		return func() {
			if err == nil {
				err = begin(deal)
			}
			r.prepared(v, err)
		}
	})
	return nil
}

func (r *Room) configure(v *Viewer, m *Message) error {
	var change lobby.SettingsChange
	if err := Decode(m.Settings, &change); err != nil {
		return err
	}
	host := v.player.ID
	plan, err := r.lobby.Plan().With(change)
	if err != nil {
		return err
	}
	if !plan.Unverified() {
		return r.lobby.SetPlan(host, plan)
	}
	r.setSolving(true)
	r.preparing = r.send(func(ctx context.Context) func() {
		plan, err := r.hub.Deals.Workers.Verify(ctx, host, plan)
		return func() {
			if err == nil {
				err = r.lobby.SetPlan(host, plan)
			}
			r.prepared(v, err)
		}
	})
	return nil
}

// hint answers at once on a known line, and otherwise when the solver has searched.
func (r *Room) hint(v *Viewer, n int, at time.Time) error {
	id := v.player.ID
	if r.ackResend(v, n, at) {
		return nil
	}
	if err := r.lobby.Check(id, n, game.Hint); err != nil {
		return err
	}
	played, deck, line := r.lobby.Game(id)
	h := r.hints[id]
	if h == nil {
		if r.hints == nil {
			r.hints = map[string]*hints{}
		}
		h = &hints{guide: solver.NewGuide(deck, line)}
		r.hints[id] = h
	}
	if h.search != nil {
		return nil // a resend: the answer goes to whichever socket has the seat by then
	}
	if action, ok := h.guide.Known(*played.Table()); ok {
		return r.advise(id, n, solver.Advice{Verdict: solver.Winnable, Action: action}, at)
	}
	steps := played.Steps()
	h.n = n
	h.search = r.send(func(ctx context.Context) func() {
		advice, err := r.hub.Deals.Workers.Advise(ctx, id, h.guide, steps)
		return func() {
			h.search = nil
			if err == nil {
				err = r.advise(id, n, advice, time.Time{})
			}
			if seat := r.seatOf(id); err != nil && seat != nil {
				r.reject(seat, n, err)
			}
		}
	})
	return nil
}

func (r *Room) advise(id string, n int, advice solver.Advice, asked time.Time) (err error) {
	v := r.seatOf(id)
	switch {
	case v == nil: // nobody pays for a hint that they cannot be shown
		return nil
	case advice.Verdict == solver.Winnable:
		err = r.lobby.Play(id, n, game.Hint)
	default:
		err = r.lobby.Pass(id, n)
	}
	if err == nil {
		r.ack(v, n, &advice, asked)
	}
	return err
}

// dropStaleHint stops a search for a board that has since changed.
func (r *Room) dropStaleHint(id string) {
	if h := r.hints[id]; h != nil && h.search != nil && r.lobby.Applied(id, h.n) {
		h.search.cancel()
		h.search = nil
		r.reject(r.seatOf(id), h.n, lobby.ErrOutOfOrder)
	}
}

// dropHints forgets the guides and searches of a race that is over.
func (r *Room) dropHints() {
	for id, h := range r.hints {
		if h.search != nil {
			h.search.cancel()
			if seat := r.seatOf(id); seat != nil {
				r.reject(seat, h.n, lobby.ErrOutOfOrder)
			}
		}
	}
	r.hints = nil
}
