package playable

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/verdict"
	"github.com/quarry-maps/quarry/internal/rules/walk"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// A WorldReport is the verdict on a world. Its fields mean what those of a [WalkReport] do.
type WorldReport struct {
	_ [0]func() // so that fields of any type can be added

	Playable bool
	Steps    int // of the path

	// Path and Tour have an entry for each stay in a level.
	Path, Tour []LevelCells

	Order    []Event
	Traps    []LevelCells
	Problems []WorldProblem
	Notes    []string

	// These are as in a [PlatformerReport]. Positions are in pixels from the world's origin.
	Unknown bool
	Runs    []Run
}

// LevelCells are some cells of one level of a world.
type LevelCells struct {
	_ [0]func() // so that fields of any type can be added

	Level string         `json:"map"`
	Index int            `json:"-"` // of the level in the world
	Cells []tilemap.Cell `json:"cells"`
}

// A WorldProblem is one reason why a world fails.
type WorldProblem struct {
	_ [0]func() // so that fields of any type can be added

	Cause  string       `json:"cause"`
	Places []LevelCells `json:"places"` // the cells at fault
}

// WalkWorld judges a world as one map, by the rule [Walk]. The player passes between levels where
// placed ones touch, and by teleports, and carries keys along. Besides every goal, exit and
// collectable, the player must get into every level.
func WalkWorld(ctx context.Context, w *tilemap.World, o WalkOptions) (*WorldReport, error) {
	if err := checkLevels(w); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(w.Levels, func(l tilemap.Level) bool { return walk.NeedWalls(l.Map) == nil }) {
		return nil, walk.NeedWalls(w.Levels[0].Map)
	}
	if err := o.check(); err != nil {
		return nil, err
	}
	field, err := walk.NewWorldField(ctx, w)
	if err != nil {
		return nil, err
	}
	r, err := field.Judge(ctx, o.engine(true))
	if err != nil {
		return nil, err
	}
	(*verdict.Range)(o.Steps).Apply(&r.Verdict, "step")

	split := func(cells []tilemap.Cell) []LevelCells { return byLevel(w, cells, field.Locate) }
	report := &WorldReport{
		Playable: r.Playable,
		Steps:    r.Figure,
		Path:     split(r.Path),
		Tour:     split(r.Tour),
		Traps:    split(r.Traps),
		Notes:    r.Notes,
	}
	for _, p := range r.Problems {
		report.Problems = append(report.Problems, WorldProblem{Cause: p.Cause, Places: split(p.Cells)})
	}
	for _, e := range r.Order {
		level, at := field.Locate(e.At)
		report.Order = append(report.Order, Event{What: e.What, Name: e.Name, Level: w.Levels[level].Name, At: at, Step: e.Step})
	}
	return report, nil
}

// checkLevels refuses a world with no level, or with a bad map.
func checkLevels(w *tilemap.World) error {
	if w == nil || len(w.Levels) == 0 {
		return &tilemap.InputError{Cause: "the world has no map", Mend: "give it at least one"}
	}
	for _, l := range w.Levels {
		if err := valid.Maps(l.Map); err != nil {
			return err
		}
	}
	return nil
}

// byLevel splits some cells wherever they pass into another level.
func byLevel(w *tilemap.World, cells []tilemap.Cell, locate func(tilemap.Cell) (level int, own tilemap.Cell)) []LevelCells {
	var parts []LevelCells
	for _, c := range cells {
		level, own := locate(c)
		if len(parts) == 0 || parts[len(parts)-1].Index != level {
			parts = append(parts, LevelCells{Level: w.Levels[level].Name, Index: level})
		}
		last := &parts[len(parts)-1]
		last.Cells = append(last.Cells, own)
	}
	return parts
}
