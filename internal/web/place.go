package web

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/selector"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/tags"
	"github.com/quarry-maps/quarry/tilemap"
)

// A placing asks for something with a tag, such as "exit" or "key:red", to be put in a cell.
type placing struct {
	question
	Tag string
}

// A placed is the map after that. If the game had no such thing, the tiles or the legend have grown.
type placed struct {
	Map    grid              `json:"map"`
	Names  []string          `json:"names"`
	Legend api.LegendChanges `json:"legend"`
	Note   string            `json:"note"`
}

// place uses what the game has for the purpose: an object, a tile, or a role in a tile. Failing those it adds a class
// of object to the legend or, in a format without objects, a tile. A map has one start and one goal, so those move.
func (s *Server) place(_ context.Context, p placing) (*placed, error) {
	b, m, err := s.ask(p.question)
	if err != nil {
		return nil, err
	}
	tag := tags.Standard(p.Tag, 2)
	if !m.Contains(p.At) || !tags.IsRead(tag, 2) {
		return nil, bad("choose a cell, and a tag such as exit", "%q cannot be placed at %v", p.Tag, p.At)
	}
	out := &placed{Map: p.Map, Legend: b.Legend}
	out.Map.Objects = orEmpty(out.Map.Objects)
	if old := marks.Find(m, tag); len(old) == 1 && (tag == tilemap.Start || tag == tilemap.Goal) {
		b.remove(&out.Map, old[0])
	}
	if b.spec.Origin.Details == nil {
		b.placeTile(out, tag, p.At)
	} else if !b.placeRole(&out.Map, tag, p.At) {
		b.placeObject(out, tag, p.At)
	}
	out.Names = b.spec.Names
	return out, nil
}

func (b *bench) setTile(g *grid, at tilemap.Cell, name string) {
	b.learnNames([]string{name})
	g.Tiles[at.Y*g.Width+at.X] = tilemap.Tile(slices.Index(b.spec.Names, name))
}

func (b *bench) nameAt(g *grid, at tilemap.Cell) string {
	return b.spec.Names[g.Tiles[at.Y*g.Width+at.X]]
}

// remove takes an object off a map, or a role out of its tile. Any other tile gives way to the commonest plain one.
func (b *bench) remove(g *grid, mark marks.Mark) {
	if mark.Object != nil {
		g.Objects = slices.DeleteFunc(g.Objects, func(o object) bool { return o.ID == mark.Object.ID })
		return
	}
	at := mark.Cells[0]
	parts, _ := stack.Parse(b.nameAt(g, at))
	if i := slices.IndexFunc(parts, func(p stack.Part) bool { return p.Role == mark.Tag }); i >= 0 {
		b.setTile(g, at, stack.Name(slices.Delete(parts, i, i+1)))
		return
	}
	counts := make([]int, len(b.spec.Names))
	for _, t := range g.Tiles {
		counts[t]++
	}
	for t, name := range b.spec.Names {
		if slices.ContainsFunc(marks.TileTags(b.spec.Legend, name), func(tag string) bool { return tags.IsRead(tag, 2) }) {
			counts[t] = -1
		}
	}
	b.setTile(g, at, b.spec.Names[slices.Index(counts, slices.Max(counts))])
}

// characters are those that a new tile of text would like, by the name of its tag.
var characters = map[string]string{tilemap.Start: "S", tilemap.Goal: "G", tilemap.Exit: "E", tilemap.Key: "kjqy", tilemap.Lock: "DLJQY"}

func (b *bench) placeTile(out *placed, tag string, at tilemap.Cell) {
	taken := slices.Concat(b.spec.Names, b.spec.Legend.Names())
	for _, name := range taken {
		if key, _ := selector.ParseTiles(name); key == nil && slices.Contains(marks.TileTags(b.spec.Legend, name), tag) {
			b.setTile(&out.Map, at, name)
			return
		}
	}
	name := unusedCharacter(characters[tags.Name(tag)]+"A", taken)
	if b.spec.Origin.Format == "csv" || b.spec.Origin.Format == "png" {
		name = b.unusedNumber()
	}
	b.setTile(&out.Map, at, name)
	out.Legend = out.Legend.With(inventory.TilesSection, map[string][]string{name: {tag}})
	out.Note = fmt.Sprintf("The legend now has the tile %s for %s. Save it in Set up.", name, tag)
}

