package api

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// ChaseSettings adjust the rule chase.
type ChaseSettings struct {
	Pursuers    int            `json:"pursuers,omitempty"`
	Needs       int            `json:"needs,omitempty"` // this many pursuers win, and one fewer cannot
	Turns       *Range         `json:"turns,omitempty"`
	Pursuer     []tilemap.Cell `json:"pursuer,omitempty"` // the pursuers' starts
	Evader      []tilemap.Cell `json:"evader,omitempty"`  // the evader's start
	PlaceStarts bool           `json:"place_starts,omitempty"`
	Memory      int64          `json:"memory,omitempty"` // bytes for a table
	Edits       int            `json:"edits,omitempty"`  // single wall edits to try; -1 is a few seconds' worth

	EachNeeded bool `json:"each_needed,omitempty"`

	Variants
	Sight     *int `json:"sight,omitempty"` // the pursuers'; nil for no limit
	Occlusion bool `json:"occlusion,omitempty"`
}

func (s ChaseSettings) options(purpose Purpose) (*playable.ChaseOptions, error) {
	if s.Needs > 0 && s.Pursuers > 0 && s.Needs != s.Pursuers {
		return nil, &tilemap.InputError{Cause: "--needs and --pursuers differ", Mend: "give one of them"}
	}
	if s.Sight != nil && *s.Sight < 0 {
		return nil, badSolve("give a distance from 0, or leave it out", "--sight cannot be %d", *s.Sight)
	}
	if slices.ContainsFunc(s.Exit, func(c tilemap.Cell) bool { return c.Y == NoRow }) {
		return nil, badSolve("write it as X,Y", "--exit gives one number, and a cell of a map takes two")
	}
	if purpose == Generating && !s.Exits && len(s.Exit) > 0 && s.Needs > len(s.Exit) {
		cause := fmt.Sprintf("%d pursuers are never needed for %s, since one can stand on each", s.Needs, words.Count(len(s.Exit), "exit"))
		return nil, &tilemap.ImpossibleError{Cause: cause, Mend: "give more exits, or ask for --each-needed from given starts"}
	}
	o := &playable.ChaseOptions{
		Pursuers:    cmp.Or(s.Needs, s.Pursuers),
		Needed:      s.Needs > 0,
		Turns:       s.Turns.option(),
		Starts:      chase.State{Pursuers: s.Pursuer, Evaders: s.Evader},
		PlaceStarts: s.PlaceStarts,
		Memory:      s.Memory,
		Edits:       s.Edits,

		EachNeeded:    s.EachNeeded,
		Exits:         s.Exit,
		TaggedExits:   s.Exits,
		Exclusive:     s.Exclusive,
		Lazy:          s.Lazy,
		CaptureRadius: s.CaptureRadius,
		Occlusion:     s.Occlusion,
	}
	if s.Sight != nil {
		o.Sight = cmp.Or(*s.Sight, chase.Blind)
	}
	if s.Turns != nil && s.Turns.Single && purpose == Checking {
		o.Turns = &playable.Range{Max: s.Turns.Max}
	}
	return o, nil
}

// ChaseFields are what the rule chase adds to a result.
type ChaseFields struct {
	Simulated bool                `json:"simulated"`
	Pursuers  int                 `json:"pursuers"`
	Capture   bool                `json:"capture"`
	Turns     *int                `json:"turns"`
	Starts    Starts              `json:"starts"`
	Survival  []int               `json:"survival"`
	Edits     []playable.WallEdit `json:"edits"`
	Tried     int                 `json:"tried"`
	*ExitFields
}

// ExitFields are what the rule chase adds to a result if there are exits.
type ExitFields struct {
	Exits       []tilemap.Cell `json:"exits"`
	Escape      bool           `json:"escape"`
	EscapeTurns *int           `json:"escape_turns"`
}

// Starts are where a chase begins.
type Starts struct {
	Pursuers []tilemap.Cell `json:"pursuers"`
	Evaders  []tilemap.Cell `json:"evaders"`
}

func chaseFields(j rulebook.Judgement) *ChaseFields {
	c := j.Chase
	if c == nil {
		return nil
	}
	fields := &ChaseFields{
		Simulated: c.Simulated,
		Pursuers:  c.Pursuers,
		Capture:   c.Capture,
		Starts:    Starts{Pursuers: notNil(c.Starts.Pursuers), Evaders: notNil(c.Starts.Evaders)},
		Survival:  notNil(c.Survival),
		Edits:     notNil(c.Edits),
		Tried:     c.Tried,
	}
	if c.Capture {
		fields.Turns = &c.Figure
	}
	if len(c.Exits) > 0 {
		fields.ExitFields = &ExitFields{Exits: c.Exits, Escape: c.Escape}
	}
	if c.Escape {
		fields.EscapeTurns = &c.EscapeTurns
	}
	return fields
}

// describeChase returns the lines that the rule adds to a result.
func describeChase(j rulebook.Judgement) []string {
	c := j.Chase
	if c == nil {
		return nil
	}
	var lines []string
	switch {
	case c.Capture:
		lines = append(lines, describeCapture(c))
	case c.Escape:
		lines = append(lines, describeGettingOut(c))
	case len(c.Exits) > 0 && c.Starts.Pursuers != nil:
		lines = append(lines, describeStarts(c)+" can hold the exits, but cannot be sure of a capture")
	case len(c.Path) > 0:
		lines = append(lines, describeLoop(c))
	}
	if c.Tried > 0 || len(c.Edits) > 0 {
		lines = append(lines, describeWallEdits(c))
	}
	return lines
}

func describeStarts(c *playable.ChaseReport) string {
	return words.Count(c.Pursuers, "pursuer") + " from " + words.Some(c.Starts.Pursuers, mostListed, " ")
}

func describeGettingOut(c *playable.ChaseReport) string {
	text := fmt.Sprintf("against %s, it gets out in %s", describeStarts(c), words.Count(c.EscapeTurns, "turn"))
	if len(c.Path) > 0 {
		text += fmt.Sprintf(", from %v to the exit %v", c.Path[0], c.Path[len(c.Path)-1])
	}
	return text
}

func describeCapture(c *playable.ChaseReport) string {
	text := describeStarts(c) + " can capture in " + words.Count(c.Figure, "turn")
	if c.Starts.Evaders != nil {
		text += ", with the evader from " + words.Some(c.Starts.Evaders, mostListed, " ")
	}
	return text
}

func describeLoop(c *playable.ChaseReport) string {
	safe := 0
	for _, turns := range c.Survival {
		if turns == playable.Forever {
			safe++
		}
	}
	how := "loop for ever through"
	if len(c.Path) == 2 {
		how = "stay out of reach at"
	}
	return fmt.Sprintf("it can %s %s, and escapes from %s", how, words.Some(c.Path[1:], mostListed, " "), words.Count(safe, "cell"))
}

func describeWallEdits(c *playable.ChaseReport) string {
	tried := words.Count(c.Tried, "single wall edit")
	if len(c.Edits) == 0 {
		return fmt.Sprintf("none of %s tried changes the answer", tried)
	}
	var edits []string
	for _, e := range c.Edits {
		verb := "open"
		if e.Close {
			verb = "close"
		}
		outcome := "an escape"
		if e.Capture {
			outcome = words.Count(e.Turns, "turn")
		} else if len(c.Exits) > 0 && !e.Escape {
			outcome = "held"
		}
		edits = append(edits, fmt.Sprintf("%s %v (%s)", verb, e.Cell, outcome))
	}
	return fmt.Sprintf("of %s tried, these change the answer: %s", tried, words.Some(edits, mostListed, "; "))
}
