package fit

import (
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/pursuit/lg"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
	"github.com/quarry-maps/quarry/internal/rng"
)

func TestThePlayerHasTheWeightsThatAreFitted(t *testing.T) {
	testkit.Long(t)
	if got := testkit.Must(Weights(t.Context()))(t); got != lg.FittedWeights {
		t.Errorf("the fit gives %v and the player has %v; run go generate ./internal/pursuit/lg/fit", got, lg.FittedWeights)
	}
}

func TestExactDataGivesItsWeightsBack(t *testing.T) {
	r := rng.New(1, "exact data", 0)
	var want lg.Weights
	for i := range want {
		want[i] = search.Turn * int32(r.Intn(9)-4)
	}
	var sums equations
	for range 500 {
		var f lg.Features
		turns := 0
		for i := range f {
			units := r.Intn(20)
			f[i] = int32(units * lg.FeatureUnit)
			turns += units * int(want[i]/search.Turn)
		}
		sums.add(f, turns)
	}
	if got := sums.solve(); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
