// Package netplot draws the parts of a map net, and the effects of its weights.
package netplot

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/internal/petri/mapnet"
)

// MaxTransitions is the most that one drawing may have.
const MaxTransitions = 1000

// sides returns the places that some transitions read or take from, and those that they only give to.
func sides(n *petri.Net, transitions []int32) (places [2][]int32) {
	for _, t := range transitions {
		for side, arcs := range [][]petri.Arc{n.Transitions[t].In, n.Transitions[t].Out} {
			for _, a := range arcs {
				if side == 0 || !reads(&n.Transitions[t], a) {
					places[side] = append(places[side], a.Place)
				}
			}
		}
	}
	for side := range places {
		slices.Sort(places[side])
		places[side] = slices.Compact(places[side])
	}
	return places
}

func reads(t *petri.Transition, a petri.Arc) bool {
	return slices.Contains(t.In, a) && slices.Contains(t.Out, a)
}

// caption returns a transition's name without its cell, and its weight.
func caption(t *petri.Transition) string {
	_, name, _ := strings.Cut(t.Label(), " ")
	return fmt.Sprintf("%s   weight %d", cmp.Or(name, t.Label()), t.Weight)
}

// DOT returns subnets for Graphviz. A place that is read has one arc, with two heads.
func DOT(n *petri.Net, subnets []mapnet.Subnet) []byte {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "&", "&amp;").Replace
	out := []byte("digraph net {\n  rankdir=LR;\n  ranksep=2;\n")
	for i, sub := range subnets {
		out = fmt.Appendf(out, "  subgraph cluster_%d {\n    label=\"%s\";\n", i, quote(sub.Title))
		places := sides(n, sub.Transitions)
		for _, p := range slices.Concat(places[:]...) {
			out = fmt.Appendf(out, "    p%d_%d [shape=ellipse, label=\"%s\"];\n", i, p, quote(n.Places[p].Label()))
		}
		for _, id := range sub.Transitions {
			t := &n.Transitions[id]
			out = fmt.Appendf(out, "    t%d [shape=box, label=\"%s\"];\n", id, quote(caption(t)))
			for _, a := range t.In {
				style := ""
				if reads(t, a) {
					style = ` [dir=both, color="#0072b2"]`
				}
				out = fmt.Appendf(out, "    p%d_%d -> t%d%s;\n", i, a.Place, id, style)
			}
			for _, a := range t.Out {
				if !reads(t, a) {
					out = fmt.Appendf(out, "    t%d -> p%d_%d;\n", id, i, a.Place)
				}
			}
		}
		out = append(out, "  }\n"...)
	}
	return append(out, "}\n"...)
}

const (
	rowHeight, placeHeight = 24, 44
	radius, labelRoom      = 13, 130
	arcRoom                = 200
)

// Subnets draws subnets one below another: input places, transitions, output places.
func Subnets(n *petri.Net, subnets []mapnet.Subnet) *render.Picture {
	p := &render.Picture{Height: 16}
	box := 0.0
	for _, sub := range subnets {
		for _, t := range sub.Transitions {
			box = max(box, float64(render.TextWidth(caption(&n.Transitions[t]), 12)+20))
		}
	}
	p.Width = 2*(labelRoom+arcRoom) + int(box)
	for _, sub := range subnets {
		drawSubnet(p, n, sub, box)
	}
	return p
}

func drawSubnet(p *render.Picture, n *petri.Net, sub mapnet.Subnet, box float64) {
	places := sides(n, sub.Transitions)
	top := float64(p.Height + 40)
	height := max(len(sub.Transitions)*rowHeight, max(len(places[0]), len(places[1]))*placeHeight)
	row := func(i, count int) float64 { return top + float64(height*(2*i+1)/(2*count)) }
	spot := func(side int, place int32) render.Point {
		return render.Point{
			X: float64(labelRoom + side*(p.Width-2*labelRoom)),
			Y: row(slices.Index(places[side], place), len(places[side])),
		}
	}
	p.Text(sub.Title, 16, top-22, 15)
	p.Text("blue: the token is read and put back", float64(p.Width-230), top-22, 12)
	grey := render.Mix(render.Ink, render.Paper, .55)
	for i, id := range sub.Transitions {
		t := &n.Transitions[id]
		y := row(i, len(sub.Transitions))
		left := float64(labelRoom + arcRoom)
		for _, a := range t.In {
			from := spot(0, a.Place)
			paint := grey
			if reads(t, a) {
				paint = render.Blue
			}
			arc(p, paint, render.Point{X: from.X + radius, Y: from.Y}, render.Point{X: left, Y: y}, reads(t, a))
		}
		for _, a := range t.Out {
			if to := spot(1, a.Place); !reads(t, a) {
				arc(p, grey, render.Point{X: left + box, Y: y}, render.Point{X: to.X - radius, Y: to.Y}, false)
			}
		}
		p.Shapes = append(
			p.Shapes,
			render.Box(render.Ink, left, y-10, left+box, y+10),
			render.Box(render.White, left+5, y-9, left+box-1, y+9),
		)
		p.Text(caption(t), left+12, y+4, 12)
	}
	for side, list := range places {
		for _, place := range list {
			at := spot(side, place)
			name := n.Places[place].Label()
			p.Shapes = append(p.Shapes, render.Disc(render.Ink, at.X, at.Y, radius), render.Disc(render.White, at.X, at.Y, radius-1.5))
			x := at.X + radius + 6
			if side == 0 {
				x = at.X - radius - 6 - float64(render.TextWidth(name, 12))
			}
			p.Text(name, x, at.Y+4, 12)
		}
	}
	p.Height += height + 56
}

// arc draws an arrow that leaves and arrives level.
func arc(p *render.Picture, paint color.NRGBA, from, to render.Point, both bool) {
	p.Shapes = append(
		p.Shapes,
		render.Line(paint, 1, from.X, from.Y, from.X+14, from.Y, to.X-14, to.Y, to.X-4, to.Y),
		render.Polygon(paint, to.X, to.Y, to.X-8, to.Y-4, to.X-8, to.Y+4),
	)
	if both {
		p.Shapes = append(p.Shapes, render.Polygon(paint, from.X, from.Y, from.X+8, from.Y-4, from.X+8, from.Y+4))
	}
}
