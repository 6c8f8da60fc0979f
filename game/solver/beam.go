package solver

import (
	"math"
	"slices"

	"spiderrace/game"
)

// A position is a table that the beam has kept.
type position struct {
	cols  columns
	hash  uint64
	cost  int32
	trace int32  // the last step on the way here, or -1
	downs uint32 // a hash of the face-down counts
	steps int32
}

// A trace is a step, linked to the step before it.
type trace struct {
	before int32
	move   move
}

// A pass is one run of the beam search from a table to the end of the stock.
type pass struct {
	*weights
	width    int
	patience int    // levels added to the weights' own
	salt     uint32 // varies the weights of one pass against the next; zero leaves them alone
	shorter  int    // if not zero, only lines with fewer steps count
}

// beam searches one row of the stock at a time. Level by level it makes every
// promising move from the positions it holds and keeps the cheapest results.
// When they stop getting better, it deals on the best that it has met.
type beam struct {
	piles
	pass
	meter *meter
	stock []game.Card
	scale scale
	keys  [game.Columns]uint64 // what each column's hash is multiplied by

	kept    []position // every position kept since the last deal
	dealt   []position
	traces  []trace
	seen    hashSet
	choices choices
	shares  [1 << shareBits]uint16
	crowded bool // a level had more positions than the width
}

const (
	shareBits = 10

	// These two bound the memory of a pass, which ends early if it reaches one.
	maxKept   = 600_000
	maxTraces = 2_400_000
)

// run returns a winning line, or nil.
func (b *beam) run(t *game.Table, p pass) game.Line {
	b.start(t, p)
	for len(b.kept) > 0 && !b.meter.out {
		if won := b.explore(); won != nil {
			return b.line(won)
		}
		if len(b.stock) == 0 {
			break
		}
		b.deal()
	}
	return nil
}

func (b *beam) start(t *game.Table, p pass) {
	b.pass, b.stock, b.crowded = p, t.Stock(), false
	for under := range b.links {
		for over := range b.links[under] {
			noise := (uint32(under*cardCodes+over) * p.salt * 0x9e3779b1) >> 28
			b.links[under][over] = int16(max(0, p.link(game.Card(under), game.Card(over))) + int(noise))
		}
	}
	b.reset()
	b.traces = b.traces[:0]
	b.enterRow()
	root := position{cols: b.lay(t, int16(p.faceDown)), trace: -1}
	b.appraise(&root)
	b.seen.add(root.hash)
	b.kept = append(b.kept[:0], root)
}

// enterRow prepares for the positions that have the present stock.
func (b *beam) enterRow() {
	const setUp = 100
	b.meter.spend(setUp)
	b.scale.set(b.weights, &b.links, b.stock)
	b.scale.width = max(1, b.width*b.scale.width/100)
	b.seen.reset(min(b.scale.width*32, maxKept))
	for c := range b.keys {
		// Once the stock is gone, the order of the columns does not matter.
		b.keys[c] = 0x9e3779b97f4a7c15 + uint64(c*len(b.stock))*0xbf58476d1ce4e5b9
	}
}

func (b *beam) hashOf(c uint8, p *pile) uint64 {
	h := uint64(p.hash) * b.keys[c]
	return h ^ h>>29
}

func downsOf(c uint8, p *pile) uint32 { return uint32(p.down) << (3 * c) }

// appraise works out a position's cost and hashes from its columns.
func (b *beam) appraise(p *position) {
	p.hash, p.downs, p.cost = 0, 0, p.steps*int32(b.scale.step)
	empty := 0
	for c, id := range p.cols {
		top := &b.all[id]
		p.hash += b.hashOf(uint8(c), top)
		p.downs += downsOf(uint8(c), top)
		p.cost += b.scale.price(c, top.mess, top.last)
		if id == 0 {
			empty++
		}
	}
	p.cost += b.scale.empties[empty]
}

// explore moves cards without dealing, and returns a won position if it meets one.
func (b *beam) explore() *position {
	best, stale := int32(math.MaxInt32), 0
	for level := 0; level < len(b.kept) && stale*10 < b.scale.patience+10*b.patience; stale++ {
		if cost := b.kept[level].cost; cost < best {
			best, stale = cost, 0
		}
		b.choices.reset(best + int32(b.scale.slack*(4+b.patience)/4))
		for ; level < len(b.kept); level++ {
			p := &b.kept[level]
			if len(b.stock) == 0 && p.cols == (columns{}) {
				return p
			}
			if !b.meter.spend(1) {
				return nil
			}
			if b.shorter == 0 || int(p.steps)+1 < b.shorter {
				b.offerMoves(p, int32(level))
			}
		}
		if len(b.kept)+b.scale.width > maxKept || len(b.traces) > maxTraces {
			break
		}
		b.keepBest()
	}
	return nil
}

// keepBest makes the next level from the cheapest moves that lead somewhere new.
func (b *beam) keepBest() {
	clear(b.shares[:])
	most := uint16(max(2, b.scale.width*b.share/1000))
	room := b.scale.width
	b.kept = slices.Grow(b.kept, room)
	b.seen.reserve(room)
	for _, choice := range b.choices.sorted() {
		parent, m := &b.kept[choice.parent], choice.move
		from, to := &b.all[parent.cols[m.from]], &b.all[parent.cols[m.to]]
		downs := parent.downs
		if m.count == from.count {
			downs += downsOf(m.from, &b.all[from.below]) - downsOf(m.from, from)
		}
		share := b.shareOf(downs)
		if *share >= most && downs != 0 {
			continue
		}
		mark := len(b.all)
		left, built := b.take(parent.cols[m.from], m.count), b.put(parent.cols[m.to], from.last, m.count)
		hash := parent.hash - b.hashOf(m.from, from) - b.hashOf(m.to, to) +
			b.hashOf(m.from, &b.all[left]) + b.hashOf(m.to, &b.all[built])
		if !b.seen.add(hash) {
			b.all = b.all[:mark]
			continue
		}
		*share++
		b.kept = append(b.kept, *parent)
		next := &b.kept[len(b.kept)-1]
		next.cols[m.from], next.cols[m.to] = left, built
		next.hash, next.cost = hash, choice.cost
		next.downs = downs + downsOf(m.to, &b.all[built]) - downsOf(m.to, to)
		b.record(next, m)
		if room--; room == 0 {
			b.crowded = true
			return
		}
	}
}

// shareOf counts the positions of this level that have turned up the same
// cards. Without a cap on it, one idea and its variations fill the beam.
func (b *beam) shareOf(downs uint32) *uint16 {
	return &b.shares[downs*0x9e3779b1>>(32-shareBits)]
}

func (b *beam) record(p *position, m move) {
	b.traces = append(b.traces, trace{p.trace, m})
	p.trace = int32(len(b.traces) - 1)
	p.steps++
}

func (b *beam) line(p *position) game.Line {
	line := make(game.Line, p.steps)
	for i, at := len(line)-1, p.trace; i >= 0; i, at = i-1, b.traces[at].before {
		line[i] = b.traces[at].move.action()
	}
	return line
}
