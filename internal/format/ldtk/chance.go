package ldtk

import (
	"math"
	"sync"

	"github.com/quarry-maps/quarry/internal/rng"
)

// roll returns the number below n that LDtk draws for a cell.
//
// The editor runs as JavaScript, where a product is a float and loses its low bits before the
// next shift cuts it to 32. This rounds in the same way.
func roll(seed, x, y, n int) int {
	h := int32(int64(seed) + int64(x)*374761393 + int64(y)*668265263)
	h = int32(int64(float64(h^h>>13) * 1274126177))
	return int(h^h>>16) % max(1, n)
}

// The noise repeats after noisePeriod steps of its lattice, and LDtk offers up to 4 octaves.
const (
	noisePeriod = 50
	maxOctaves  = 16
)

// noise returns Perlin noise, which is as often below 0 as above. Its patches have the sizes and
// shapes of LDtk's, but lie elsewhere, since its table of gradients is not the editor's.
//
// Every product is converted before it is added, which stops a CPU from fusing the two steps.
func noise(seed int, x, y float64, octaves int) float64 {
	sum := 0.0
	weight := 1.0
	for octave := range min(octaves, maxOctaves) {
		sum += float64(weight * octaveAt(seed+octave, x/weight, y/weight))
		weight /= 2
	}
	return sum
}

func octaveAt(seed int, x, y float64) float64 {
	left, u := math.Modf(math.Mod(math.Abs(x), noisePeriod))
	top, v := math.Modf(math.Mod(math.Abs(y), noisePeriod))
	table := gradients()
	corner := func(dx, dy int) float64 {
		g := table[roll(seed, (int(left)+dx)%noisePeriod, (int(top)+dy)%noisePeriod, len(table))]
		return float64(g[0]*(u-float64(dx))) + float64(g[1]*(v-float64(dy)))
	}
	upper := blend(corner(0, 0), corner(1, 0), u)
	lower := blend(corner(0, 1), corner(1, 1), u)
	return blend(upper, lower, v)
}

// blend goes from a to b along Perlin's quintic curve.
func blend(a, b, t float64) float64 {
	curve := float64(t*(float64(6*t)-15)) + 10
	share := t * t * t * curve
	return a + float64(share*(b-a))
}

// gradients are directions in space, seen from above, as LDtk's are. Each comes with its opposite.
var gradients = sync.OnceValue(func() (table [256][2]float64) {
	const radius = 1000
	random := rng.New(0, "gradients", 0)
	for i := 0; i < len(table); {
		x := random.Intn(2*radius+1) - radius
		y := random.Intn(2*radius+1) - radius
		z := random.Intn(2*radius+1) - radius
		length := math.Sqrt(float64(x*x + y*y + z*z))
		if length == 0 || length > radius {
			continue
		}
		table[i] = [2]float64{float64(x) / length, float64(y) / length}
		table[i+1] = [2]float64{-table[i][0], -table[i][1]}
		i += 2
	}
	return table
})
