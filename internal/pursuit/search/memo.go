package search

import "unsafe"

// A Memo is a transposition table: an open-addressed map from positions to what is known
// of them. It forgets nothing until it is cleared. Its zero value is empty.
type Memo[T any] struct {
	slots []slot[T]
	spare []slot[T] // the memory that the table last grew out of
	used  int
}

type slot[T any] struct {
	key   Key
	value T
}

const leastSlots = 256

// At returns a position's entry, which is zero at first. It is valid until the next call.
func (m *Memo[T]) At(key Key) *T {
	if 3*m.used >= 2*len(m.slots) {
		m.grow()
	}
	s := m.find(key)
	if s.key != key {
		s.key = key
		m.used++
	}
	return &s.value
}

// Get returns a position's entry, or zero, without making one.
func (m *Memo[T]) Get(key Key) (value T) {
	if m.used == 0 {
		return value
	}
	return m.find(key).value
}

func (m *Memo[T]) find(key Key) *slot[T] {
	mask := uint64(len(m.slots) - 1)
	hash := (key.low ^ key.high*0xbf58476d1ce4e5b9) * 0x9e3779b97f4a7c15 >> 32
	for i := hash; ; i++ {
		if s := &m.slots[i&mask]; s.key == key || s.key == (Key{}) {
			return s
		}
	}
}

// grow doubles the table. It takes turns between two blocks of memory, so a table that is
// cleared and filled again allocates nothing, and a small search clears only a small table.
func (m *Memo[T]) grow() {
	old := m.slots
	size := max(leastSlots, 2*len(old))
	if cap(m.spare) < size {
		m.slots = make([]slot[T], size)
	} else {
		m.slots = m.spare[:size]
		clear(m.slots)
	}
	m.spare = old
	for _, s := range old {
		if s.key != (Key{}) {
			*m.find(s.key) = s
		}
	}
}

// Clear empties the table, and keeps its memory.
func (m *Memo[T]) Clear() {
	m.slots = m.slots[:0]
	m.used = 0
}

// Reserve makes room for some entries in an empty table, so that adding them allocates nothing.
func (m *Memo[T]) Reserve(entries int) {
	size := leastSlots
	for 2*size <= 3*entries {
		size *= 2
	}
	if min(cap(m.slots), cap(m.spare)) < size {
		m.slots = make([]slot[T], 0, size)
		m.spare = make([]slot[T], 0, size)
	}
}

// Len returns the number of entries.
func (m *Memo[T]) Len() int { return m.used }

// Bytes returns the memory that the table needs in order to grow once more. It counts as on
// a 64-bit CPU, so that a limit is met at the same point on any.
func (m *Memo[T]) Bytes() int64 {
	return 3 * int64(len(m.slots)) * int64((unsafe.Sizeof(slot[T]{})+7)&^7)
}