// unusedNumber returns a number or a colour that is no tile's, and that the legend does not speak of.
func (b *bench) unusedNumber() string {
	for n := 1; ; n++ {
		name := strconv.Itoa(n)
		if b.spec.Origin.Format == "png" {
			name = fmt.Sprintf("#%06x", n*0x9e3779%(1<<24))
		}
		if _, listed := b.spec.Legend.Tags(name); !listed && !slices.Contains(b.spec.Names, name) {
			return name
		}
	}
}

// placeRole adds a role to a cell's tile, if the examples have that role in their tiles.
func (b *bench) placeRole(g *grid, tag string, at tilemap.Cell) bool {
	all := partsIn(b.common.Names)
	i := slices.IndexFunc(all, func(p stack.Part) bool { return p.Role == tag })
	if i < 0 {
		return false
	}
	if parts, _ := stack.Parse(b.nameAt(g, at)); !slices.Contains(parts, all[i]) {
		b.setTile(g, at, stack.Name(append(parts, all[i])))
	}
	return true
}

// placeObject adds a copy of the examples' smallest object with a tag, or else a plain one of one cell.
func (b *bench) placeObject(out *placed, tag string, at tilemap.Cell) {
	var like *tilemap.Object
	layer := ""
	for _, m := range b.examples {
		for i, o := range m.Objects() {
			layer = cmp.Or(layer, o.Layer)
			if slices.Contains(o.Tags, tag) && len(o.Cells) > 0 && (like == nil || len(o.Cells) < len(like.Cells)) {
				like = &m.Objects()[i]
			}
		}
	}
	if like == nil || !fitsAt(*like, at, out.Map) {
		like = &tilemap.Object{Layer: layer, Tags: []string{tag}, At: at, Cells: []tilemap.Cell{at}}
		b.nameNewClass(out, like)
	}
	o := *like
	o.At = at
	o.Cells = shifted(like, at)
	id := 0
	for _, other := range out.Map.Objects {
		number, _ := strconv.Atoi(other.ID) // one that is no number cannot clash with one
		id = max(id, number)
	}
	o.ID = strconv.Itoa(id + 1)
	out.Map.Objects = append(out.Map.Objects, b.objectsOf([]tilemap.Object{o})...)
}

func shifted(o *tilemap.Object, to tilemap.Cell) (cells []tilemap.Cell) {
	for _, c := range o.Cells {
		cells = append(cells, tilemap.Cell{X: c.X + to.X - o.At.X, Y: c.Y + to.Y - o.At.Y})
	}
	return cells
}

func fitsAt(o tilemap.Object, at tilemap.Cell, g grid) bool {
	isOff := func(c tilemap.Cell) bool { return min(c.X, c.Y) < 0 || c.X >= g.Width || c.Y >= g.Height }
	return !slices.ContainsFunc(shifted(&o, at), isOff)
}

// nameNewClass gives a plain object a class that stands for its tag, such as "Key_red", and lists that in the legend.
// Both editors allow such a name. It is one that the examples do not use.
func (b *bench) nameNewClass(out *placed, o *tilemap.Object) {
	tag := o.Tags[0]
	o.Class = strings.ToUpper(tag[:1]) + notInIdentifier.ReplaceAllString(tag[1:], "_")
	inUse := func(m *tilemap.Map) bool {
		return slices.ContainsFunc(inventory.Of(m).Objects, func(other inventory.Object) bool {
			return strings.EqualFold(cmp.Or(other.Class, other.Name), o.Class)
		})
	}
	for slices.ContainsFunc(b.examples, inUse) {
		o.Class += "_2"
	}
	if listed, _ := b.spec.Legend.ObjectTags(*o); !slices.Equal(listed, o.Tags) {
		out.Legend = out.Legend.With(inventory.ObjectsSection, map[string][]string{o.Class: o.Tags})
		out.Note = fmt.Sprintf("The legend now has the class %s for %s. Save it in Set up.", o.Class, tag)
	}
}

var notInIdentifier = regexp.MustCompile(`\W`)
