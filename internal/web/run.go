package web

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/rules/hand"
	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/internal/rules/platformer"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// A runQuestion asks for a side view to play, or for its proof.
type runQuestion struct {
	question
	Collect bool
	Trial   api.LegendChanges // settings that the user is trying out
}

// A course is a side view that is ready to be played.
type course struct {
	Level  []byte         `json:"level"` // a [hand.Level], which only the page's WebAssembly reads
	Model  string         `json:"model"` // "movement", "jump" or "digging"
	FPS    float64        `json:"fps"`
	Body   hand.Point     `json:"body"` // its width and height, in cells
	Starts []tilemap.Cell `json:"starts"`
	Things []thing        `json:"things"`
}

// A thing is something to reach, take or open, in any game.
type thing struct {
	Kind  string         `json:"kind"` // as in package hand
	Name  string         `json:"name"`
	Cells []tilemap.Cell `json:"cells"`
}

// A runProof is the verdict on a course.
type runProof struct {
	Verdict *judged    `json:"verdict"`
	Meaning string     `json:"meaning"` // of the movement, in tiles
	Start   int        `json:"start"`   // where the verdict's path begins
	Runs    []proofRun `json:"runs"`
}

// A proofRun is the buttons that lead from one of a course's starts.
type proofRun struct {
	Start  int          `json:"start"`
	Inputs [][2]any     `json:"inputs"`
	Track  []hand.Point `json:"track"`
}

// A body whose jump is given in tiles has this size and rate of frames.
var smallBody = hand.Point{0.5, 13.0 / 16}

const smallBodyFPS = 30

// A sideView is the map of a question, with its rule and the level that they make.
type sideView struct {
	bench *bench
	m     *tilemap.Map
	book  *rulebook.Book
	level *hand.Level
}

func (s *Server) sideView(ctx context.Context, q runQuestion) (*sideView, error) {
	b, m, err := s.ask(q.question)
	if err == nil && len(q.Trial) > 0 {
		m, err = withSettings(m, q.Trial)
	}
	if err != nil {
		return nil, err
	}
	if m.Grid().Layout().Hex() {
		return nil, bad("choose Walk or Chase", "a platformer takes square cells in rows and columns")
	}
	rule := api.Rule{Rule: "platformer"}
	rule.Collect = q.Collect
	if rules := rulesOf(q.Rule); len(rules) > 0 {
		rule.Goal = rules[0].Goal
	}
	v := &sideView{bench: b, m: m}
	v.book, err = api.Rules{rule}.Book(api.Checking)
	if err != nil {
		return nil, err
	}
	v.level, err = platformer.ByHand(ctx, m, platformer.Options{Goal: string(v.book.Platformer.Goal), Collect: q.Collect})
	return v, err
}

// withSettings returns a map whose legend has some changes. They must not bear on its tags.
func withSettings(m *tilemap.Map, changes api.LegendChanges) (_ *tilemap.Map, err error) {
	spec := m.Spec()
	spec.Legend, err = parseChanged(changes.Apply(m.Legend(), nil))
	if err != nil {
		return nil, err
	}
	return tilemap.New(spec)
}

func (s *Server) course(ctx context.Context, q runQuestion) (*course, error) {
	v, err := s.sideView(ctx, q)
	if err != nil {
		return nil, err
	}
	out := &course{Model: "jump", FPS: smallBodyFPS, Body: smallBody, Starts: []tilemap.Cell{}, Things: []thing{}}
	if move := v.m.Legend().Movement(); move != nil {
		out.Model = "movement"
		out.FPS = cmp.Or(move.FPS, 60)
		out.Body = hand.Point{move.Body[0] / move.Tile, move.Body[1] / move.Tile}
	} else if v.level.Board != nil {
		out.Model = "digging"
	}
	for _, start := range v.level.Starts {
		out.Starts = append(out.Starts, start.At)
	}
	for _, t := range v.level.Things {
		out.Things = append(out.Things, thing{t.Kind, t.Name, orEmpty(t.Cells)})
	}
	out.Level, err = json.Marshal(v.level)
	return out, err
}

func (s *Server) prove(ctx context.Context, q runQuestion) (*runProof, error) {
	v, err := s.sideView(ctx, q)
	if err != nil {
		return nil, err
	}
	out := &runProof{Meaning: playable.DescribeMovement(ctx, v.m.Legend()), Runs: []proofRun{}}
	out.Verdict, err = v.bench.judge(ctx, v.book, v.m, v.bench.onMapOrFile(q.Map))
	if err != nil {
		return nil, err
	}
	if q.Collect {
		out.Verdict.Command += " --collect"
	}
	for _, run := range out.Verdict.Judgement.Platformer.Runs {
		out.Runs = append(out.Runs, v.proofRun(run))
	}
	if len(out.Runs) > 0 {
		out.Start = out.Runs[0].Start
	} else if path := out.Verdict.Path; len(path) > 0 {
		out.Start = max(0, slices.IndexFunc(v.level.Starts, func(s hand.Start) bool { return s.At == path[0] }))
	}
	return out, nil
}

// proofRun returns a run in cells, from the start whose body stands nearest to its first position.
func (v *sideView) proofRun(run playable.Run) (out proofRun) {
	tile := v.m.Legend().Movement().Tile
	for _, feet := range run.Track {
		out.Track = append(out.Track, hand.Point{feet[0] / tile, feet[1] / tile})
	}
	out.Inputs = [][2]any{}
	for _, in := range run.Inputs {
		out.Inputs = append(out.Inputs, [2]any{in.Frames, in.Buttons})
	}
	nearest := math.Inf(1)
	for i, start := range v.level.Starts {
		x := float64(start.Body.X+v.level.World.Width/2) / float64(motion.Tile)
		y := float64(start.Body.Y) / float64(motion.Tile)
		if distance := math.Hypot(x-out.Track[0][0], y-out.Track[0][1]); distance < nearest {
			nearest = distance
			out.Start = i
		}
	}
	return out
}
