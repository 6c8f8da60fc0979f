package solver

import (
	"math"
	"math/bits"
	"slices"
)

// niches keep a beam varied. A knot is a card that is face down, or that lies on
// any but the next rank. Untying one cannot be undone by a move, so positions
// with as many knots in each column are mostly one idea in different orders,
// and only a few of them get a place.
type niches struct {
	taken []uint8 // by a hash of the knots
	shift int
	most  uint8
}

// reset starts a level of that width.
func (n *niches) reset(width, share int) {
	size := bits.Len(uint(width)) + 4
	n.taken, n.shift = slices.Grow(n.taken[:0], 1<<size)[:1<<size], 32-size
	clear(n.taken)
	n.most = uint8(min(1+share*int(math.Sqrt(float64(width)))/100, math.MaxUint8))
}

// full reports whether a niche has no place left. Positions without a knot are
// nearly won, and always find one.
func (n *niches) full(knots uint32) bool { return *n.of(knots) >= n.most && knots != 0 }

func (n *niches) take(knots uint32) { *n.of(knots)++ }

func (n *niches) of(knots uint32) *uint8 { return &n.taken[knots*0x9e3779b1>>(n.shift&31)] }

// knotsOf returns a column's term of a position's knots.
func knotsOf(c uint8, p *pile) uint32 { return uint32(p.knots) << (3 * c & 31) }
