package search

import "slices"

// An Order sorts lists of moves. Its zero value is ready, and it keeps scratch space.
type Order struct {
	keys  []int64 // a rank in the high half, and a place in the list in the low half
	moves []int32
}

// Note gives the next move of the list its rank. The least comes first.
func (o *Order) Note(rank int32) { o.keys = append(o.keys, int64(rank)<<32|int64(len(o.keys))) }

// Sort puts the noted moves in order, keeping ties as they were, and forgets the ranks.
func (o *Order) Sort(list []int32, size int) []int32 {
	if len(o.keys) > 1 {
		slices.Sort(o.keys)
		o.moves = append(o.moves[:0], list...)
		list = list[:0]
		for _, key := range o.keys {
			first := int(int32(key)) * size
			for _, c := range o.moves[first : first+size] { //nolint:staticcheck // For so few cells, this is faster than a copy.
				list = append(list, c)
			}
		}
	}
	o.keys = o.keys[:0]
	return list
}
