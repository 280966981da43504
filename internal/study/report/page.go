package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"math"
	"strings"

	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/words"
)

//go:embed page.html
var pageText string

// A Page is a report as it is shown. It needs no other file.
type Page struct {
	Title    string
	Figures  []Figure
	Pictures []Picture
	Tables   []Table
}

// A Figure is one measure, with what it means in a few words.
type Figure struct{ Name, Value, Note string }

// A Picture is a PNG with a heading.
type Picture struct {
	Title, Note string
	Source      template.URL
}

// A Table has a heading, and rows whose first is the columns' names.
type Table struct {
	Title string
	Rows  [][]string
}

// AddPicture adds a picture.
func (p *Page) AddPicture(title, note string, picture *render.Picture) error {
	data, err := picture.PNG()
	p.Pictures = append(p.Pictures, Picture{title, note, template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(data))})
	return err
}

// HTML returns the page.
func (p *Page) HTML() ([]byte, error) {
	var out bytes.Buffer
	err := template.Must(template.New("").Parse(pageText)).Execute(&out, p)
	return out.Bytes(), err
}

// Text returns a user's text as a field that no spreadsheet takes for a formula.
func Text(text string) string {
	if text != "" && strings.ContainsRune("=+-@\t\r", rune(text[0])) {
		return "'" + text
	}
	return text
}

func simulated(n int) Figure {
	return Figure{"simulated", fmt.Sprint(n), "of those verdicts are not proven"}
}

func percent(part float64) string { return fmt.Sprintf("%.1f%%", 100*part) }

func (r *Rate) String() string {
	return fmt.Sprintf("%s (%.1f to %.1f)", percent(r.Rate), 100*r.Interval[0], 100*r.Interval[1])
}

// Page returns a batch's page, with a contact sheet of its first maps unless that is nil.
func (b *Batch) Page(sheet *render.Picture) (*Page, error) {
	s := b.Summary()
	p := &Page{Title: words.Count(s.Maps, "map")}
	if s.Examples > 0 {
		p.Title += ", beside " + words.Count(s.Examples, "example")
	}
	if s.Playable != nil {
		p.Figures = []Figure{{"playable", s.Playable.String(), "by the rule " + strings.Join(b.rules, " and ") + ", with its 95% interval"}}
	}
	if b.LeftOut > 0 {
		p.Figures = append(p.Figures, Figure{"left out", fmt.Sprint(b.LeftOut), "could not be read or judged"})
	}
	if s.Simulated > 0 {
		p.Figures = append(p.Figures, simulated(s.Simulated))
	}
	bits := func(v float64) string { return fmt.Sprintf("%.3f bits", v) }
	plain := func(v float64) string { return fmt.Sprintf("%.2f", v) }
	for _, f := range []struct {
		name, note string
		value      *float64
		format     func(float64) string
	}{
		{"pattern KL", "high if the maps lack blocks that the examples have", s.KL, bits},
		{"reverse KL", "high if the maps have blocks that the examples lack", s.ReverseKL, bits},
		{"likeness", "Jensen–Shannon divergence; 0 is alike", s.Likeness, bits},
		{"copying", "of busy 8×8 windows are in an example", s.Copying, percent},
		{"variety", "of cells differ between two maps", s.Variety, percent},
		{"nearest pair", "of cells differ between the two most alike", s.Nearest, percent},
		{"linearity", "on average", s.Linearity, plain},
		{"leniency", "on average", s.Leniency, plain},
	} {
		if f.value != nil {
			p.Figures = append(p.Figures, Figure{f.name, f.format(*f.value), f.note})
		}
	}
	shares := Table{"Tile shares", [][]string{{"tile", "maps", "examples"}}}
	for _, share := range s.Shares {
		shares.Rows = append(
			shares.Rows,
			[]string{share.Tile, fmt.Sprintf("%.2f%%", 100*share.Maps), fmt.Sprintf("%.2f%%", 100*share.Examples)},
		)
	}
	p.Tables = []Table{shares}
	const key = "Squares are darker where there are more maps. Dots are examples."
	if err := p.AddPicture("Expressive range", key, b.expressiveRange()); err != nil {
		return nil, err
	}
	if sheet == nil {
		return p, nil
	}
	return p, p.AddPicture("The first maps", "", sheet)
}

func (b *Batch) expressiveRange() *render.Picture {
	const cell, left, top, side = 10, 56, 16, 10 * bins
	p := &render.Picture{Width: left + side + 24, Height: top + side + 48}
	most := 1
	for i := 0.0; i <= 4; i++ {
		x := left + side*i/4
		y := top + side*(1-i/4)
		line := render.Mix(render.Ink, render.Paper, .85)
		p.Shapes = append(p.Shapes, render.Box(line, x, top, x+1, top+side), render.Box(line, left, y, left+side, y+1))
		p.Text(fmt.Sprint(i/4), x-8, top+side+16, 12)
		p.Text(fmt.Sprint(i/4), left-30, y+4, 12)
	}
	p.Text("linearity", left+side/2-24, top+side+38, 13)
	p.Text("leniency", 2, top+side*3/8+4, 13)
	for i := range bins * bins {
		most = max(most, b.maps.grid[i/bins][i%bins])
	}
	for i := range bins * bins {
		x := float64(left + i/bins*cell)
		y := float64(top + side - (i%bins+1)*cell)
		if n := b.maps.grid[i/bins][i%bins]; n > 0 {
			darkness := .2 + .8*math.Sqrt(float64(n)/float64(most))
			p.Shapes = append(p.Shapes, render.Box(render.Mix(render.Paper, render.Blue, darkness), x, y, x+cell, y+cell))
		}
		if b.examples.grid[i/bins][i%bins] > 0 {
			p.Shapes = append(
				p.Shapes,
				render.Disc(render.White, x+cell/2, y+cell/2, 4.5),
				render.Disc(render.Red, x+cell/2, y+cell/2, 3.2),
			)
		}
	}
	return p
}
