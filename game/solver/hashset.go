package solver

import (
	"math/bits"
	"slices"
)

// hashSet holds the hashes of the positions met, by open addressing. Two
// positions may share a hash, which costs the beam one of them and nothing more.
type hashSet struct {
	slots []uint32 // zero is free
	count int
}

// reset empties the set and makes room for n hashes.
func (s *hashSet) reset(n int) {
	size := 2 << bits.Len(uint(n))
	s.slots, s.count = slices.Grow(s.slots[:0], size)[:size], 0
	clear(s.slots)
}

// reserve makes room for n more.
func (s *hashSet) reserve(n int) {
	if 2*(s.count+n) <= len(s.slots) {
		return
	}
	old := slices.Clone(s.slots)
	s.reset(s.count + n)
	for _, hash := range old {
		if hash != 0 {
			s.add(hash)
		}
	}
}

// add reports whether the hash is new.
func (s *hashSet) add(hash uint32) bool {
	hash |= 1
	mask := uint32(len(s.slots) - 1)
	for i := hash >> 1 & mask; ; i = (i + 1) & mask {
		switch s.slots[i] {
		case hash:
			return false
		case 0:
			s.slots[i] = hash
			s.count++
			return true
		}
	}
}
