package api

import (
	"context"
	"fmt"
	"strings"

	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// A CheckRequest asks whether a map can be played.
type CheckRequest struct {
	Map   *tilemap.Map `json:"-"`
	Rules Rules        `json:"rules"`
}

// A CheckResult is the answer to a [CheckRequest].
type CheckResult struct {
	Playable bool              `json:"playable"`
	Path     []tilemap.Cell    `json:"path"`
	Traps    []tilemap.Cell    `json:"traps"`
	Problems []tilemap.Problem `json:"problems"`
	Notes    []string          `json:"notes"`
	WalkFields
	PlatformerFields
	*ChaseFields

	Judgement rulebook.Judgement `json:"-"` // what the fields were made from
}

// ErrNoRule is the error of a check without a rule.
var ErrNoRule = &tilemap.InputError{Cause: "check needs a rule", Mend: "add --rule walk, platformer or chase"}

// Check judges a map.
func Check(ctx context.Context, r CheckRequest) (*CheckResult, error) {
	if len(r.Rules) == 0 {
		return nil, ErrNoRule
	}
	book, err := r.Rules.Book(Checking)
	if err != nil {
		return nil, err
	}
	return CheckBy(ctx, book, r.Map)
}

// CheckBy is [Check] for a caller that has made its rules into a book, to judge many maps by.
func CheckBy(ctx context.Context, book *rulebook.Book, m *tilemap.Map) (*CheckResult, error) {
	j, err := book.Judge(ctx, m)
	if err != nil {
		return nil, err
	}
	return ResultOf(j), nil
}

// ResultOf returns a judgement as a result.
func ResultOf(j rulebook.Judgement) *CheckResult {
	r := &CheckResult{
		Playable:         j.Playable,
		Path:             notNil(j.Path),
		Traps:            notNil(j.Traps),
		Problems:         notNil(j.Problems),
		Notes:            notNil(j.Notes),
		WalkFields:       walkFields(j),
		PlatformerFields: platformerFields(j),
		ChaseFields:      chaseFields(j),
		Judgement:        j,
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
	case r.ChaseFields != nil && r.Simulated:
		return StatusUnknown
	}
	return StatusNo
}

// mostListed is how many problems or cells the text of a result lists.
const mostListed = 8

// Describe puts the result in words: a headline, and then indented lines.
func (r *CheckResult) Describe() string {
	j := r.Judgement
	lines := []string{j.Headline() + describePath(j) + platformerHeadline(j)}
	for _, p := range j.Problems[:min(len(j.Problems), mostListed)] {
		lines = append(lines, p.Cause)
	}
	if more := len(j.Problems) - mostListed; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more, which --json lists", more))
	}
	if len(j.Traps) > 0 {
		lines = append(lines, "traps, from which the player can never finish: "+words.Some(j.Traps, mostListed, " "))
	}
	lines = append(lines, describeChase(j)...)
	for _, note := range j.Notes {
		lines = append(lines, "note: "+note)
	}
	return strings.Join(lines, "\n  ")
}

func describePath(j rulebook.Judgement) string {
	if !j.Playable || len(j.Path) == 0 || j.Chase != nil {
		return ""
	}
	last := len(j.Path) - 1
	return fmt.Sprintf(", by a path of %s from %v to %v", words.Count(last, "step"), j.Path[0], j.Path[last])
}
