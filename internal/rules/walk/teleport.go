package walk

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// maxTeleportLinks bounds the pairs of a teleport's cell and a cell that it leads to.
const maxTeleportLinks = 1 << 20

// A destination is what the value of a teleport's tag says: X,Y or NAME, either of which may
// follow the name of a level.
type destination struct {
	level string // empty for the teleport's own
	name  string
	at    *tilemap.Cell
}

func parseDestination(value string) destination {
	fields := strings.Split(value, ",")
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	if len(fields) == 1 {
		return destination{name: fields[0]}
	}
	if len(fields) == 2 {
		if at := parseCell(fields[0], fields[1]); at != nil {
			return destination{at: at}
		}
		return destination{level: fields[0], name: fields[1]}
	}
	return destination{level: fields[0], name: strings.Join(fields[1:], ","), at: parseCell(fields[1], fields[2])}
}

// parseCell reads a cell, or returns nil. Editors may write whole numbers with a decimal point.
func parseCell(textX, textY string) *tilemap.Cell {
	x, errX := strconv.ParseFloat(textX, 64)
	y, errY := strconv.ParseFloat(textY, 64)
	inRange := math.Abs(x) < math.MaxInt32 && math.Abs(y) < math.MaxInt32
	if errX != nil || errY != nil || !inRange {
		return nil
	}
	return &tilemap.Cell{X: int(math.Floor(x)), Y: int(math.Floor(y))}
}

