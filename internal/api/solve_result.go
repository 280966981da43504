package api

import (
	"encoding/json"
	"strconv"
)

// MarshalJSON returns the fields of solve --json.
func (s SolveResult) MarshalJSON() ([]byte, error) { return s.AppendJSON(nil), nil }

// AppendJSON appends the result as a JSON object. It is put together by hand, since a batch of
// graphs would otherwise spend most of its time here.
func (s *SolveResult) AppendJSON(out []byte) []byte {
	solved := s.Limit == nil
	out = append(out, `{"name":`...)
	out = appendStringJSON(out, s.Name)
	out = appendNumberJSON(append(out, `,"cells":`...), int64(s.Cells), true)
	out = appendNumberJSON(append(out, `,"pursuers":`...), int64(s.Pursuers), true)
	out = appendBoolJSON(append(out, `,"capture":`...), s.Capture, solved)
	if !solved {
		out = appendStringJSON(append(out, `,"error":`...), s.Limit.Error())
	}
	out = appendNumberJSON(append(out, `,"turns":`...), int64(s.Turns), s.Capture && solved)
	if s.hasExits {
		out = appendBoolJSON(append(out, `,"escape":`...), s.Escape, solved)
		out = appendNumberJSON(append(out, `,"escape_turns":`...), int64(s.EscapeTurns), s.Escape && solved)
	}
	out = AppendCellsJSON(append(out, `,"pursuer_starts":`...), s.board, s.Starts)
	if s.Loop != nil {
		out = AppendCellsJSON(append(out, `,"loop":`...), s.board, s.Loop)
	}
	if s.searched {
		out = appendNumberJSON(append(out, `,"nodes":`...), s.Nodes, true)
		out = appendNumberJSON(append(out, `,"scored":`...), s.Scored, true)
	}
	if s.all {
		out = appendNumberJSON(append(out, `,"worst":`...), int64(s.Worst), s.Worst >= 0 && solved)
	}
	if s.play {
		out = append(out, `,"states":`...)
		out = append(out, StatesJSON(s.board, s.Play)...)
	}
	if s.Notes != nil {
		notes, _ := json.Marshal(s.Notes) // Strings cannot fail.
		out = append(out, `,"notes":`...)
		out = append(out, notes...)
	}
	return append(out, '}')
}

func appendNumberJSON(out []byte, n int64, known bool) []byte {
	switch {
	case !known:
		return append(out, "null"...)
	case uint64(n) < 10:
		return append(out, '0'+byte(n))
	}
	return strconv.AppendInt(out, n, 10)
}

func appendBoolJSON(out []byte, value, known bool) []byte {
	if !known {
		return append(out, "null"...)
	}
	return strconv.AppendBool(out, value)
}

func appendStringJSON(out []byte, text string) []byte {
	start := len(out)
	out = append(out, '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c < ' ' || c > '~' || c == '"':
			quoted, _ := json.Marshal(text) // A string cannot fail.
			return append(out[:start], quoted...)
		case c == '\\':
			out = append(out, c, c)
		default:
			out = append(out, c)
		}
	}
	return append(out, '"')
}
