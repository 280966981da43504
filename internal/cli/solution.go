package cli

import (
	"fmt"
	"strings"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/words"
)

// appendSolution appends the lines of a solution.
func (a *app) appendSolution(out []byte, r *api.SolveRequest, s *api.SolveResult) []byte {
	if a.json {
		return append(s.AppendJSON(out), '\n')
	}
	out = append(out, printable(s.Name)...)
	out = append(out, ": "...)
	out = appendOutcome(out, r, &s.Solution)
	if r.Method != "" && !strings.EqualFold(r.Method, "table") {
		out = fmt.Appendf(out, " (%d nodes, %d positions scored)", s.Nodes, s.Scored)
	}
	switch {
	case r.All && s.Worst >= 0:
		out = fmt.Appendf(out, "; they win from every position, in %s at worst", words.Count(s.Worst, "turn"))
	case r.All && s.Capture:
		out = append(out, "; from some positions the evader escapes"...)
	}
	for _, note := range s.Notes {
		out = fmt.Appendf(out, "\n  note: %s", note)
	}
	if s.Play != nil {
		out = append(out, '\n')
		out = append(out, describeStates(r.Board, s.Play)...)
	}
	return append(out, '\n')
}

func appendOutcome(out []byte, r *api.SolveRequest, s *chase.Solution) []byte {
	pursuers := words.Count(s.Pursuers, "pursuer")
	cells := s.Starts
	switch {
	case s.Capture:
		out = append(out, pursuers+" can capture in "+words.Count(s.Turns, "turn")+", from "...)
	case s.Escape:
		out = fmt.Appendf(out, "the evader gets out in %s, past %s from ", words.Count(s.EscapeTurns, "turn"), pursuers)
	case r.Exits || len(r.Exit) > 0:
		out = fmt.Appendf(out, "%s can hold the exits for ever but cannot be sure of a capture, from ", pursuers)
	case s.Loop == nil:
		return fmt.Appendf(out, "%s with this sight cannot be sure of a capture", pursuers)
	case len(s.Loop) == 1:
		out = fmt.Appendf(out, "the evader escapes %s, by staying out of reach at ", pursuers)
		cells = s.Loop
	default:
		out = fmt.Appendf(out, "the evader escapes %s, round the loop ", pursuers)
		cells = s.Loop
	}
	return appendCellsText(out, r.Board, cells)
}
