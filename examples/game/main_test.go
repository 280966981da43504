package main

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestAThiefWhoPacesIsCaught(t *testing.T) {
	for seed := range uint64(5) {
		level, err := newLevel(t.Context(), seed)
		var out strings.Builder
		if err == nil {
			keys := "kadbbWl" + strings.Repeat("adws.\n", 1000)
			err = play(t.Context(), level, chase.PlayerOptions{Seed: seed}, strings.NewReader(keys), &out)
		}
		if err != nil || !strings.HasSuffix(out.String(), "Caught!\n") {
			t.Errorf("seed %d: the thief was not caught; error: %v", seed, err)
		}
	}
}

func TestAThiefWhoReachesTheGoalGetsAway(t *testing.T) {
	legend := tilemap.NewLegend(map[string][]string{"#": {tilemap.Solid}, "S": {tilemap.Start}, "G": {tilemap.Goal}})
	level, err := mapfile.Options{Legend: legend}.Parse("hall.txt", []byte("GS"+strings.Repeat(".", 200)+"\n"))
	var out strings.Builder
	if err == nil {
		err = play(t.Context(), level, chase.PlayerOptions{Seed: 1}, strings.NewReader("a"), &out)
	}
	if err != nil || !strings.HasSuffix(out.String(), "You got away!\n") {
		t.Errorf("the game ends with %q; error: %v", out.String(), err)
	}
}
