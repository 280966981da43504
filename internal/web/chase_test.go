package web

import (
	"encoding/json"
	"fmt"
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
	level := testkit.Must(s.open(t.Context(), opening{project: p}))(t).Examples[0]
	for pursuers, named := range map[int]int{2: 2, 3: 0, 4: 0} {
		ask := turn{question: question{Project: p, Map: level}, Pursuers: pursuers, Evaders: 1, Seed: 1}
		ask.Players = [2]chase.AI{chase.Greedy, chase.Greedy}
		got := testkit.Must(s.chase(t.Context(), ask))(t)
		if strings.Count(got.Command, "--pursuer ") != named || len(got.Pieces[chase.Pursuers]) != pursuers {
			t.Errorf("for %d pursuers there are %d, and the command is %s", pursuers, len(got.Pieces[chase.Pursuers]), got.Command)
		}
	}
}

// A chaser asks for turns on one map.
type chaser struct {
	*testing.T
	server *Server
	question
}

func newChaser(t *testing.T, rows string) chaser {
	file := filepath.Join(t.TempDir(), "board.txt")
	testkit.Must(0, os.WriteFile(file, []byte(rows), 0o600))(t)
	legend := tilemap.NewLegend(map[string][]string{"#": {tilemap.Solid}, "P": {tilemap.Pursuer}, "E": {tilemap.Evader}})
	s := testkit.Must(New(Options{Paths: []string{file}, Read: mapfile.Options{Legend: legend}}))(t)
	p := project{Set: "files"}
	return chaser{t, s, question{Project: p, Map: testkit.Must(s.open(t.Context(), opening{project: p}))(t).Examples[0]}}
}

func (c chaser) ask(t turn) *scene {
	t.question = c.question
	return testkit.Must(c.server.chase(c.Context(), t))(c)
}

const pillars = "P......\n.#####.\n.#.....\n.#.##.E\n"

// Each cell's heat is compared with a search from that cell, which uses no table.
func TestTheHeatMapGoesByThePiecesOwnMoves(t *testing.T) {
	c := newChaser(t, pillars)
	board := testkit.Must(chase.NewBoard(testkit.Text(t, `{"tiles": {"#": ["solid"]}}`, pillars)))(t)
	maps := map[string]bool{}
	for _, ask := range []turn{{}, {Speeds: [2]int{3, 1}}, {Speeds: [2]int{3, 2}}, {Speeds: [2]int{3, 2}, Flying: [2]bool{false, true}}} {
		ask.Pursuers, ask.Evaders, ask.Heat = 1, 1, true
		got := c.ask(ask).Survival
		maps[fmt.Sprint(got)] = true
		for _, cell := range board.Cells()[1:] {
			want := testkit.Must(chase.Solve(t.Context(), board, chase.SolveOptions{
				Pursuers: []chase.Piece{{Start: &tilemap.Cell{}, Speed: ask.Speeds[0], Fly: ask.Flying[0]}},
				Evaders:  []chase.Piece{{Start: &cell, Speed: ask.Speeds[1], Fly: ask.Flying[1]}},
				Method:   chase.AlphaBeta,
			}))(t)
			if heat := got[cell.Y*7+cell.X]; want.Capture && heat != want.Turns || !want.Capture && heat != chase.Forever {
				t.Errorf("speeds %v, flying %v: the heat at %v is %d, and a search says %+v", ask.Speeds, ask.Flying, cell, heat, want)
			}
		}
	}
	if len(maps) != 4 {
		t.Errorf("four kinds of piece have %d heat maps", len(maps))
	}
	if got := c.ask(turn{Pursuers: 1, Evaders: 1, Heat: true, Exits: []tilemap.Cell{{X: 6}}}).Survival[3*7+6]; got != chase.GetsOut {
		t.Errorf("an evader that is nearer to the exit has the heat %d", got)
	}
}

// Two matches that differ only in where an unseen opponent is must look alike, whatever is switched on.
func TestZonesAndHeatGiveNothingAway(t *testing.T) {
	for user, rows := range [2][2]string{
		{"P.......\n.##..##.\n.......E\n", "P......E\n.##..##.\n........\n"},
		{"E.......\n.##..##.\n.......P\n", "E......P\n.##..##.\n........\n"},
	} {
		var looks [2]string
		for i := range rows {
			c := newChaser(t, rows[i])
			ask := turn{Pursuers: 1, Evaders: 1, Sight: 2, Cone: 180, Heat: true, Zones: true, Seed: 1, Steps: 1, Shown: -1}
			ask.Players = [2]chase.AI{chase.Greedy, chase.Greedy}
			ask.Players[user] = you
			for range 2 {
				got := c.ask(ask)
				ask.Replay, ask.Steps = got.Replay, 0
				ask.Move = []tilemap.Cell{{}}
				got.Replay = ""
				if len(got.Fog) == 0 {
					t.Fatalf("there is no fog in %+v", got)
				}
				looks[i] += string(testkit.Must(json.Marshal(got))(t))
			}
		}
		if looks[0] != looks[1] {
			t.Errorf("side %d can tell\n%s\nfrom\n%s", user, looks[0], looks[1])
		}
	}
}

func TestEachStateCountsItsOwnCapturesAndDoors(t *testing.T) {
	c := newChaser(t, "P...E#....E\n")
	ask := turn{Pursuers: 1, Evaders: 2, Seed: 1, Players: [2]chase.AI{chase.Greedy, chase.Greedy}, Steps: mostSteps, Until: 20, Shown: -1}
	got := c.ask(ask)
	if got.Captured != 1 || got.Left != 1 || got.Turns != 20 || got.Over || !strings.HasSuffix(got.Command, "--max-turns 20") {
		t.Fatalf("with one evader behind a wall, the match stops at %+v", got)
	}
	ask.Replay, ask.Until = got.Replay, 0
	ask.Edits = []chase.Edit{chase.OpenCells(tilemap.Cell{X: 5})}
	got = c.ask(ask)
	if got.Captured != 2 || len(got.Doors) != 1 || got.Foreign || got.Command != "quarry chase replay.json" {
		t.Fatalf("once the wall is opened, the match ends at %+v", got)
	}
	got = c.ask(turn{Replay: got.Replay, Shown: 2})
	if got.Captured != 0 || got.Left != 2 || got.Turns != 1 || len(got.Doors) != 0 {
		t.Errorf("after its first turn, the match was %+v", got)
	}
}

func TestAPathThatBeginsWithADashIsNotShownAsAFlag(t *testing.T) {
	if got := command(asArguments("-lvl.txt", "a-b.txt")...); got != "quarry ./-lvl.txt a-b.txt" {
		t.Errorf("the command is %s", got)
	}
}
