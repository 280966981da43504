package retrograde

import (
	"math/bits"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// A turn makes an image from its solved row.
type turn struct {
	back []int32 // for each bit of the solved row, that of the image

	// reverses says that the turn puts the bits in reverse order, as half a turn of any map does.
	// Then spare is how many bits of the last word lie after the last cell.
	reverses bool
	spare    int
}

func (l *layout) turnOf(s game.Symmetry) turn {
	t := turn{back: make([]int32, l.words*64), reverses: true, spare: bits.LeadingZeros64(l.all[l.words-1])}
	last := int32(l.words*64 - 1 - t.spare)
	for c, image := range s {
		t.back[l.bitOf[image]] = l.bitOf[c]
		t.reverses = t.reverses && l.bitOf[image] == last-l.bitOf[c]
	}
	return t
}

// apply sets dst to the image of src. It is also given an earlier row and that row's image,
// so that it need only move the bits that have changed.
func (t *turn) apply(dst, src, oldDst, oldSrc []uint64) {
	if t.reverses {
		t.reverse(dst, src)
		return
	}
	copy(dst, oldDst)
	for i, word := range src {
		for differ := word ^ oldSrc[i]; differ != 0; differ &= differ - 1 {
			bit := t.back[i*64+bits.TrailingZeros64(differ)]
			dst[bit>>6] ^= 1 << (bit & 63)
		}
	}
}

func (t *turn) reverse(dst, src []uint64) {
	var above uint64
	for i, word := range src {
		word = bits.Reverse64(word)
		dst[len(src)-1-i] = word>>(t.spare&63) | above<<1<<(63-t.spare&63)
		above = word
	}
}
