package api

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// A CheckRequest asks whether a map can be played.
type CheckRequest struct {
	Map   *tilemap.Map `json:"-"`
	Rules Rules        `json:"rules"`
	Wrap  tilemap.Wrap `json:"wrap,omitempty"` // "x", "y" or "xy": the rules cross those edges
}

// A CheckResult is the answer to a [CheckRequest].
type CheckResult struct {
	Playable bool              `json:"playable"`
	Path     []tilemap.Cell    `json:"path"`
	Traps    []tilemap.Cell    `json:"traps"`
	Problems []tilemap.Problem `json:"problems"`
	Notes    []string          `json:"notes"`
	Warnings []tilemap.Warning `json:"warnings"` // what the map's reader left out or guessed
	WalkFields
	PlatformerFields
	*ChaseFields
	Score *float64 `json:"score,omitempty"` // of the game's own judge

	Judgement rulebook.Judgement `json:"-"` // what the fields were made from
}

// ErrNoRule is the error of a check without a rule.
var ErrNoRule = &tilemap.InputError{Cause: "check needs a rule", Mend: advice.AddRule}

// Check judges a map.
func Check(ctx context.Context, r CheckRequest) (*CheckResult, error) {
	if len(r.Rules) == 0 {
		return nil, ErrNoRule
	}
	book, err := r.Rules.Book(Checking)
	if err != nil {
		return nil, err
	}
	m, err := Wrapped(r.Map, r.Wrap)
	if err != nil {
		return nil, err
	}
	return CheckBy(ctx, book, m)
}

// Wrapped returns a map with some edges joined. Without a wrap, it returns the map as it is.
func Wrapped(m *tilemap.Map, w tilemap.Wrap) (*tilemap.Map, error) {
	if w == "" || m == nil {
		return m, nil
	}
	return m.Wrapped(w)
}

// CheckBy is [Check] for a caller that has made its rules into a book, to judge many maps by.
func CheckBy(ctx context.Context, book *rulebook.Book, m *tilemap.Map) (*CheckResult, error) {
	j, err := book.Judge(ctx, m)
	if err != nil {
		return nil, err
	}
	return ResultOf(j).WithWarnings(m), nil
}

// WithWarnings adds the warnings about the map that was judged, and returns the result.
func (r *CheckResult) WithWarnings(m *tilemap.Map) *CheckResult {
	r.Warnings = notNil(mapfile.Warnings(m))
	return r
}

// ResultOf returns a judgement as a result.
func ResultOf(j rulebook.Judgement) *CheckResult {
	r := &CheckResult{
		Playable:         j.Playable,
		Path:             notNil(j.Path),
		Traps:            notNil(j.Traps),
		Problems:         notNil(j.Problems),
		Notes:            notNil(j.Notes),
		Warnings:         []tilemap.Warning{},
		WalkFields:       walkFields(j),
		PlatformerFields: platformerFields(j),
		ChaseFields:      chaseFields(j),
		Judgement:        j,
	}
	if j.Own != nil {
		r.Score = j.Own.Score
	}
	for i := range r.Problems {
		r.Problems[i].Cells = notNil(r.Problems[i].Cells)
	}
	return r
}

// notNil returns a copy of a list, which JSON writes as [] if it is empty.
func notNil[T any](items []T) []T { return append([]T{}, items...) }

// Status returns the result's status. A no from a simulated chase proves nothing, so it is unknown.
func (r *CheckResult) Status() int {
	switch {
	case r.Playable:
		return StatusDone
	case r.Unknown || r.ChaseFields != nil && r.Simulated:
		return StatusUnknown
	}
	return StatusNo
}

// mostListed is how many problems or cells the text of a result lists.
const mostListed = 8

// Describe puts the result in words: a headline, and then indented lines.
func (r *CheckResult) Describe() string {
	j := r.Judgement
	headline := j.Headline() + describePath(j) + platformerHeadline(j)
	if r.Score != nil {
		headline += "; the judge's score is " + strconv.FormatFloat(*r.Score, 'f', -1, 64)
	}
	if r.Playable {
		headline += caveat(r.Warnings)
	}
	var causes []string
	for _, p := range j.Problems {
		causes = append(causes, p.Cause)
	}
	lines := slices.Concat(
		[]string{headline},
		describeProblems(causes),
		describeOrder(r.Order, r.Steps != nil, r.Tour != nil),
		describeTraps(trapsLabel(j), j.Traps, " "),
		describeChase(j),
		describeNotes(j.Notes),
	)
	return strings.Join(lines, "\n  ")
}

// caveat returns what the headline of a yes adds if there are warnings. The command prints each
// warning only once, on standard error, so a yes must not be read without this.
func caveat(warnings []tilemap.Warning) string {
	if len(warnings) == 0 {
		return ""
	}
	return fmt.Sprintf(" (but see %s)", words.Count(len(warnings), "warning"))
}

func describeProblems(causes []string) []string {
	more := len(causes) - mostListed
	if more <= 0 {
		return causes
	}
	return append(slices.Clone(causes[:mostListed]), fmt.Sprintf("and %d "+advice.ListedInJSON, more))
}

// walkTrapsLabel leaves it to a note to say what a trap of a walk keeps the player from.
const walkTrapsLabel = "traps: "

func trapsLabel(j rulebook.Judgement) string {
	if j.Walk != nil && len(j.Walk.Traps) > 0 {
		return walkTrapsLabel
	}
	return "traps, from which the player can never finish: "
}

func describeTraps[T any](label string, traps []T, separator string) []string {
	if len(traps) == 0 {
		return nil
	}
	return []string{label + words.Some(traps, mostListed, separator)}
}

func describeNotes(notes []string) []string {
	var lines []string
	for _, note := range notes {
		lines = append(lines, "note: "+note)
	}
	return lines
}

func describePath(j rulebook.Judgement) string {
	if !j.Playable || len(j.Path) == 0 || j.Chase != nil {
		return ""
	}
	last := len(j.Path) - 1
	return fmt.Sprintf(", by a path of %s from %v to %v", words.Count(last, "step"), j.Path[0], j.Path[last])
}
