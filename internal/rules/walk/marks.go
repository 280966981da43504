package walk

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/tags"
	"github.com/quarry-maps/quarry/tilemap"
)

// The tags that only this rule reads.
const (
	tagEnter    = "enter"
	tagLeave    = "leave"
	tagOneWay   = "oneway"
	tagTeleport = "teleport"
	tagArrival  = "arrival"
)

// A mark is a tagged tile or object on the field.
type mark struct {
	marks.Mark
	level int
	cells []int // in the terrain
	spots []int // in any of which the player has reached it

	// leadsOn is set for a teleport, and for an exit that is also one, if it leads somewhere on the field.
	leadsOn bool
}

// name names a mark for a message, as in `red key at 3,4`.
func (f *Field) name(k *mark) string {
	named := k.Mark
	if k.Tag != tilemap.Key && k.Tag != tilemap.Lock {
		named.Value = ""
	}
	return named.String() + f.inLevel(k.level)
}

// listOf returns the list of the marks with a tag, or nil if the rule keeps none.
func (f *Field) listOf(tag string) *[]*mark {
	switch tag {
	case tilemap.Start:
		return &f.starts
	case tilemap.Goal:
		return &f.goals
	case tilemap.Exit:
		return &f.exits
	case tilemap.Collectable:
		return &f.collectables
	case tilemap.Key:
		return &f.keys
	case tilemap.Lock:
		return &f.locks
	case tagTeleport:
		return &f.teleports
	case tagArrival:
		return &f.arrivals
	}
	return nil
}

// A meaning is what the tags of one tile or object say to the rule.
type meaning struct {
	marks  []string // the tags that make a mark
	limits limits
}

func (m meaning) isPlain() bool { return m.marks == nil && m.limits == limits{} }

func (f *Field) meaningOf(list []string) (meaning, error) {
	var m meaning
	for _, tag := range list {
		name := tags.Name(tag)
		if name == tagEnter || name == tagLeave || name == tagOneWay {
			if err := m.limits.add(f.grid, tag); err != nil {
				return m, err
			}
			continue
		}
		ownWord := name != tag && slices.Contains(tags.Version1, name) // such as "goal:hidden"
		if f.listOf(name) != nil && !ownWord && !slices.Contains(m.marks, tag) {
			m.marks = append(m.marks, tag)
		}
	}
	return m, nil
}

// readTags finds the marks and the one-way cells, in one pass over each level.
func (f *Field) readTags(ctx context.Context) error {
	for level, l := range f.levels {
		if err := f.readTiles(ctx, level); err != nil {
			return err
		}
		for i := range l.Map.Objects() {
			o := &l.Map.Objects()[i]
			m, err := f.meaningOf(o.Tags)
			if err != nil {
				return inFile(l.Map, err)
			}
			if len(o.Cells) > 0 && !m.isPlain() {
				f.place(m, level, o.Cells, o)
			}
		}
	}
	return nil
}

func inFile(m *tilemap.Map, err error) error {
	return &tilemap.InputError{File: m.Origin().File, Cause: err.Error()}
}

func (f *Field) readTiles(ctx context.Context, level int) error {
	m := f.levels[level].Map
	meanings := make([]*meaning, len(m.Names()))
	found := false
	for t, name := range m.Names() {
		own, err := f.meaningOf(marks.TileTags(m.Legend(), name))
		if err != nil {
			return inFile(m, fmt.Errorf("in the legend, for the tile %q: %w", name, err))
		}
		if !own.isPlain() {
			meanings[t] = &own
			found = true
		}
	}
	if !found {
		return nil
	}
	var tagged []int
	for i, t := range m.Tiles() {
		if meanings[t] != nil {
			tagged = append(tagged, i)
		}
	}
	need := headroom.Need{Bytes: float64(len(tagged)) * bytesPerMark}
	if err := need.Check(fmt.Sprintf("a walk among %d tagged cells", len(tagged)), "use a smaller map, or tag fewer tiles"); err != nil {
		return err
	}
	for _, i := range tagged {
		if err := ctx.Err(); err != nil {
			return err
		}
		f.place(*meanings[m.Tiles()[i]], level, []tilemap.Cell{{X: i % m.Width(), Y: i / m.Width()}}, nil)
	}
	return nil
}

// place puts a tile or an object on the field.
func (f *Field) place(m meaning, level int, cells []tilemap.Cell, object *tilemap.Object) {
	indices := make([]int, len(cells))
	for i, c := range cells {
		indices[i] = f.index(level, c)
		f.limit(indices[i], m.limits)
	}
	for _, tag := range m.marks {
		name, value, _ := strings.Cut(tag, ":")
		k := &mark{level: level, cells: indices}
		k.Mark = marks.Mark{Tag: name, Value: strings.ToLower(value), Cells: cells, Object: object}
		list := f.listOf(name)
		*list = append(*list, k)
	}
}

// openCells returns those of some cells that are open.
func (f *Field) openCells(cells []int) []int {
	var open []int
	for _, i := range cells {
		if f.ground.Open[i] {
			open = append(open, i)
		}
	}
	return open
}

// reachedIn returns the cells in which the player has reached something: its open cells or, if it
// has none, those beside it.
func (f *Field) reachedIn(cells []int) []int {
	open := f.openCells(cells)
	if open != nil {
		return open
	}
	for _, i := range cells {
		for _, step := range f.ground.Edges(i) {
			if next := f.ground.Next(i, step); f.ground.Open[next] {
				open = append(open, next)
			}
		}
	}
	return open
}

// findSpots gives each mark its spots. A player who starts on a teleport is not moved by it.
func (f *Field) findSpots() {
	for _, k := range f.starts {
		for _, i := range f.reachedIn(k.cells) {
			k.spots = append(k.spots, f.arriveAt(i))
		}
	}
	for _, k := range slices.Concat(f.goals, f.exits, f.collectables, f.keys, f.teleports) {
		k.spots = f.reachedIn(k.cells)
		for _, i := range k.spots {
			if g := f.gates[i]; g != nil && g.arrivedOn {
				k.spots = append(k.spots, f.arriveAt(i))
			}
		}
	}
}

// isDeadly reports whether a cell of a level has a tile or an object that kills.
func (f *Field) isDeadly(level, cell int) bool {
	if f.deadly == nil {
		f.deadly = make([][]bool, len(f.levels))
	}
	m := f.levels[level].Map
	if f.deadly[level] == nil {
		f.deadly[level] = marks.Mask(m, tilemap.Deadly)
	}
	c := f.ground.Cell(cell)
	return f.deadly[level][(c.Y-f.tops[level])*m.Width()+c.X]
}
