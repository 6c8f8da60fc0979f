package solver

import "context"

// Work is a budget counted in positions looked at, so that a search ends at the
// same point on any machine. Zero means no limit but the context.
type Work int64

// Second is about one second of one core of a current server.
const Second Work = 2_000_000

// lookEvery is the work between two looks at the budget and the context: about a millisecond.
const lookEvery = 2048

// meter counts a search's work against its budget and its context.
type meter struct {
	ctx                     context.Context
	budget, spent, nextLook Work
	out                     bool
}

// spend counts work and reports whether the search may go on.
func (m *meter) spend(work Work) bool {
	m.spent += work
	if m.spent >= m.nextLook {
		m.look()
	}
	return !m.out
}

func (m *meter) look() {
	m.nextLook = m.spent + lookEvery
	if m.budget > 0 {
		m.nextLook = min(m.nextLook, m.budget)
	}
	m.out = m.out || m.budget != 0 && m.spent >= m.budget || m.ctx.Err() != nil
}
