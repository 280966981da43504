package render

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strconv"

	"github.com/quarry-maps/quarry/tilemap"
)

// SVG returns the picture as an SVG file.
func (p *Picture) SVG() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"`+
		` width="%d" height="%d" viewBox="0 0 %[1]d %[2]d"`+
		` font-family="Go, Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">`+"\n", p.Width, p.Height)
	fmt.Fprintf(&b, "<rect width=\"100%%\" height=\"100%%\" %s/>\n", paintAttr("fill", Paper))
	stamps := map[string]int{}
	for _, t := range p.tiles {
		if t.scene != nil {
			t.writeImage(&b)
			continue
		}
		t.writeFills(&b)
		t.writeStamps(&b, stamps)
	}
	writeSVG(&b, p.Shapes, p.Labels)
	b.WriteString("</svg>\n")
	return b.Bytes()
}

// writeImage writes a map's art as an embedded PNG.
func (t *tiling) writeImage(b *bytes.Buffer) {
	pixels := image.NewRGBA(image.Rectangle{Max: t.Extent(t.m.Width(), t.m.Height())}.Add(t.Origin))
	t.paint(pixels)
	var file bytes.Buffer
	if png.Encode(&file, pixels) == nil { // it fails only if there is no pixel
		fmt.Fprintf(b, `<image x="%d" y="%d" width="%d" height="%d" xlink:href="data:image/png;base64,%s"/>`+"\n",
			t.Origin.X, t.Origin.Y, pixels.Rect.Dx(), pixels.Rect.Dy(), base64.StdEncoding.EncodeToString(file.Bytes()))
	}
}

// writeFills writes one path for each look, with each run of square cells as one rectangle.
func (t *tiling) writeFills(b *bytes.Buffer) {
	paths := make([][]byte, len(t.looks))
	for y := range t.m.Height() {
		for x := 0; x < t.m.Width(); x++ {
			i := t.lookAt(x, y)
			first := tilemap.Cell{X: x, Y: y}
			if t.Grid.Hex() {
				paths[i] = append(appendPath(paths[i], t.Fill(first, Ink).Points), 'z')
				continue
			}
			for x+1 < t.m.Width() && t.lookAt(x+1, y) == i {
				x++
			}
			at := t.box(first).Min
			paths[i] = fmt.Appendf(paths[i], "M%d %dh%dv%dH%dz", at.X, at.Y, (x+1-first.X)*t.Size, t.Size, at.X)
		}
	}
	for i, path := range paths {
		if path != nil {
			fmt.Fprintf(b, "<path %s shape-rendering=\"crispEdges\" d=\"%s\"/>\n", paintAttr("fill", t.looks[i].fill), path)
		}
	}
}

// writeStamps writes what is drawn on the cells. Each distinct stamp is defined once.
func (t *tiling) writeStamps(b *bytes.Buffer, stamps map[string]int) {
	ids := make([]int, len(t.looks))
	for i, l := range t.looks {
		var body bytes.Buffer
		shapes, labels := t.stamp(l)
		writeSVG(&body, shapes, labels)
		ids[i] = stamps[body.String()]
		if ids[i] == 0 && body.Len() > 0 {
			ids[i] = len(stamps) + 1
			stamps[body.String()] = ids[i]
			fmt.Fprintf(b, "<defs><g id=\"t%d\">\n%s</g></defs>\n", ids[i], &body)
		}
	}
	for y := range t.m.Height() {
		for x := range t.m.Width() {
			if id, at := ids[t.lookAt(x, y)], t.box(tilemap.Cell{X: x, Y: y}).Min; id > 0 {
				fmt.Fprintf(b, "<use xlink:href=\"#t%d\" x=\"%d\" y=\"%d\"/>\n", id, at.X, at.Y)
			}
		}
	}
}

func writeSVG(b *bytes.Buffer, shapes []Shape, labels []Label) {
	for _, s := range shapes {
		switch {
		case s.Width == 0:
			fmt.Fprintf(b, "<path %s d=\"%sz\"/>\n", paintAttr("fill", s.Color), appendPath(nil, s.Points))
		case len(s.Points) == 1:
			fmt.Fprintf(b, "<circle %s cx=\"%g\" cy=\"%g\" r=\"%g\"/>\n",
				paintAttr("fill", s.Color), s.Points[0].X, s.Points[0].Y, s.Width/2)
		default:
			fmt.Fprintf(b, "<path fill=\"none\" %s stroke-width=\"%g\" d=\"%s\"/>\n",
				paintAttr("stroke", s.Color), s.Width, appendPath(nil, s.Points))
		}
	}
	for _, l := range labels {
		anchor := ""
		if l.Centered {
			anchor = ` text-anchor="middle"`
		}
		fmt.Fprintf(b, `<text x="%g" y="%g" font-size="%g" %s%s>`, l.At.X, l.At.Y, l.Size, paintAttr("fill", l.Color), anchor)
		_ = xml.EscapeText(b, []byte(l.Text)) // a buffer takes any write
		b.WriteString("</text>\n")
	}
}

func appendPath(path []byte, points []Point) []byte {
	command := byte('M')
	for _, p := range points {
		path = append(strconv.AppendFloat(append(path, command), p.X, 'f', -1, 32), ' ')
		path = strconv.AppendFloat(path, p.Y, 'f', -1, 32)
		command = 'L'
	}
	return path
}

func paintAttr(name string, c color.NRGBA) string {
	attr := fmt.Sprintf(`%s="#%02x%02x%02x"`, name, c.R, c.G, c.B)
	if c.A < 255 {
		attr += fmt.Sprintf(` %s-opacity="%.2f"`, name, float64(c.A)/255)
	}
	return attr
}
