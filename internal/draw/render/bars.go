package render

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
)

// Bars is a chart of groups of bars, on a logarithmic scale.
type Bars struct {
	Title  string
	Series []string // up to three, one for each bar of a group
	Groups []Group
}

// A Group is some bars that stand together.
type Group struct {
	Name string
	Bars []Bar
}

// A Bar is a value. One that is not positive is left out.
type Bar struct {
	Value   float64
	AtLeast bool // it is a lower bound, and is drawn with a point on top
}

var seriesColors = []color.NRGBA{Blue, RGB(0xe69f00), RGB(0x8c8c8c)}

const chartHeight, chartLeft, groupWidth = 330, 56, 156

// Charts draws charts, two to a row.
func Charts(charts []Bars) *Picture {
	width := 0
	for _, c := range charts {
		width = max(width, chartLeft+gutter+groupWidth*max(3, len(c.Groups)))
	}
	p := &Picture{Width: 2 * width, Height: (len(charts) + 1) / 2 * chartHeight}
	for i, c := range charts {
		c.draw(p, float64(i%2*width), float64(i/2*chartHeight))
	}
	return p
}

// decades returns the powers of ten between which the values lie.
func (c Bars) decades() (low, high float64) {
	low = math.Inf(1)
	high = math.Inf(-1)
	for _, g := range c.Groups {
		for _, b := range g.Bars {
			if b.Value > 0 {
				low = min(low, math.Floor(math.Log10(b.Value)-.1))
				high = max(high, math.Ceil(math.Log10(b.Value)))
			}
		}
	}
	if low > high {
		return 0, 1
	}
	return low, high
}

func (c Bars) draw(p *Picture, x, y float64) {
	label := func(text string, x, y float64, centered bool) {
		p.Labels = append(p.Labels, Label{Text: text, At: Point{x, y}, Size: 12, Color: Ink, Centered: centered})
	}
	p.Labels = append(p.Labels, Label{Text: c.Title, At: Point{x + gutter, y + 28}, Size: 15, Color: Ink})
	for i, name := range c.Series {
		left := x + chartLeft + float64(110*i)
		p.Shapes = append(p.Shapes, Box(seriesColors[i], left, y+42, left+12, y+54))
		label(name, left+17, y+53, false)
	}
	low, high := c.decades()
	top, bottom := y+86, y+chartHeight-34
	height := func(power float64) float64 { return math.Round(bottom - (bottom-top)*(power-low)/(high-low)) }
	for power := low; power <= high; power++ {
		right := x + chartLeft + float64(groupWidth*len(c.Groups))
		p.Shapes = append(p.Shapes, Box(Mix(Ink, Paper, .85), x+chartLeft, height(power), right, height(power)+1))
		label(Brief(math.Pow(10, power)), x+chartLeft/2+4, height(power)+4, true)
	}
	for i, g := range c.Groups {
		label(g.Name, x+chartLeft+groupWidth*(float64(i)+.5), bottom+18, true)
		for j, b := range g.Bars {
			if b.Value <= 0 {
				continue
			}
			left := x + chartLeft + float64(groupWidth*i+12+44*j)
			tip := height(math.Log10(b.Value))
			text := Brief(b.Value)
			p.Shapes = append(p.Shapes, Box(seriesColors[j], left+2, tip, left+42, bottom))
			if b.AtLeast {
				p.Shapes = append(p.Shapes, Polygon(seriesColors[j], left+2, tip, left+22, tip-10, left+42, tip))
				tip, text = tip-10, "≥"+text
			}
			label(text, left+22, tip-5, true)
		}
	}
}

// Brief writes a number to two figures, with k, M or G for thousands and beyond.
func Brief(v float64) string {
	unit := 0
	for ; v >= 995 && unit < 3; unit++ {
		v /= 1000
	}
	v, _ = strconv.ParseFloat(fmt.Sprintf("%.2g", v), 64) // it was just written as a number
	return strconv.FormatFloat(v, 'f', -1, 64) + []string{"", "k", "M", "G"}[unit]
}
