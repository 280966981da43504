package protocol

import (
	"strconv"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/tilemap"
)

// A game is sent a match's state after every move, so it is written here without reflection. Its
// strings are all words of Quarry's own, which need no escapes. Package json is this file's plain twin.

// A line is JSON that is being written. Each of its methods takes the text that comes before the value.
type line []byte

func (l *line) text(text string) { *l = append(*l, text...) }

func (l *line) word(before, word string) {
	*l = append(append(append(append(*l, before...), '"'), word...), '"')
}

func (l *line) flag(before string, on bool) { *l = strconv.AppendBool(append(*l, before...), on) }

func (l *line) number(before string, n int) {
	*l = strconv.AppendInt(append(*l, before...), int64(n), 10)
}

func (l *line) cell(before string, c *tilemap.Cell) {
	l.text(before)
	if c == nil {
		l.text("null")
		return
	}
	l.number("[", c.X)
	l.number(",", c.Y)
	l.text("]")
}

func writeList[T any](l *line, before string, items []T, write func(*line, *T)) {
	l.text(before)
	if items == nil {
		l.text("null")
		return
	}
	l.text("[")
	for i := range items {
		if i > 0 {
			l.text(",")
		}
		write(l, &items[i])
	}
	l.text("]")
}

func (l *line) cells(before string, cells []tilemap.Cell) {
	writeList(l, before, cells, func(l *line, c *tilemap.Cell) { l.cell("", c) })
}

func (l *line) state(s *MatchState) {
	*l = strconv.AppendInt(append(*l, `{"match":`...), int64(s.Match), 10)
	l.number(`,"turns":`, s.Turns)
	l.word(`,"to_move":`, s.ToMove)
	l.flag(`,"over":`, s.Over)
	l.number(`,"captured":`, s.Captured)
	l.number(`,"escaped":`, s.Escaped)
	writeList(l, `,"pursuers":`, s.Pursuers, (*line).piece)
	writeList(l, `,"evaders":`, s.Evaders, (*line).piece)
	if s.View != nil {
		l.text(`,"view":`)
		l.view(s.View)
	}
	l.text("}")
}

func (l *line) piece(p *api.PieceStatus) {
	l.openPiece(p)
	l.text("}")
}

func (l *line) openPiece(p *api.PieceStatus) {
	l.cell(`{"at":`, p.At)
	l.flag(`,"escaped":`, p.Escaped)
	l.number(`,"facing":`, p.Facing)
	l.flag(`,"seen":`, p.Seen)
	l.number(`,"wait":`, p.Wait)
	l.word(`,"intent":`, string(p.Intent))
	l.cells(`,"path":`, p.Path)
	l.flag(`,"distracted":`, p.Distracted)
}

func (l *line) view(v *api.SideView) {
	l.word(`{"side":`, v.Side)
	l.number(`,"turns":`, v.Turns)
	writeList(l, `,"own":`, v.Own, (*line).ownPiece)
	writeList(l, `,"opponents":`, v.Opponents, (*line).opponent)
	l.cells(`,"exits":`, v.Exits)
	l.cells(`,"noises":`, v.Noises)
	l.text("}")
}

func (l *line) ownPiece(p *api.OwnPiece) {
	l.openPiece(&p.PieceStatus)
	l.cells(`,"moves":`, p.Moves)
	if len(p.Sees) > 0 {
		l.cells(`,"sees":`, p.Sees)
	}
	l.text("}")
}

func (l *line) opponent(o *api.Opponent) {
	l.cell(`{"at":`, o.At)
	l.flag(`,"gone":`, o.Gone)
	if len(o.Maybe) > 0 {
		l.cells(`,"maybe":`, o.Maybe)
	}
	l.text("}")
}

// encodeQuickly returns the answer that has a match's state or a side's view, and nil for any other result or one with notes.
// The id must be a number, or none.
func encodeQuickly(id []byte, result any) []byte {
	state, isState := result.(*MatchState)
	view, isView := result.(*api.SideView)
	if !isState && !isView || isState && len(state.Notes) > 0 {
		return nil
	}
	l := append(make(line, 0, 640), `{"id":`...)
	l = append(l, id...)
	if id == nil {
		l.text("null")
	}
	l.text(`,"result":`)
	if isState {
		l.state(state)
	} else {
		l.view(view)
	}
	l.text("}")
	return l
}
