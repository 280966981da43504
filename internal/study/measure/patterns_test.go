package measure_test

import (
	"math"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/study/measure"
)

// Each answer is worked out from the measure's definition.
func TestMeasuresOfSmallMaps(t *testing.T) {
	var one, two measure.Patterns
	one.Add(testkit.Text(t, "", "... ... ..."))
	two.Add(testkit.Text(t, "", ".... .... ...#"))
	flat, flatLenient := measure.Expressive(testkit.Text(t, "", ".... .... ##.#"), true)
	bumpy, _ := measure.Expressive(testkit.Text(t, "", ".... #..# #..# ####"), true)
	winding, roomy := measure.Expressive(testkit.Text(t, "", "... ##. ... .## ..."), false)
	for name, pair := range map[string][2]float64{
		"KL":         {one.KL(&two), .9995*math.Log2(1.999) + .0005*math.Log2(.001)},
		"difference": {measure.Difference(testkit.Text(t, "", ".# .."), testkit.Text(t, "", "... ...")), .5},
		"flat":       {flat, 1}, "a pit in four columns": {flatLenient, .75}, "a cell off its line": {bumpy, .5},
		"6 cells in 10 steps": {winding, .6}, "all corridor": {roomy, 0},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}
