package protocol

import (
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/tilemap"
)

// Package json takes longer to read a move than a match takes to play it. So a request that is written
// plainly is read here. Anything else, and every fault, is left to that package, which is this file's plain twin.

// A scanner reads plain JSON. Once it has met anything else, it is lost for good.
type scanner struct {
	text []byte
	at   int
	lost bool
}

// next skips any space, and returns the byte after it, or 0 at the end.
func (s *scanner) next() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return c
		}
	}
	return 0
}

func (s *scanner) accept(c byte) bool {
	found := !s.lost && s.next() == c
	if found {
		s.at++
	}
	return found
}

func (s *scanner) expect(c byte) { s.lost = !s.accept(c) }

// word reads a string of small letters and underscores.
func (s *scanner) word() []byte {
	s.expect('"')
	start := s.at
	for s.at < len(s.text) && (s.text[s.at] == '_' || 'a' <= s.text[s.at] && s.text[s.at] <= 'z') {
		s.at++
	}
	s.lost = s.lost || s.at == len(s.text) || s.text[s.at] != '"'
	word := s.text[start:s.at]
	s.expect('"')
	return word
}

// number reads a whole number of up to 9 digits, without a sign.
func (s *scanner) number() (n int) {
	first := s.next()
	start := s.at
	for ; s.at < len(s.text) && '0' <= s.text[s.at] && s.text[s.at] <= '9'; s.at++ {
		n = 10*n + int(s.text[s.at]-'0')
	}
	digits := s.at - start
	s.lost = s.lost || digits == 0 || digits > 9 || digits > 1 && first == '0'
	return n
}

func (s *scanner) cell() (c tilemap.Cell) {
	s.expect('[')
	c.X = s.number()
	s.expect(',')
	c.Y = s.number()
	s.expect(']')
	return c
}

func (s *scanner) cells() []tilemap.Cell {
	cells := make([]tilemap.Cell, 0, 4)
	s.expect('[')
	for more := true; more; more = s.accept(',') {
		cells = append(cells, s.cell())
	}
	s.expect(']')
	return cells
}

func (s *scanner) edits() (edits []chase.Edit) {
	s.expect('[')
	for more := true; more; more = s.accept(',') {
		ahead := *s
		edit, ok := ahead.pieceEdit()
		if ok {
			*s = ahead
		} else {
			edit = s.anyEdit()
		}
		edits = append(edits, edit)
	}
	s.expect(']')
	return edits
}

// pieceEdit reads an edit that turns or moves a piece, which a game may send in every frame. It reports whether it was one.
func (s *scanner) pieceEdit() (edit chase.Edit, ok bool) {
	var kind, sideName []byte
	var piece, facing int
	var at *tilemap.Cell
	s.expect('{')
	for more := true; more; more = s.accept(',') {
		name := s.word()
		s.expect(':')
		switch string(name) {
		case "edit":
			kind = s.word()
		case "side":
			sideName = s.word()
		case "piece":
			piece = s.number()
		case "facing":
			facing = s.number()
		case "at":
			at = new(s.cell())
		default:
			return edit, false
		}
	}
	s.expect('}')
	side := chase.Pursuers
	if string(sideName) == chase.Evaders.String() {
		side = chase.Evaders
	}
	switch {
	case s.lost || string(sideName) != side.String():
	case string(kind) == "turn" && at == nil:
		return chase.TurnPiece(side, piece, facing), true
	case string(kind) == "move" && at != nil && facing == 0:
		return chase.MovePiece(side, piece, *at), true
	}
	return edit, false
}

func (s *scanner) anyEdit() (edit chase.Edit) {
	start := s.at
	s.expect('{')
	for more := true; more; more = s.accept(',') {
		s.skipValue()
	}
	s.expect('}')
	s.lost = s.lost || edit.UnmarshalJSON(s.text[start:s.at]) != nil
	return edit
}

// skipValue goes to the end of a field's value, without checking it.
func (s *scanner) skipValue() {
	for depth, quoted := 0, false; s.at < len(s.text); s.at++ {
		switch c := s.text[s.at]; {
		case quoted && c == '\\' && s.at+1 < len(s.text):
			s.at++
		case c == '"':
			quoted = !quoted
		case quoted:
		case depth == 0 && (c == ',' || c == '}'):
			return
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
	}
}

// scanRequest reads a request's envelope, and the fields of the calls that a game makes in each frame. It
// skips any others. It reports whether the request was plain enough for that.
func scanRequest(request []byte) (r plainRequest, ok bool) {
	s := scanner{text: request}
	s.expect('{')
	for more := true; more; more = s.accept(',') {
		name := s.word()
		s.expect(':')
		switch string(name) {
		case "id":
			s.next()
			start := s.at
			s.number()
			r.ID = slices.Clip(request[start:s.at])
		case "call":
			r.Call = string(s.word())
		case "progress":
			return r, false
		case "match":
			r.Match = Handle(s.number())
		case "to":
			r.move.To = s.cells()
			r.fields |= ofMove
		case "microseconds":
			r.think.Microseconds = s.number()
			r.fields |= ofThink
		case "edits":
			r.edit.Edits = s.edits()
			r.fields |= ofEdit
		case "side":
			r.view.Side = string(s.word())
			r.fields |= ofView
		default:
			s.skipValue()
			r.fields |= ofOthers
		}
	}
	s.expect('}')
	s.next()
	return r, !s.lost && s.at == len(request)
}

// A plainRequest is what [scanRequest] finds.
type plainRequest struct {
	MatchTarget
	move   api.MoveRequest
	think  api.ThinkRequest
	edit   api.EditRequest
	view   api.ViewRequest
	fields int // the calls whose fields it has
}

const (
	ofMove = 1 << iota
	ofThink
	ofEdit
	ofView
	ofOthers
)

// fill sets a call's request, and reports whether it could. It can if it has read all the fields, and they are that call's.
func (r *plainRequest) fill(request any) bool {
	switch request := request.(type) {
	case *MoveRequest:
		*request = MoveRequest{r.MatchTarget, r.move}
		return r.fields&^ofMove == 0
	case *ThinkRequest:
		*request = ThinkRequest{r.MatchTarget, r.think}
		return r.fields&^ofThink == 0
	case *EditRequest:
		*request = EditRequest{r.MatchTarget, r.edit}
		return r.fields&^ofEdit == 0
	case *ViewRequest:
		*request = ViewRequest{r.MatchTarget, r.view}
		return r.fields&^ofView == 0
	}
	return false
}
