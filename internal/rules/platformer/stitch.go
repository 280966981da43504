package platformer

import (
	"fmt"
	"image"
	"slices"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/tilemap"
)

// Stitched is some placed levels as one map, on which the body passes from each into those that it touches.
// Where no level lies there is a wall, except that a fall out of a level is death, as it is from a level alone.
type Stitched struct {
	Map    *tilemap.Map
	levels []tilemap.Level
	corner tilemap.Cell // of the map, in the world
}

// The tiles where no level lies.
const (
	noLevel tilemap.Tile = iota
	belowLevel
)

// Stitch lays some levels together. Of two that overlap, the earlier has the cells.
func Stitch(levels []tilemap.Level) (*Stitched, error) {
	var all image.Rectangle
	for _, l := range levels {
		all = all.Union(boxOf(l))
	}
	if err := tilemap.CheckSize(all.Dx(), all.Dy()); err != nil {
		return nil, fmt.Errorf("a platformer's world is judged as one map, and %w", err)
	}
	s := &Stitched{levels: levels, corner: tilemap.Cell(all.Min)}
	first := levels[0].Map
	spec := tilemap.Spec{Width: all.Dx(), Height: all.Dy(), Grid: first.Grid(), Tiles: make([]tilemap.Tile, all.Dx()*all.Dy())}
	spec.Names = []string{"the end of the world", "the fall out of a level"}
	added := map[string][]string{spec.Names[noLevel]: {tilemap.Solid}, spec.Names[belowLevel]: {tilemap.Hazard}}
	for _, l := range levels {
		for x := 0; x < l.Map.Width() && boxOf(l).Max.Y < all.Max.Y && first.Legend().Edge(Bottom) != "wall"; x++ {
			at := s.inMap(l, tilemap.Cell{X: x, Y: l.Map.Height()})
			spec.Tiles[at.Y*spec.Width+at.X] = belowLevel
		}
	}
	numbers := map[string]tilemap.Tile{}
	for _, l := range slices.Backward(levels) {
		var into []tilemap.Tile
		for _, name := range l.Map.Names() {
			tags := marks.TileTags(l.Map.Legend(), name)
			_, isListed := first.Legend().Tags(name)
			others, isAdded := added[name]
			if isListed {
				others = marks.TileTags(first.Legend(), name)
			}
			if (isListed || isAdded) && !slices.Equal(tags, others) { // its own tileset says otherwise
				name = fmt.Sprint("a tile with the tags ", tags)
				isListed = false
			}
			if !isListed && (len(tags) > 0 || first.Legend() != l.Map.Legend()) {
				added[name] = tags
			}
			if _, known := numbers[name]; !known {
				numbers[name] = tilemap.Tile(len(spec.Names))
				spec.Names = append(spec.Names, name)
			}
			into = append(into, numbers[name])
		}
		for i, t := range l.Map.Tiles() {
			at := s.inMap(l, tilemap.Cell{X: i % l.Map.Width(), Y: i / l.Map.Width()})
			spec.Tiles[at.Y*spec.Width+at.X] = into[t]
		}
	}
	for _, l := range levels {
		for _, o := range l.Map.Objects() {
			o.At = s.inMap(l, o.At)
			o.Cells = s.allInMap(l, o.Cells)
			spec.Objects = append(spec.Objects, o)
		}
	}
	spec.Legend = first.Legend().With(added)
	var err error
	s.Map, err = tilemap.New(spec)
	return s, err
}

func boxOf(l tilemap.Level) image.Rectangle {
	return image.Rect(0, 0, l.Map.Width(), l.Map.Height()).Add(image.Point(l.At))
}

func (s *Stitched) inMap(l tilemap.Level, c tilemap.Cell) tilemap.Cell {
	return tilemap.Cell{X: c.X + l.At.X - s.corner.X, Y: c.Y + l.At.Y - s.corner.Y}
}

func (s *Stitched) allInMap(l tilemap.Level, cells []tilemap.Cell) (moved []tilemap.Cell) {
	for _, c := range cells {
		moved = append(moved, s.inMap(l, c))
	}
	return moved
}

// Locate returns the level that holds a cell of the map, or else is nearest to it, and the cell as that level counts it.
func (s *Stitched) Locate(c tilemap.Cell) (level int, own tilemap.Cell) {
	least := 0
	for i, l := range s.levels {
		at := tilemap.Cell{X: c.X + s.corner.X - l.At.X, Y: c.Y + s.corner.Y - l.At.Y}
		off := max(0, -at.X, at.X+1-l.Map.Width()) + max(0, -at.Y, at.Y+1-l.Map.Height())
		if i == 0 || off < least {
			level = i
			own = at
			least = off
		}
	}
	return level, own
}

// Words returns a message with each cell of the map that it names as a level's, as in "3,4 in cellar".
func (s *Stitched) Words(text string) string {
	return withCells(text, func(c tilemap.Cell) string {
		level, own := s.Locate(c)
		return fmt.Sprintf("%v in %s", own, s.levels[level].Name)
	})
}

// Pixels moves some positions from the map into the world, which counts from its own origin.
func (s *Stitched) Pixels(track [][2]float64) {
	for i := range track {
		tile := s.Map.Legend().Movement().Tile
		track[i][0] += float64(float64(s.corner.X) * tile)
		track[i][1] += float64(float64(s.corner.Y) * tile)
	}
}