// levelKey returns a level's name without its folder, its project and the extension of a map file.
func levelKey(name string) string {
	name = strings.ToLower(name[strings.LastIndexAny(name, `/\#`)+1:])
	if slices.Contains([]string{".tmx", ".tmj", ".json", ".txt", ".csv", ".map", ".png", ".ldtkl"}, path.Ext(name)) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// A place is some cells that a name stands for.
type place struct {
	level int
	cells []int
}

// A directory finds levels and places by their names, which are in lower case.
type directory struct {
	levels                       map[string][]int
	arrivals, ids, objects, pads map[string][]place
}

func (f *Field) newDirectory() directory {
	d := directory{levels: map[string][]int{}}
	d.arrivals = placesByValue(f.arrivals)
	d.pads = placesByValue(f.teleports)
	d.ids = map[string][]place{}
	d.objects = map[string][]place{}
	for level, l := range f.levels {
		d.levels[levelKey(l.Name)] = append(d.levels[levelKey(l.Name)], level)
		for _, o := range l.Map.Objects() {
			p := place{level: level}
			for _, c := range o.Cells {
				p.cells = append(p.cells, f.index(level, c))
			}
			id, name := strings.ToLower(o.ID), strings.ToLower(o.Name)
			if p.cells != nil && id != "" {
				d.ids[id] = append(d.ids[id], p)
			}
			if p.cells != nil && name != "" {
				d.objects[name] = append(d.objects[name], p)
			}
		}
	}
	return d
}

func placesByValue(list []*mark) map[string][]place {
	places := map[string][]place{}
	for _, k := range list {
		places[k.Value] = append(places[k.Value], place{k.level, k.cells})
	}
	return places
}

// anyLevel stands for every level in a search by name.
const anyLevel = -1

// find returns the places of a name in a level, other than the teleport that asks. Arrivals come
// before objects, and those before other teleports. Tiled's IDs are numbers that every map
// uses again, so those count only in a level that is named.
func (d directory) find(name string, level int, from *mark) []place {
	tables := []map[string][]place{d.arrivals, d.ids, d.objects, d.pads}
	isNumber := strings.Trim(name, "0123456789") == ""
	if level == anyLevel && (isNumber || len(d.ids[name]) > 1) {
		tables = []map[string][]place{d.arrivals, d.objects, d.pads}
	}
	for _, table := range tables {
		var found []place
		for _, p := range table[name] {
			if (level == anyLevel || p.level == level) && !slices.Equal(p.cells, from.cells) {
				found = append(found, p)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// resolve returns the places that a teleport leads to. If there are none, fault says what is wrong,
// or is empty because the teleport leads off the field.
func (f *Field) resolve(d directory, k *mark) (places []place, fault string) {
	to := parseDestination(k.Value)
	namesMap := f.isWorld && d.levels[levelKey(to.name)] != nil || levelKey(to.name) != to.name
	if to.level == "" && to.at == nil && namesMap && d.arrivals[to.name] == nil {
		to = destination{level: to.name}
	}
	if to.level == "" && to.at == nil {
		for _, level := range []int{k.level, anyLevel} {
			if places = d.find(to.name, level, k); places != nil {
				return places, ""
			}
		}
		if to.name == "" {
			return nil, "has no other teleport to lead to"
		}
		to = destination{level: to.name}
	}
	level := k.level
	if to.level != "" {
		named := d.levels[levelKey(to.level)]
		if len(named) > 1 {
			return nil, fmt.Sprintf("leads to %q, which is the name of %d maps", to.level, len(named))
		}
		if named == nil {
			return nil, ""
		}
		level = named[0]
	}
	return f.resolveIn(d, k, level, to)
}

func (f *Field) resolveIn(d directory, k *mark, level int, to destination) (places []place, fault string) {
	switch {
	case to.at != nil && !f.levels[level].Map.Contains(*to.at):
		return nil, fmt.Sprintf("leads to %v%s, which is off the map", *to.at, f.inLevel(level))
	case to.at != nil:
		return []place{{level, []int{f.index(level, *to.at)}}}, ""
	case to.name != "":
		return d.find(to.name, level, k), fmt.Sprintf("leads to %q%s, and nothing has that name", to.name, f.inLevel(level))
	}
	return f.waysIn(level, k), fmt.Sprintf("leads to %s, which has no start, exit or teleport to arrive at", f.levels[level].Name)
}

// waysIn returns where a teleport arrives that names only a level: at the teleports that lead back,
// or else at the level's starts, or else at its exits and other teleports.
func (f *Field) waysIn(level int, from *mark) []place {
	home := levelKey(f.levels[from.level].Name)
	back := slices.DeleteFunc(slices.Clone(f.teleports), func(k *mark) bool {
		first, _, _ := strings.Cut(k.Value, ",")
		return levelKey(strings.TrimSpace(first)) != home
	})
	for _, list := range [][]*mark{back, f.starts, slices.Concat(f.exits, f.teleports)} {
		var places []place
		for _, k := range list {
			if k.level == level && !slices.Equal(k.cells, from.cells) {
				places = append(places, place{level, k.cells})
			}
		}
		if places != nil {
			return places
		}
	}
	return nil
}

// addTeleports makes a gate of each teleport that leads somewhere on the field, and an exit of the others.
func (f *Field) addTeleports() error {
	if f.teleports == nil {
		return nil
	}
	d := f.newDirectory()
	leadsTo := make([][]place, len(f.teleports))
	var leaving []*mark
	links := 0
	for i, k := range f.teleports {
		places, fault := f.resolve(d, k)
		switch {
		case places != nil:
			leadsTo[i] = places
			k.leadsOn = true
			k.spots = f.doorway(k)
		case fault != "":
			f.breakTeleport(k, fault, nil)
		default:
			leaving = append(leaving, k)
		}
		for _, p := range places {
			links += min(len(k.cells), 1<<15) * min(len(p.cells), 1<<15)
			if links > maxTeleportLinks {
				return &tilemap.LimitError{
					Cause: fmt.Sprintf("the teleports join more than %d pairs of cells", maxTeleportLinks),
					Mend:  "use fewer teleports of one name, or give them one arrival",
				}
			}
		}
	}
	f.linkTeleports(leadsTo)
	f.addExits(leaving)
	return nil
}

// linkTeleports gives the teleports their targets.
func (f *Field) linkTeleports(leadsTo [][]place) {
	var pads []*gate
	for i, k := range f.teleports {
		if !k.leadsOn {
			continue
		}
		landings := f.landings(k, leadsTo[i])
		if landings == nil {
			closed := leadsTo[i][0].cells[:1]
			f.breakTeleport(k, fmt.Sprintf("leads to %s, where the player cannot stand", f.where(closed[0])), closed)
			continue
		}
		for _, cell := range k.spots {
			g := f.gateAt(cell)
			if g.targets == nil {
				pads = append(pads, g)
			}
			g.targets = append(g.targets, landings...)
		}
	}
	for _, g := range pads { // only now is it known which landings are teleports themselves
		for i, cell := range g.targets {
			g.targets[i] = f.arriveAt(cell)
		}
	}
}

// landings returns the cells in which a teleport can put the player down. A named place that is
// closed is arrived at from beside it, but a cell that is given by its numbers must be open.
func (f *Field) landings(k *mark, places []place) []int {
	if parseDestination(k.Value).at != nil {
		return f.openCells(places[0].cells)
	}
	var cells []int
	for _, p := range places {
		cells = append(cells, f.reachedIn(p.cells)...)
	}
	return cells
}

// arriveAt returns the spot of a player who is put down in a cell.
func (f *Field) arriveAt(cell int) int {
	g := f.gates[cell]
	if g == nil || g.targets == nil {
		return cell
	}
	g.arrivedOn = true
	return cell + len(f.ground.Open)
}

// breakTeleport records a teleport that fails the map. Opening the closed cells, if any, would mend it.
func (f *Field) breakTeleport(k *mark, fault string, closed []int) {
	p := tilemap.Problem{Cause: fmt.Sprintf("the %s %s", f.name(k), fault), Cells: f.cellsOf(slices.Concat(k.cells, closed))}
	if closed != nil {
		p.Edits = []tilemap.Edit{{Cells: f.cellsOf(closed)}}
	}
	f.broken = append(f.broken, p)
}

// addExits makes exits of the teleports that lead off the field, and marks the exits that lead on.
func (f *Field) addExits(leaving []*mark) {
	type identity struct {
		object *tilemap.Object
		cell   int
	}
	exits := map[identity]*mark{}
	for _, k := range f.exits {
		exits[identity{k.Object, k.cells[0]}] = k
	}
	for _, k := range f.teleports {
		if exit := exits[identity{k.Object, k.cells[0]}]; exit != nil && k.leadsOn {
			exit.leadsOn = true
		}
	}
	f.leaving = leaving
	var unknown []string
	for _, k := range leaving {
		isExit := exits[identity{k.Object, k.cells[0]}] != nil
		if !isExit {
			f.exits = append(f.exits, k)
		}
		if !isExit || f.isWorld {
			first, _, _ := strings.Cut(k.Value, ",")
			unknown = append(unknown, first+f.nearLevel(first))
		}
	}
	if unknown != nil {
		slices.Sort(unknown)
		f.note("teleports count as exits where they lead to a place that is not here: " + words.Some(slices.Compact(unknown), 8, " "))
	}
}

// nearLevel returns a hint if a name is one slip from that of a level, and otherwise "".
func (f *Field) nearLevel(name string) string {
	for _, l := range f.levels {
		if f.isWorld && textio.Misspelt(levelKey(name), levelKey(l.Name)) {
			return fmt.Sprintf(" (did you mean %s?)", l.Name)
		}
	}
	return ""
}

// noteCrossings says if a path goes on over a teleport that leads off the field, where the game would end it.
func (f *Field) noteCrossings(path []tilemap.Cell) {
	for _, k := range f.leaving {
		cells := f.cellsOf(k.cells)
		isOn := func(c tilemap.Cell) bool { return slices.Contains(cells, c) }
		if slices.ContainsFunc(path, isOn) && !isOn(path[0]) && !isOn(path[len(path)-1]) {
			f.note(fmt.Sprintf("the path crosses the %s, which the game may not allow, since it leads off the map", f.name(k)))
		}
	}
}
