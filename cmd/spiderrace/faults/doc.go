// Package faults holds no code, only the tests that break a running server.
//
// They build the real program and run it on a real Postgres. A crowd of racers
// and spectators plays over the public protocol, reconnects and resends, and
// writes all that it is told into a ledger. After each fault an audit replays
// what Postgres holds through package game, and compares the two.
//
//	crowd → (nginx) → node → relay → Postgres
//	  ↓                                 ↓
//	ledger ─────────── audit ───────────┘
//
// TestSoak makes each kind of fault once, or as many as -faults says, in an
// order that -seed decides. The build tag "proxy" puts nginx in front of a
// cluster. Times are printed and never asserted.
package faults
