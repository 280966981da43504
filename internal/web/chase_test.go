package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// The command would refuse "--pursuers 2" on a map with three starts, unless it is given the two.
func TestTheCommandNamesTheStartsWhenTheMapHasTooMany(t *testing.T) {
	file := filepath.Join(t.TempDir(), "three.txt")
	testkit.Must(0, os.WriteFile(file, []byte("PP.....\nP..#...\n......E\n"), 0o600))(t)
	legend := tilemap.NewLegend(map[string][]string{"#": {tilemap.Solid}, "P": {tilemap.Pursuer}, "E": {tilemap.Evader}})
	s := testkit.Must(New(Options{Paths: []string{file}, Read: mapfile.Options{Legend: legend}}))(t)
	p := project{Set: "files"}
	level := testkit.Must(s.open(t.Context(), p))(t).Examples[0]
	for pursuers, named := range map[int]int{2: 2, 3: 0, 4: 0} {
		ask := turn{question: question{Project: p, Map: level}, Pursuers: pursuers, Evaders: 1, Seed: 1}
		ask.Players = [2]chase.AI{chase.Greedy, chase.Greedy}
		got := testkit.Must(s.chase(t.Context(), ask))(t)
		if strings.Count(got.Command, "--pursuer ") != named || len(got.Pieces[chase.Pursuers]) != pursuers {
			t.Errorf("for %d pursuers there are %d, and the command is %s", pursuers, len(got.Pieces[chase.Pursuers]), got.Command)
		}
	}
}

func TestAPathThatBeginsWithADashIsNotShownAsAFlag(t *testing.T) {
	if got := command(asArguments("-lvl.txt", "a-b.txt")...); got != "quarry ./-lvl.txt a-b.txt" {
		t.Errorf("the command is %s", got)
	}
}
