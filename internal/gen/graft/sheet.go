package graft

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Mark says which parts of which objects a cell carries. The zero Mark is none.
type Mark int32

// A Content is all that is in a cell.
type Content struct {
	Tile tilemap.Tile
	Mark Mark
}

// A Change is one entry of a sheet's journal.
type Change struct {
	Index    int32
	Was, Now Content
}

// A Sheet is a canvas whose cells may carry objects, and whose changes can be undone.
type Sheet struct {
	*canvas.Canvas
	Marks   []Mark // for each of the canvas's Cells
	Journal []Change
}

// NewSheet returns a sheet that keeps c, and has no objects.
func NewSheet(c *canvas.Canvas) *Sheet { return &Sheet{Canvas: c, Marks: make([]Mark, len(c.Cells))} }

// Content returns what is at an index of the canvas's Cells.
func (s *Sheet) Content(i int) Content { return Content{s.Cells[i], s.Marks[i]} }

// Put changes the cell at an index, and notes that in the journal.
// For a ghost cell, it changes the cell that this repeats.
func (s *Sheet) Put(i int, c Content) {
	if s.Wrap != "" {
		own := s.Fold(s.Cell(i))
		i = s.Index(own.X, own.Y)
	}
	if was := s.Content(i); was != c {
		s.Journal = append(s.Journal, Change{int32(i), was, c})
		s.store(i, c)
	}
}

func (s *Sheet) store(i int, c Content) {
	s.Cells[i] = c.Tile
	s.Marks[i] = c.Mark
	if s.Wrap != "" {
		s.storeGhosts(i, c)
	}
}

func (s *Sheet) storeGhosts(i int, c Content) {
	for ghost := range s.Images(s.Cell(i)) {
		s.Cells[ghost] = c.Tile
		s.Marks[ghost] = c.Mark
	}
}

// Undo takes back changes until the journal has n.
func (s *Sheet) Undo(n int) {
	s.rewind(n)
	s.Journal = s.Journal[:n]
}

func (s *Sheet) rewind(n int) {
	for _, c := range slices.Backward(s.Journal[n:]) {
		s.store(int(c.Index), c.Was)
	}
}

// Before calls look while the sheet is as it was when the journal had n changes.
func (s *Sheet) Before(n int, look func()) {
	s.rewind(n)
	look()
	for _, c := range s.Journal[n:] {
		s.store(int(c.Index), c.Now)
	}
}

// Retrace visits the changes after the first n, the latest first, each while the sheet is as that change left it.
func (s *Sheet) Retrace(n int, visit func(Change)) {
	for _, c := range slices.Backward(s.Journal[n:]) {
		visit(c)
		s.store(int(c.Index), c.Was)
	}
	for _, c := range s.Journal[n:] {
		s.store(int(c.Index), c.Now)
	}
}

// Commit empties the journal.
func (s *Sheet) Commit() { s.Journal = s.Journal[:0] }

// Clear makes every cell blank, and empties the journal.
func (s *Sheet) Clear() {
	s.Fill(s.Extent(), canvas.Blank)
	clear(s.Marks)
	s.Commit()
}

// Changed returns the smallest rectangle round the changes after the first n. There must be one.
func (s *Sheet) Changed(n int) canvas.Rect {
	r := canvas.Around(s.Cell(int(s.Journal[n].Index)))
	for _, c := range s.Journal[n+1:] {
		r = r.With(s.Cell(int(c.Index)))
	}
	return r
}

// Crop returns a copy of the cells in r.
func (s *Sheet) Crop(r canvas.Rect) *Sheet { return s.CropInto(nil, r) }

// CropInto is [Sheet.Crop], but uses the memory of an earlier result if that is not nil.
func (s *Sheet) CropInto(part *Sheet, r canvas.Rect) *Sheet {
	if part == nil {
		part = &Sheet{Canvas: new(canvas.Canvas)}
	}
	part.Reset(r.Width(), r.Height(), canvas.Blank)
	part.Marks = slices.Grow(part.Marks[:0], len(part.Cells))[:len(part.Cells)]
	clear(part.Marks)
	for y := r.Y0; y < r.Y1; y++ {
		from := s.Index(r.X0, y)
		to := part.Index(0, y-r.Y0)
		copy(part.Cells[to:], s.Cells[from:][:r.Width()])
		copy(part.Marks[to:], s.Marks[from:][:r.Width()])
	}
	return part
}

// Clone returns a copy with an empty journal.
func (s *Sheet) Clone() *Sheet {
	copied := *s.Canvas
	copied.Cells = slices.Clone(s.Cells)
	return &Sheet{Canvas: &copied, Marks: slices.Clone(s.Marks)}
}

// Under returns a copy with some blank rows above it.
func (s *Sheet) Under(rows int) *Sheet {
	higher := NewSheet(canvas.New(s.Width, s.Height+rows, canvas.Blank))
	copy(higher.Cells[higher.Index(0, rows):], s.Cells[s.Index(0, 0):])
	copy(higher.Marks[higher.Index(0, rows):], s.Marks[s.Index(0, 0):])
	return higher
}
