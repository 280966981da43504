package hand_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/rules/hand"
	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/platformer"
	"github.com/quarry-maps/quarry/tilemap"
)

const (
	movement = `"movement": {"tile": 16, "body": [10, 14], "gravity": 900, "jump_speed": 300, "run_speed": 120, "air_jumps": 1}`
	inTiles  = `"jump": {"height": 3, "gap": 4}`
	noJump   = `"jump": {"height": 0}`
)

func legendWith(moves string) string {
	return `{"version": 2, "view": "side", ` + moves + `, "tiles": {"#": ["solid"], "b": ["solid", "diggable"], "-": [], "H": ["climbable"],
		"^": ["hazard"], "S": ["start"], "G": ["goal"], "E": ["exit"], "o": ["collectable"], "j": ["grant:air_jump"],
		"k": ["key"], "D": ["lock"], "r": ["key:red"], "R": ["lock:red"]}}`
}

// levelOf returns a level as the page gets it, through JSON.
func levelOf(t *testing.T, m *tilemap.Map, o platformer.Options) *hand.Level {
	t.Helper()
	data := testkit.Must(json.Marshal(testkit.Must(platformer.ByHand(t.Context(), m, o))(t)))(t)
	level := new(hand.Level)
	testkit.Must(0, json.Unmarshal(data, level))(t)
	return level
}

func press(p *hand.Player, frames int, buttons motion.Buttons) hand.Status {
	for range frames {
		p.Step(buttons)
	}
	return p.Status()
}

// pressProof presses the buttons of each run of a level's proof, and returns how many runs there are. The
// body must go where the proof's does, and end at the same goal or exit.
func pressProof(t *testing.T, m *tilemap.Map, o platformer.Options) int {
	t.Helper()
	report := testkit.Must(platformer.Judge(t.Context(), m, o))(t)
	if len(report.Problems) > 0 {
		return 0
	}
	level := levelOf(t, m, o)
	tile := m.Legend().Movement().Tile
	isAt := func(p *hand.Player, pixels [2]float64) bool {
		feet := p.Status().Feet
		return math.Hypot(feet[0]*tile-pixels[0], feet[1]*tile-pixels[1]) < 0.002
	}
	for i, run := range report.Runs {
		start := 0
		for !isAt(hand.NewPlayer(level, start), run.Start) {
			start++
		}
		p := hand.NewPlayer(level, start)
		for _, in := range run.Inputs {
			press(p, in.Frames, in.Buttons)
		}
		got := p.Status()
		end := slices.IndexFunc(level.Things, func(thing hand.Thing) bool { return thing.Name == run.To })
		if !isAt(p, run.Track[len(run.Track)-1]) || !got.Done[end] || i == 0 && got.Reached < 0 {
			t.Errorf("%s: the run to %s ends at %v, %s", m.Origin().File, run.To, got.Feet, got.Fate)
		}
	}
	return len(report.Runs)
}

func TestTheButtonsOfAProofWin(t *testing.T) {
	for name, rows := range map[string]string{
		"keys and locks": "#####################\n#r--D---o--#--------#\n#####------R---o---G#\n#k--S------R----#####\n#####################",
		"an ability":     "---------G\n--------##\n--------##\n--------##\n--------##\nj-S-----##\n##########",
		"exits":          "E---o-----\n###------E\n###-----##\n###--E--##\n##########",
		"two starts":     "S---G-o--S\n####-#####\n##########",
	} {
		for _, collect := range []bool{false, true} {
			if pressProof(t, testkit.Text(t, legendWith(movement), rows), platformer.Options{Collect: collect}) == 0 {
				t.Errorf("%s: there is no proof", name)
			}
		}
	}
}

func TestTheButtonsOfAProofWinInRealGames(t *testing.T) {
	testkit.Long(t)
	for legendName, path := range map[string]string{
		"hawkthorne":      "games/hawkthorne/maps",
		"ldtk-platformer": "ldtk/Typical_2D_platformer_example.ldtk",
		"ldtk-gridvania":  "ldtk/WorldMap_GridVania_layout.ldtk",
	} {
		data := testkit.Must(os.ReadFile(filepath.Join(testkit.Root(), "testdata", "legends", legendName+".json")))(t)
		runs := 0
		for _, m := range testkit.Maps(t, testkit.Data(t, path), testkit.Must(tilemap.ParseLegend("", data))(t)) {
			runs += pressProof(t, m, platformer.Options{Quick: true})
		}
		t.Logf("%s: %d runs", legendName, runs)
		if runs == 0 {
			t.Errorf("%s: no level has a proof", legendName)
		}
	}
}

// On a flat corridor, a player who runs right wins just if the level is playable.
func TestACorridorIsWonJustIfTheProofSaysSo(t *testing.T) {
	for _, moves := range []string{movement, inTiles, noJump} {
		for _, row := range strings.Fields("S--G S-^^^^^^^^-G S-R-G S-r-R-G S-k-R-G S-k-D-D-G S-k-D-G S-o-G S-G-o S-r-R-R-E") {
			for _, collect := range []bool{false, true} {
				wall := strings.Repeat("#", len(row))
				m := testkit.Text(t, legendWith(moves), fmt.Sprintf("%s\n%s\n%s", wall, row, wall))
				o := platformer.Options{Collect: collect}
				want := len(testkit.Must(platformer.Judge(t.Context(), m, o))(t).Problems) == 0
				got := press(hand.NewPlayer(levelOf(t, m, o), 0), 300, motion.Right)
				if (got.Reached >= 0) != want {
					t.Errorf("%s with %s, collect %t: the run is %+v, and the proof says %t", row, moves, collect, got, want)
				}
			}
		}
	}
}

func TestAnArcIsTheJumpThatThePlayerMakes(t *testing.T) {
	rows := strings.Repeat(strings.Repeat("-", 40)+"\n", 9) + "S" + strings.Repeat("-", 38) + "G\n" + strings.Repeat("#", 40)
	for _, moves := range []string{movement, inTiles} {
		p := hand.NewPlayer(levelOf(t, testkit.Text(t, legendWith(moves), rows), platformer.Options{}), 0)
		arc := press(p, 60, motion.Right).Arcs[0]
		for i, want := range arc.Points[1:] {
			if got := press(p, 1, motion.Right|motion.Jump).Feet; got != want {
				t.Fatalf("%s: in frame %d the player is at %v, and the arc at %v", moves, i, got, want)
			}
		}
		if first, last := arc.Points[0], arc.Points[len(arc.Points)-1]; last[1] != first[1] || last[0] < first[0]+4 {
			t.Errorf("%s: the arc goes from %v to %v", moves, first, last)
		}
	}
}

func TestAPlayerWhoCannotJumpDigs(t *testing.T) {
	m := testkit.Text(t, legendWith(noJump), "S--\nbbb\n--o\n###")
	p := hand.NewPlayer(levelOf(t, m, platformer.Options{Collect: true}), 0)
	if got := press(p, 10, motion.Jump).Holes; !slices.Equal(got, []tilemap.Cell{{X: 1, Y: 1}}) {
		t.Fatalf("the holes are %v", got)
	}
	if got := press(p, 30, motion.Right); got.Fate != hand.Won {
		t.Errorf("after falling through the hole, the run is %+v", got)
	}
}
