package solver

import (
	"math"
	"slices"
)

// A choice is a step that has been priced but not made.
type choice struct {
	cost   int32
	parent int32
	move   move
}

// choices collects the steps of one level and hands them back cheapest first.
type choices struct {
	offered, ordered []choice
	limit, least     int32
}

// reset starts a level that ignores any cost above the limit.
func (c *choices) reset(limit int32) {
	c.offered, c.limit, c.least = c.offered[:0], limit, math.MaxInt32
}

func (c *choices) offer(cost, parent int32, m move) {
	if cost <= c.limit {
		c.least = min(c.least, cost)
		c.offered = append(c.offered, choice{cost, parent, m})
	}
}

// sorted is a counting sort, which takes costs within one grain as equal.
func (c *choices) sorted() []choice {
	const buckets, grain = 256, 4
	bucket := func(cost int32) uint32 { return min(uint32(cost-c.least)/grain, buckets-1) }
	var starts [buckets]int32
	for i := range c.offered {
		starts[bucket(c.offered[i].cost)]++
	}
	at := int32(0)
	for i, n := range &starts {
		starts[i] = at
		at += n
	}
	c.ordered = slices.Grow(c.ordered[:0], len(c.offered))[:len(c.offered)]
	for _, choice := range c.offered {
		start := &starts[bucket(choice.cost)]
		c.ordered[*start] = choice
		*start++
	}
	return c.ordered
}
