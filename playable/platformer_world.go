package playable

import (
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rules/platformer"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// PlatformerWorld judges a world as one map, by the rule [Platformer]. The body runs, jumps and falls from each level into
// those that it touches, and carries keys and abilities along. It must finish, and get to every exit and into every level.
//
// Every level must have a place. The rule follows no teleport, so levels at another depth than the start's are left out, with a note.
func PlatformerWorld(ctx context.Context, w *tilemap.World, o PlatformerOptions) (*WorldReport, error) {
	if err := checkLevels(w); err != nil {
		return nil, err
	}
	levels, others, err := levelsAtStart(w)
	if err != nil {
		return nil, err
	}
	s, err := platformer.Stitch(levels)
	if err != nil {
		return nil, err
	}
	if err := o.check(levels[0].Map); err != nil {
		return nil, err
	}
	found, err := s.Judge(ctx, o.engine(nil))
	if err != nil {
		return nil, err
	}
	r := o.complete(s.Map, found)
	split := func(cells []tilemap.Cell) []LevelCells {
		return byLevel(w, cells, func(c tilemap.Cell) (int, tilemap.Cell) {
			level, own := s.Locate(c)
			return slices.IndexFunc(w.Levels, func(l tilemap.Level) bool { return l.Map == levels[level].Map && l.At == levels[level].At }), own
		})
	}
	report := &WorldReport{Playable: r.Playable, Steps: max(0, len(r.Path)-1), Path: split(r.Path), Traps: split(r.Traps)}
	report.Unknown = r.Unknown
	for _, p := range r.Problems {
		report.Problems = append(report.Problems, WorldProblem{Cause: s.Words(p.Cause), Places: split(p.Cells)})
	}
	for _, note := range r.Notes {
		report.Notes = append(report.Notes, s.Words(note))
	}
	if others != nil {
		const note = "the rule platformer follows no teleport, so these levels at other depths were left out: %s"
		report.Notes = append(report.Notes, fmt.Sprintf(note, words.Some(others, 8, ", ")))
	}
	for _, run := range r.Runs {
		s.Pixels(run.Track)
		run.To = s.Words(run.To)
		report.Runs = append(report.Runs, run)
	}
	return report, nil
}

// levelsAtStart returns the levels at the depth of the first that has a start, or else of the first, and the names of the others.
func levelsAtStart(w *tilemap.World) (levels []tilemap.Level, others []string, err error) {
	first := max(0, slices.IndexFunc(w.Levels, func(l tilemap.Level) bool { return marks.Find(l.Map, tilemap.Start) != nil }))
	for _, l := range w.Levels {
		switch {
		case !l.Placed:
			return nil, nil, &tilemap.InputError{
				File:  l.Map.Origin().File,
				Cause: "the rule platformer joins levels where they touch, and this one has no place",
				Mend:  "lay the levels out in a Tiled .world file or an LDtk world, or judge each by itself",
			}
		case l.Map.Wrap() != "":
			return nil, nil, &tilemap.InputError{File: l.Map.Origin().File, Cause: "a map of a world cannot wrap", Mend: "judge it by itself"}
		case l.Depth == w.Levels[first].Depth:
			levels = append(levels, l)
		default:
			others = append(others, l.Name)
		}
	}
	return levels, others, nil
}
