package ldtk

import (
	"image"
	"slices"
	"strings"
)

// A newWorld is a world that is being written.
type newWorld struct {
	json   object // the project itself, unless that has a list of worlds
	iid    string
	levels []*newLevel
}

func worldsOf(root object) []*newWorld {
	var worlds []*newWorld
	for _, world := range objects(root["worlds"]) {
		worlds = append(worlds, &newWorld{json: world, iid: text(world["iid"])})
	}
	if worlds == nil {
		return []*newWorld{{json: root, iid: text(root["dummyWorldIid"])}}
	}
	return worlds
}

// worldOf returns the world of a level, given what was kept of that.
func worldOf(worlds []*newWorld, example object) *newWorld {
	return worlds[min(max(0, integer(example[worldKey])), len(worlds)-1)]
}

// isLinear reports whether LDtk lines up a world's levels by itself, so that they have no places in the file.
func (world *newWorld) isLinear() bool {
	return strings.HasPrefix(text(world.json["worldLayout"]), "Linear")
}

// box returns a level's place in the world.
func (lv *newLevel) box() image.Rectangle { return image.Rect(0, 0, lv.PxWid, lv.PxHei).Add(lv.corner) }

// arrange gives the levels their places and neighbours. A level without a place of its own goes to the
// right of the others, on the world's grid and apart from them, since its edges do not match theirs.
func (world *newWorld) arrange() {
	if world.isLinear() {
		if !slices.ContainsFunc(world.levels, func(lv *newLevel) bool { return lv.given.Placed }) {
			world.lineUp()
			return
		}
		world.json["worldLayout"] = "Free"
	}
	pitch := max(1, integer(world.json["worldGridWidth"]))
	var placed, loose []*newLevel
	x := 0
	for _, lv := range world.levels {
		if !lv.takePlace() {
			loose = append(loose, lv)
			continue
		}
		placed = append(placed, lv)
		x = max(x, (lv.box().Max.X/pitch+1)*pitch)
	}
	for _, lv := range loose {
		lv.corner = image.Pt(x, 0)
		x += (lv.PxWid/pitch + 1) * pitch
	}
	for _, lv := range world.levels {
		lv.json["worldX"] = lv.corner.X
		lv.json["worldY"] = lv.corner.Y
		lv.json["__neighbours"] = []any{}
	}
	fillNeighbours(placed)
}

// takePlace puts a level where the caller says, or else where it was read. It reports whether it has such a place.
func (lv *newLevel) takePlace() bool {
	before := image.Pt(integer(lv.json["worldX"]), integer(lv.json["worldY"]))
	hadPlace := lv.original && before != image.Pt(-1, -1)
	before = before.Sub(lv.grown())
	lv.corner = before
	if !lv.given.Placed {
		return hadPlace
	}
	at := image.Point(lv.given.At).Mul(lv.gridSize)
	half := lv.gridSize / 2
	if !hadPlace || !before.Sub(at).In(image.Rect(-half, -half, half+1, half+1)) { // the old place may lie between cells
		lv.corner = at
	}
	if !lv.original || len(lv.Worlds) < 2 { // a reader numbers the depths of several worlds anew
		lv.json["worldDepth"] = lv.given.Depth
	}
	return true
}

// lineUp finds where the editor shows the levels of a linear world.
func (world *newWorld) lineUp() {
	const gap = 48
	var next image.Point
	for _, lv := range world.levels {
		lv.corner = next
		lv.json["worldX"] = -1
		lv.json["worldY"] = -1
		lv.json["__neighbours"] = []any{}
		if world.json["worldLayout"] == "LinearVertical" {
			next.Y += lv.PxHei + gap
		} else {
			next.X += lv.PxWid + gap
		}
	}
}

// fillNeighbours lists for each level those that it overlaps, and then those that it touches.
func fillNeighbours(levels []*newLevel) {
	depths := make([]int, len(levels))
	for i, lv := range levels {
		depths[i] = integer(lv.json["worldDepth"])
	}
	for i, lv := range levels {
		overlapping, touching := []any{}, []any{}
		for j, other := range levels {
			rise := depths[j] - depths[i]
			switch {
			case i == j || rise < -1 || rise > 1:
			case lv.box().Overlaps(other.box()):
				overlapping = append(overlapping, object{"levelIid": other.json["iid"], "dir": []string{"<", "o", ">"}[rise+1]})
			case rise == 0 && lv.box().Inset(-1).Overlaps(other.box()):
				touching = append(touching, object{"levelIid": other.json["iid"], "dir": direction(lv.box(), other.box())})
			}
		}
		lv.json["__neighbours"] = append(overlapping, touching...)
	}
}

// direction returns the side or corner of a level, such as "n" or "se", that another touches.
func direction(from, to image.Rectangle) string {
	way := ""
	if to.Max.Y <= from.Min.Y {
		way = "n"
	} else if to.Min.Y >= from.Max.Y {
		way = "s"
	}
	if to.Max.X <= from.Min.X {
		way += "w"
	} else if to.Min.X >= from.Max.X {
		way += "e"
	}
	return way
}
