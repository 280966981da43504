package cli

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/words"
)

// append appends a solution's lines. They are put together by hand, since a batch
// of graphs would otherwise spend most of its time here.
func (s *solved) append(out []byte, f *solveFlags, asJSON bool) []byte {
	if asJSON {
		return s.appendJSON(out, f)
	}
	out = append(append(out, printable(s.name())...), ": "...)
	if s.Capture {
		out = append(append(out, words.Count(s.Pursuers, "pursuer")...), " can capture in "...)
		out = appendCells(append(append(out, words.Count(s.Turns, "turn")...), ", from "...), s.board, s.Starts, false)
	} else {
		out = append(append(out, "the evader escapes "...), words.Count(s.Pursuers, "pursuer")...)
		if len(s.Loop) == 1 {
			out = appendCells(append(out, ", by staying out of reach at "...), s.board, s.Loop, false)
		} else {
			out = appendCells(append(out, ", round the loop "...), s.board, s.Loop, false)
		}
	}
	if f.method != "table" {
		out = fmt.Appendf(out, " (%d nodes, %d positions scored)", s.Nodes, s.Scored)
	}
	if f.all && s.worst >= 0 {
		out = fmt.Appendf(out, "; they win from every position, in %s at worst", words.Count(s.worst, "turn"))
	} else if f.all && s.Capture {
		out = append(out, "; from some positions the evader escapes"...)
	}
	if f.play {
		out = append(append(out, '\n'), describeStates(s.board, s.Play)...)
	}
	return append(out, '\n')
}

func (s *solved) appendJSON(out []byte, f *solveFlags) []byte {
	number := func(key string, n int64, known bool) {
		if out = append(out, key...); known {
			out = strconv.AppendInt(out, n, 10)
		} else {
			out = append(out, "null"...)
		}
	}
	out = appendString(append(out, `{"name":`...), s.name())
	number(`,"cells":`, int64(s.Cells), true)
	number(`,"pursuers":`, int64(s.Pursuers), true)
	if out = append(out, `,"capture":`...); s.err == nil {
		out = strconv.AppendBool(out, s.Capture)
	} else {
		out = appendString(append(out, `null,"error":`...), s.err.Error())
	}
	number(`,"turns":`, int64(s.Turns), s.Capture && s.err == nil)
	out = appendCells(append(out, `,"pursuer_starts":`...), s.board, s.Starts, true)
	if s.Loop != nil {
		out = appendCells(append(out, `,"loop":`...), s.board, s.Loop, true)
	}
	if f.method != "table" {
		number(`,"nodes":`, s.Nodes, true)
		number(`,"scored":`, s.Scored, true)
	}
	if f.all {
		number(`,"worst":`, int64(s.worst), s.worst >= 0 && s.err == nil)
	}
	if f.play {
		out = append(append(out, `,"states":`...), statesJSON(s.board, s.Play)...)
	}
	return append(out, "}\n"...)
}

func appendString(out []byte, text string) []byte {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' }) {
		quoted, _ := json.Marshal(text) // a string cannot fail
		return append(out, quoted...)
	}
	return append(append(append(out, '"'), strings.ReplaceAll(text, `\`, `\\`)...), '"')
}
