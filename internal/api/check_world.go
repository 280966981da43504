package api

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// A WorldRequest asks whether a world can be played, as one map.
type WorldRequest struct {
	World *tilemap.World `json:"-"`
	Rules Rules          `json:"rules"`
}

// A WorldResult is the answer to a [WorldRequest].
type WorldResult struct {
	Playable bool                    `json:"playable"`
	Maps     []string                `json:"maps"`
	Path     []playable.LevelCells   `json:"path"`
	Traps    []playable.LevelCells   `json:"traps"`
	Problems []playable.WorldProblem `json:"problems"`
	Notes    []string                `json:"notes"`
	Warnings []tilemap.Warning       `json:"warnings"`
	Steps    *int                    `json:"steps,omitempty"`
	Order    []playable.Event        `json:"order,omitempty"`
	Tour     []playable.LevelCells   `json:"tour,omitempty"`

	// The rest are a platformer's. With a movement, the first run finishes, and the others get to the other exits and levels.
	Runs    []RunFields `json:"runs,omitempty"`
	Unknown bool        `json:"unknown,omitempty"`
}

// CheckWorldRules returns an error unless some rules can judge a world.
func CheckWorldRules(rules Rules) error {
	_, err := worldBook(rules)
	return err
}

func worldBook(rules Rules) (*rulebook.Book, error) {
	book, err := rules.Book(Checking)
	if err != nil || JudgesWorlds(book) {
		return book, err
	}
	return nil, &tilemap.InputError{
		Cause: "only the rule walk or platformer can judge a world as one",
		Mend:  "give one of those alone, or check the maps one by one",
	}
}

// JudgesWorlds reports whether a book is one that can judge a world as one map.
func JudgesWorlds(book *rulebook.Book) bool {
	return len(book.Names()) == 1 && (book.Walk != nil || book.Platformer != nil)
}

func (r WorldRequest) judge(ctx context.Context) (*playable.WorldReport, error) {
	book, err := worldBook(r.Rules)
	if err != nil {
		return nil, err
	}
	if book.Walk != nil {
		return playable.WalkWorld(ctx, r.World, *book.Walk)
	}
	return playable.PlatformerWorld(ctx, r.World, *book.Platformer)
}

// CheckWorld judges a world.
func CheckWorld(ctx context.Context, r WorldRequest) (*WorldResult, error) {
	report, err := r.judge(ctx)
	if err != nil {
		return nil, err
	}
	result := &WorldResult{
		Playable: report.Playable,
		Path:     notNil(report.Path),
		Traps:    notNil(report.Traps),
		Problems: notNil(report.Problems),
		Notes:    notNil(report.Notes),
		Order:    report.Order,
		Tour:     report.Tour,
		Runs:     runFields(report.Runs),
		Unknown:  report.Unknown,
	}
	if report.Playable {
		result.Steps = &report.Steps
	}
	for i := range result.Problems {
		result.Problems[i].Places = notNil(result.Problems[i].Places)
	}
	var maps []*tilemap.Map
	for _, l := range r.World.Levels {
		result.Maps = append(result.Maps, l.Name)
		maps = append(maps, l.Map)
	}
	result.Warnings = notNil(mapfile.Warnings(maps...))
	return result, nil
}

// Status returns the result's status.
func (r *WorldResult) Status() int {
	switch {
	case r.Playable:
		return StatusDone
	case r.Unknown:
		return StatusUnknown
	}
	return StatusNo
}

// Describe puts the result in words: a headline, and then indented lines.
func (r *WorldResult) Describe() string {
	var causes, traps []string
	for _, p := range r.Problems {
		causes = append(causes, p.Cause)
	}
	for _, part := range r.Traps {
		for _, c := range part.Cells {
			traps = append(traps, fmt.Sprintf("%v in %s", c, part.Level))
		}
	}
	lines := slices.Concat(
		[]string{r.headline()},
		describeProblems(causes),
		describeOrder(r.Order, r.Playable, r.Tour != nil),
		describeTraps(walkTrapsLabel, traps, "; "),
		describeNotes(r.Notes),
	)
	return strings.Join(lines, "\n  ")
}

func (r *WorldResult) headline() string {
	world := "as a world of " + words.Count(len(r.Maps), "map")
	if r.Unknown {
		return "not known to be playable " + world
	}
	if !r.Playable {
		return "not playable " + world
	}
	text := "playable " + world
	if len(r.Traps) > 0 {
		text += ", with traps"
	}
	first, last := r.Path[0], r.Path[len(r.Path)-1]
	return fmt.Sprintf("%s, by a path of %s from %v in %s to %v in %s",
		text, words.Count(*r.Steps, "step"), first.Cells[0], first.Level, last.Cells[len(last.Cells)-1], last.Level) + caveat(r.Warnings)
}
