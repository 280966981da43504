package levels

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file generates one level.

// A demand is how much is asked of a level, and for how long.
type demand struct {
	seamless    bool // what lies in each door goes on beyond it
	wholeDoors  bool // each exit has all the cells that its neighbour's has, and not just one
	sealed      bool // the border has no other opening, if the examples' borders are closed
	locksMatter bool // and not just by wish

	maps, budget int // a budget of 0 is the request's
}

// demands are tried in turn. Several maps with a small budget do better than one with a large, since a search that
// has long been stuck strays far from the examples.
var demands = []demand{
	{seamless: true, wholeDoors: true, sealed: true, locksMatter: true, maps: 5, budget: 40},
	{wholeDoors: true, sealed: true, locksMatter: true, maps: 8, budget: 60},
	{wholeDoors: true, sealed: true, maps: 2, budget: 200},
	{maps: 1},
}

// makeLevel generates a room's level. Before it asks for less, it has the level before move the door between them,
// since not every place suits both sides.
func (mk *maker) makeLevel(ctx context.Context, r *room) error {
	const moves = 4
	err := mk.try(ctx, r, demands[0])
	for i := 0; i < moves && r.parent != nil && !mk.inland && failed(err) && mk.try(ctx, r.parent, demands[0]) == nil; i++ {
		err = mk.try(ctx, r, demands[0])
	}
	for _, d := range demands[1:] {
		if failed(err) {
			err = mk.try(ctx, r, d)
		}
	}
	return err
}

// failed reports whether an error says that no map was found, so that one may be if less is asked.
func failed(err error) bool {
	return errors.As(err, new(*tilemap.LimitError)) || errors.As(err, new(*tilemap.ImpossibleError))
}

// try gives a room a level that meets a demand, and notes its doors. If it cannot, the room stays as it is.
func (mk *maker) try(ctx context.Context, r *room, d demand) error {
	v := &visit{room: r, sideView: mk.sideView, inland: mk.inland}
	m, err := mk.draw(ctx, mk.requestFor(v, d), d.maps)
	if err != nil {
		return err
	}
	r.level.Map = m
	r.doors = v.doorsOf(m)
	r.warps = v.warpsOf(m)
	r.flaws = mk.flawsOf(ctx, v, d)
	return nil
}

// flawsOf says what a level lacks, since only some demand was made of it. Locks are judged later, in the whole world.
func (mk *maker) flawsOf(ctx context.Context, v *visit, d demand) (flaws []string) {
	fails := func(rule tilemap.Rule) bool {
		verdict, err := rule(ctx, v.level.Map)
		return err == nil && !verdict.Playable
	}
	if fails(v.seamless(mk.pairs, mk.usual)) {
		flaws = append(flaws, "what lies in an exit does not go on in the next level")
	}
	narrower := func(l link) bool {
		theirs := len(l.to.doors[l.side.opposite()])
		return v.fixed[l.side] != nil && len(v.fixed[l.side]) < theirs && theirs <= widestDoor
	}
	if slices.ContainsFunc(v.links, narrower) {
		flaws = append(flaws, "an exit may share only one cell with the next level's")
	}
	if mk.closed && !d.sealed {
		flaws = append(flaws, "its border may have other openings than its exits")
	}
	if fails(notBare(mk.plainest)) {
		flaws = append(flaws, "it is much barer than any example")
	}
	return flaws
}

// draw returns the first of some maps of a request that is found within its budget.
func (mk *maker) draw(ctx context.Context, request generate.Request, maps int) (m *tilemap.Map, err error) {
	generator, err := mk.Model.Generator(ctx, request)
	if err != nil {
		return nil, err
	}
	for range maps {
		mk.drawn++
		m, err = generator.Map(ctx, mk.drawn)
		if !errors.As(err, new(*tilemap.LimitError)) {
			break
		}
	}
	return m, err
}

