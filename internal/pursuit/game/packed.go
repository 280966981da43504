package game

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math/bits"
)

// Packed is a list of numbers that is short, and quick to read, in a saved match. Its text is the
// base64 of the differences between neighbours, each as a signed varint.
type Packed []int32

var errDamaged = errors.New("a packed list of numbers is damaged")

// MarshalText returns the text of the list.
func (p Packed) MarshalText() ([]byte, error) {
	var data []byte
	last := int32(0)
	for _, n := range p {
		data = binary.AppendVarint(data, int64(n-last))
		last = n
	}
	return base64.StdEncoding.AppendEncode(nil, data), nil
}

// UnmarshalText reads the text of a list.
func (p *Packed) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return errDamaged
	}
	*p = nil
	for last := int32(0); len(data) > 0; {
		difference, size := binary.Varint(data)
		if size <= 0 {
			return errDamaged
		}
		last += int32(difference)
		*p = append(*p, last)
		data = data[size:]
	}
	return nil
}

// Within reports whether every number is a cell of a board that has n.
func (p Packed) Within(n int) bool {
	for _, c := range p {
		if c < 0 || int(c) >= n {
			return false
		}
	}
	return true
}

// Runs returns the set as the cells at which its runs begin and end, by turns. A run that goes on
// to the end of the set's last word has no end in the list.
func (s Set) Runs() Packed {
	var runs Packed
	carry := uint64(0)
	for i, word := range s {
		for edges := word ^ (word<<1 | carry); edges != 0; edges &= edges - 1 {
			runs = append(runs, int32(i*64+bits.TrailingZeros64(edges)))
		}
		carry = word >> 63
	}
	return runs
}

// SetOfRuns undoes [Set.Runs] for a board of n cells. It reports whether the runs are in order and on the board.
func SetOfRuns(runs Packed, n int) (Set, bool) {
	s := NewSet(n)
	last := int32(-1)
	for _, c := range runs {
		if c <= last || int(c) > n {
			return nil, false
		}
		last = c
	}
	for i := 0; i < len(runs); i += 2 {
		end := int32(n)
		if i+1 < len(runs) {
			end = runs[i+1]
		}
		for c := runs[i]; c < end; c++ {
			s.Add(c)
		}
	}
	return s, true
}
