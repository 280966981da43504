package petri

import "math/bits"

// An urn is a set of weighted items to draw from, as a tree with 64 branches. It has at
// most four levels, and only branches that hold something are looked at.
type urn struct {
	levels [][]branch // the leaves' parents first, and the root last
	count  int
}

type branch struct{ held, weight uint64 }

func newUrn(items int) (u urn) {
	for first := true; first || items > 1; first = false {
		items = max(1, (items+63)/64)
		u.levels = append(u.levels, make([]branch, items))
	}
	return u
}

func (u *urn) total() uint64 { return u.levels[len(u.levels)-1][0].weight }

func (u *urn) put(item int32, weight uint64) {
	if weight == 0 {
		return
	}
	u.count++
	for _, level := range u.levels {
		b := &level[item>>6]
		b.held |= 1 << (item & 63)
		b.weight += weight
		item >>= 6
	}
}

func (u *urn) take(item int32, weight uint64) {
	if weight == 0 {
		return
	}
	u.count--
	empty := uint64(1)
	for _, level := range u.levels {
		b := &level[item>>6]
		b.held &^= empty << (item & 63)
		b.weight -= weight
		item >>= 6
		if b.held != 0 {
			empty = 0
		}
	}
}

// find returns the item at a point of the weights laid end to end.
func (u *urn) find(point uint64, weights []uint64) (item int32) {
	for level := len(u.levels) - 1; level >= 0; level-- {
		for parent, held := item, u.levels[level][item].held; ; held &= held - 1 {
			var weight uint64
			item = parent<<6 | int32(bits.TrailingZeros64(held))
			if level > 0 {
				weight = u.levels[level-1][item].weight
			} else {
				weight = weights[item]
			}
			if point < weight {
				break
			}
			point -= weight
		}
	}
	return item
}

// list appends the items under a branch.
func (u *urn) list(items []int32, level int, at int32) []int32 {
	for held := u.levels[level][at].held; held != 0; held &= held - 1 {
		if item := at<<6 | int32(bits.TrailingZeros64(held)); level > 0 {
			items = u.list(items, level-1, item)
		} else {
			items = append(items, item)
		}
	}
	return items
}
