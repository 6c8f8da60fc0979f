package solver

import "context"

// Work is a budget counted in positions looked at, so that a search ends at the
// same point on any machine. Zero means no limit but the context.
type Work int64

// Second is about one second of one core of a current server.
const Second Work = 6_000_000

// part returns an nth of a budget, which is no limit only if the whole is none.
func (w Work) part(n Work) Work { return (w + n - 1) / n }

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
	const lookEvery = 2048
	m.nextLook = m.spent + lookEvery
	m.out = m.out || m.budget != 0 && m.spent >= m.budget || m.ctx.Err() != nil
}