func (mk *maker) requestFor(v *visit, d demand) generate.Request {
	request := mk.Request
	if slices.ContainsFunc(v.links, func(l link) bool { return !mk.usual[l.side%2] }) {
		d.budget *= 3 // such an exit has to be dug
	}
	request.Budget = cmp.Or(min(request.Budget, d.budget), d.budget, request.Budget)
	request.Tags = slices.Concat(request.Tags, mk.tagBounds(v.room))
	request.Weights = mk.withoutTeleportTiles(request.Weights)
	if mk.inland {
		request.Tags = append(request.Tags, generate.TagBound{Tag: tilemap.Exit, Min: len(v.links), Max: len(v.links)})
	} else {
		request.Exits = v.exits(tilemap.Cell{X: request.Width, Y: request.Height}, d.wholeDoors)
	}
	request.Sealed = d.sealed && mk.closed
	request.Wishes = v.entered(request.Wishes...)
	request.Rules = append(v.entered(request.Rules...), v.leftAgain(request.Rules[0]))
	if d.budget > 0 {
		request.Rules = slices.Insert(request.Rules, 0, notBare(mk.plainest))
	}
	if d.seamless {
		request.Rules = slices.Insert(request.Rules, 0, v.seamless(mk.pairs, mk.usual))
	}
	var matters []tilemap.Rule
	if v.noPits {
		matters = append(matters, v.hasNoPits)
	}
	if v.lock != "" && mk.sideView {
		matters = append(matters, v.lockGuards())
	} else if v.lock != "" {
		matters = v.entered(playable.Walk(playable.WalkOptions{LocksMatter: true}))
	}
	if d.locksMatter {
		request.Rules = append(request.Rules, matters...)
	} else {
		request.Wishes = append(request.Wishes, matters...)
	}
	return request
}

// plainShare returns how many in a hundred of a map's cells have its commonest tile.
func plainShare(m *tilemap.Map) int {
	counts := make([]int64, len(m.Names()))
	for _, t := range m.Tiles() {
		counts[t]++
	}
	return int(100 * slices.Max(counts) / int64(len(m.Tiles())))
}

// notBare returns the rule that a level is nearer to the plainest example than to bare ground, on which exits are the easiest to match.
func notBare(plainest int) tilemap.Rule {
	return func(_ context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		return tilemap.Verdict{Playable: 2*plainShare(m) <= 100+plainest}, nil
	}
}

// hasClosedBorder reports whether less than a quarter of a map's border is open.
func hasClosedBorder(m *tilemap.Map) bool {
	ground := terrain.New(m)
	border := borderOf(m)
	cells := len(border)
	open := slices.DeleteFunc(border, func(c tilemap.Cell) bool { return !ground.Open[ground.Index(c)] })
	return 4*len(open) < cells
}

// tagBounds gives a room the start, the goal, the key and the lock that the plan says, and no others.
func (mk *maker) tagBounds(r *room) (bounds []generate.TagBound) {
	if r.parent != nil {
		bounds = append(bounds, generate.TagBound{Tag: tilemap.Start})
	}
	if !r.isLast {
		bounds = append(bounds, generate.TagBound{Tag: tilemap.Goal})
	}
	for _, kind := range mk.kinds {
		for _, tag := range []string{tilemap.Key + kind, tilemap.Lock + kind} {
			b := generate.TagBound{Tag: tag}
			if tag == r.key || tag == r.lock {
				b.Min = 1
				b.Max = 1
			}
			if tag == r.lock && kind != "" { // its key is kept, so the door may be several tiles
				b.Max = 4
			}
			bounds = append(bounds, b)
		}
	}
	return bounds
}

// withoutTeleportTiles rules out the tiles that teleport. Unlike objects, they cannot be pointed at the new levels.
func (mk *maker) withoutTeleportTiles(given map[string]float64) map[string]float64 {
	weights := map[string]float64{}
	for _, name := range mk.Model.Names() {
		if marks.Values(marks.TileTags(mk.Model.Legend(), name), tagTeleport) != nil {
			weights[name] = 0
		}
	}
	maps.Copy(weights, given)
	return weights
}
