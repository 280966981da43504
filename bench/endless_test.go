package bench

import (
	"math"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

func endlessWorld(t testing.TB, examples []*tilemap.Map, book *rulebook.Book, seed uint64) *generate.World {
	t.Helper()
	model := testkit.Must(generate.Learn(t.Context(), examples, generate.LearnOptions{}))(t)
	return testkit.Must(model.World(t.Context(), testkit.Must(book.OrderWorld(generate.WorldRequest{Seed: seed}))(t)))(t)
}

// runThrough joins the runs of some chunks, from chunk 0,0 on by a step. It returns them as a job for Phaser, on
// a level with a chunk to spare before them and two after, and where the feet should end.
func runThrough(t *testing.T, w *generate.World, step tilemap.Cell, chunks int) (job map[string]any, feet [2]float64) {
	t.Helper()
	first := tilemap.Cell{X: -step.X, Y: (chunks + 1) * step.Y}
	level := testkit.Stitch(t, w, int32(first.X), int32(first.Y), 1+(chunks+2)*step.X, 1-(chunks+2)*step.Y)
	width, height := w.Size()
	tile := level.Legend().Movement().Tile
	inLevel := func(f playable.Footing, chunk int) [2]float64 {
		return [2]float64{f.X + tile*float64((chunk*step.X-first.X)*width), f.Y + tile*float64((chunk*step.Y-first.Y)*height)}
	}
	var run playable.Run
	var from *playable.Footing
	for i := range chunks {
		crossing := testkit.Must(rulebook.Cross(t.Context(), w, int32(i*step.X), int32(i*step.Y), from))(t)
		if from == nil {
			run.Track = [][2]float64{inLevel(crossing.Start, 0)}
		}
		run.Inputs = append(run.Inputs, crossing.Inputs...)
		from = &crossing.End
	}
	return replayJob(level, run), inLevel(*from, chunks)
}

// The buttons of 50 chunks are pressed in Phaser without a break, and the body must end where the last run says.
func TestFiftyChunksAreOneRunInPhaser(t *testing.T) {
	var jobs []map[string]any
	var want [][2]float64
	for i, body := range bodies[:testkit.Sweep(1, len(bodies))] {
		mario := testkit.Maps(t, testkit.Data(t, "vglc/smb"), marioLegend(t, body))
		across := endlessWorld(t, mario, &rulebook.Book{Platformer: &playable.PlatformerOptions{}}, uint64(i))
		job, feet := runThrough(t, across, tilemap.Cell{X: 1}, 50)
		jobs, want = append(jobs, job), append(want, feet)

		tower := []*tilemap.Map{testkit.Tower(t, body)}
		upwards := endlessWorld(t, tower, &rulebook.Book{Platformer: &playable.PlatformerOptions{Goal: playable.Top}}, uint64(i))
		job, feet = runThrough(t, upwards, tilemap.Cell{Y: -1}, testkit.Sweep(5, 50))
		jobs, want = append(jobs, job), append(want, feet)
	}
	type ending struct {
		Fate  string
		Frame int
		Feet  [2]float64
	}
	for i, got := range inArcade[ending](t, jobs) {
		off := math.Hypot(got.Feet[0]-want[i][0], got.Feet[1]-want[i][1])
		t.Logf("run %d: after %d frames the body is %.2g pixels from where it should be", i, got.Frame, off)
		if got.Fate != "" || off > .1 {
			t.Errorf("run %d ends as %+v, and should at %v", i, got, want[i])
		}
	}
}
