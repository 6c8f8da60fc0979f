package solver

import (
	"math"
	"slices"

	"spiderrace/game"
)

// A position is a table that the beam has kept.
type position struct {
	cols  columns
	hash  uint32
	cost  int32
	trace int32  // the last step on the way here, or -1
	knots uint32 // the number of knots in each column, packed
	steps int16
	loose int16 // no win from here has fewer moves
}

// A pass is one run of the beam search from a table to the end of the stock.
type pass struct {
	*weights
	width    int
	patience int    // levels added to the weights' own
	salt     uint32 // varies the weights of one pass against the next; zero leaves them alone
	thrift   int    // added to the cost of a move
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
	niches  niches
	win     game.Line
	crowded bool // a level had more positions than the width
}

// These bound a search's memory. A pass that reaches one goes no deeper.
const (
	maxWidth  = 4000
	maxKept   = 360_000   // 22 MB
	maxPiles  = 3_000_000 // 48 MB
	maxTraces = 1_800_000 // 14 MB
)

func (b *beam) exhausted() bool {
	return len(b.all)+4*b.scale.width > maxPiles || len(b.traces)+2*b.scale.width > maxTraces
}

// run returns a winning line, or nil.
func (b *beam) run(t *game.Table, p pass) game.Line {
	b.start(t, p)
	for len(b.kept) > 0 && !b.meter.out {
		if b.explore(); len(b.stock) == 0 {
			break
		}
		b.deal()
	}
	return b.win
}

func (b *beam) start(t *game.Table, p pass) {
	b.pass, b.stock, b.crowded, b.win = p, t.Stock(), false, nil
	for under := range b.links {
		for over := range b.links[under] {
			noise := (uint32(under*cardCodes+over) * p.salt * 0x9e3779b1) >> 28
			b.links[under][over] = int16(max(0, p.link(game.Card(under), game.Card(over))) + int(noise))
		}
	}
	b.makeRoom()
	b.reset()
	b.enterRow()
	root := position{cols: b.lay(t, int16(p.faceDown)), trace: -1}
	b.appraise(&root)
	b.seen.add(root.hash)
	b.kept = append(b.kept, root)
}

// makeRoom sizes the big slices at once, and for a wide pass to their bounds:
// growing them step by step would leave several times their size as garbage.
func (b *beam) makeRoom() {
	width := b.width
	if width > maxWidth/8 {
		width = maxWidth
	}
	b.all = emptied(b.all, maxPiles/maxWidth*width)
	b.traces = emptied(b.traces, maxTraces/maxWidth*width)
	b.kept = emptied(b.kept, maxKept/maxWidth*width)
}

// emptied returns an empty slice with room for n, which is s if that will do.
func emptied[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, 0, n)
	}
	return s[:0]
}

// enterRow prepares for the positions that have the present stock.
func (b *beam) enterRow() {
	b.meter.spend(Work(50 + b.width/32)) // for the tables filled and cleared here
	b.scale.set(b.weights, &b.links, b.stock)
	b.scale.step += b.thrift
	b.scale.slack += 10 * b.thrift
	b.scale.width = max(1, b.width*b.scale.width/100)
	b.seen.reset(min(b.scale.width*32, maxKept))
	for c := range b.keys {
		// Once the stock is gone, the order of the columns does not matter.
		b.keys[c] = 0x9e3779b97f4a7c15 + uint64(c*len(b.stock))*0xbf58476d1ce4e5b9
	}
}

func (b *beam) hashOf(c uint8, p *pile) uint32 { return uint32(uint64(p.hash) * b.keys[c] >> 32) }

// appraise works out a position's cost and hashes from its columns.
func (b *beam) appraise(p *position) {
	p.hash, p.knots, p.loose, p.cost = 0, 0, 0, int32(p.steps)*int32(b.scale.step)
	empty := 0
	for c, id := range p.cols {
		top := &b.all[id]
		p.hash += b.hashOf(uint8(c), top)
		p.knots += knotsOf(uint8(c), top)
		p.loose += int16(top.loose)
		p.cost += b.scale.price(c, top.mess, top.last)
		if id == 0 {
			empty++
		}
	}
	p.cost += b.scale.empties[empty]
}

// explore moves cards without dealing. It stops at the first win, unless the
// pass is for a shorter line.
func (b *beam) explore() {
	best, stale := int32(math.MaxInt32), 0
	for level := 0; level < len(b.kept) && stale*10 < b.scale.patience+10*b.patience; stale++ {
		if cost := b.kept[level].cost; cost < best {
			best, stale = cost, 0
		}
		b.choices.reset(best + int32(b.scale.slack*(4+b.patience)/4))
		for ; level < len(b.kept); level++ {
			p := &b.kept[level]
			if !b.meter.spend(1) {
				return
			}
			if b.tooLong(p.steps + p.loose) {
				continue
			}
			if p.loose == 0 && len(b.stock) == 0 && p.cols == (columns{}) {
				if b.win = lineTo(b.traces, p.trace); b.shorter == 0 {
					return
				}
				b.shorter = len(b.win)
			}
			b.offerMoves(p, int32(level))
		}
		if len(b.kept)+b.scale.width > maxKept || b.exhausted() {
			return
		}
		b.keepBest()
		if len(b.stock) == 0 { // no deal will come back for the earlier levels
			b.kept, level = slices.Delete(b.kept, 0, level), 0
		}
	}
}

func (b *beam) tooLong(steps int16) bool { return b.shorter != 0 && int(steps) >= b.shorter }

// keepBest makes the next level from the cheapest moves that lead somewhere new.
func (b *beam) keepBest() {
	b.meter.spend(Work(b.width / 512)) // for clearing the niches, however few positions there are
	b.niches.reset(b.scale.width, b.scale.share)
	room := b.scale.width
	b.kept = slices.Grow(b.kept, room)
	b.seen.reserve(room)
	for _, choice := range b.choices.sorted() {
		parent, m := &b.kept[choice.parent], choice.move
		from, to := &b.all[parent.cols[m.from]], &b.all[parent.cols[m.to]]
		knots := parent.knots
		if m.count == from.count {
			knots += knotsOf(m.from, &b.all[from.below]) - knotsOf(m.from, from)
		}
		if b.niches.full(knots) {
			continue
		}
		mark := len(b.all)
		left, built := b.take(parent.cols[m.from], m.count), b.put(parent.cols[m.to], from.last, m.count)
		hash := parent.hash - b.hashOf(m.from, from) - b.hashOf(m.to, to) +
			b.hashOf(m.from, &b.all[left]) + b.hashOf(m.to, &b.all[built])
		loose := parent.loose - int16(from.loose+to.loose) + int16(b.all[left].loose+b.all[built].loose)
		if b.tooLong(parent.steps+1+loose) || !b.seen.add(hash) {
			b.all = b.all[:mark]
			continue
		}
		b.niches.take(knots)
		b.kept = append(b.kept, *parent)
		next := &b.kept[len(b.kept)-1]
		next.cols[m.from], next.cols[m.to] = left, built
		next.hash, next.cost, next.loose = hash, choice.cost, loose
		next.knots = knots + knotsOf(m.to, &b.all[built]) - knotsOf(m.to, to)
		b.record(next, m)
		if room--; room == 0 {
			b.crowded = true
			return
		}
	}
}

func (b *beam) record(p *position, m move) {
	b.traces = append(b.traces, trace{p.trace, m})
	p.trace = int32(len(b.traces) - 1)
	p.steps++
}
