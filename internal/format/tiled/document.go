// Package tiled reads and writes the maps of the Tiled editor, as TMX or as JSON.
//
// Both are held as the elements of TMX. A map's details are those elements without the
// layers' tiles, so all that Quarry has no use for is written back as it came.
package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/textio"
)

type element = textio.Element

// parse reads a map, a tileset or a template, in either syntax.
func parse(file string, data []byte, kind string) (*element, error) {
	root, fault := parseSyntax(data, kind)
	if fault == nil && (root == nil || root.Name != kind) {
		fault = &textio.Fault{Line: 1, Cause: "this is not a Tiled " + kind, Mend: "give one that Tiled saved, as XML or JSON"}
	}
	return root, format.Fault(file, fault)
}

func parseSyntax(data []byte, kind string) (*element, *textio.Fault) {
	if !bytes.HasPrefix(data, []byte("<")) {
		text, fault := textio.Decode(data)
		if fault == nil && bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
			return fromJSON(text, kind)
		}
	}
	x := textio.NewXMLReader(bytes.NewReader(data))
	x.Verbatim = []string{"property", "item", "text"}
	root, fault := x.Next()
	if root == nil {
		return nil, fault
	}
	return root, x.Fill(root)
}

func newElement(name string, pairs ...any) *element {
	e := &element{Name: name}
	set(e, pairs...)
	return e
}

// set gives attributes their values, in pairs. A value of nil removes one.
func set(e *element, pairs ...any) {
	for pair := range slices.Chunk(pairs, 2) {
		attr := xml.Attr{Name: xml.Name{Local: pair[0].(string)}, Value: fmt.Sprint(pair[1])}
		if v, ok := pair[1].(float64); ok {
			attr.Value = strconv.FormatFloat(v, 'f', -1, 64)
		}
		i := slices.IndexFunc(e.Attrs, func(a xml.Attr) bool { return a.Name.Local == attr.Name.Local })
		switch {
		case pair[1] == nil && i >= 0:
			e.Attrs = slices.Delete(e.Attrs, i, i+1)
		case pair[1] == nil:
		case i >= 0:
			e.Attrs[i] = attr
		default:
			e.Attrs = append(e.Attrs, attr)
		}
	}
}

// number returns an attribute's value, or 0 if that is no number in range.
func number(e *element, name string) float64 { return parseNumber(e.Attr(name)) }

func parseNumber(text string) float64 {
	if text == "" {
		return 0
	}
	v, err := strconv.ParseFloat(text, 64)
	if err == nil && math.Abs(v) < 1<<30 {
		return v
	}
	return 0
}

func whole(e *element, name string) int { return int(number(e, name)) }

func children(e *element, name string) []*element {
	if e == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.Children), func(c *element) bool { return c.Name != name })
}

func clone(e *element) *element {
	c := &element{Name: e.Name, Attrs: slices.Clone(e.Attrs), Text: e.Text}
	for _, child := range e.Children {
		c.Children = append(c.Children, clone(child))
	}
	return c
}

// walk visits an element and all within it.
func walk(e *element, visit func(*element)) {
	visit(e)
	for _, child := range e.Children {
		walk(child, visit)
	}
}

// classOf returns an element's class, which Tiled has called both type and class.
func classOf(e *element) string { return cmp.Or(e.Attr("type"), e.Attr("class")) }

// A layer is an element that holds tiles or objects, with the groups round it.
type layer struct {
	*element
	key    string // its name, made unique
	groups []*element
}

// layersOf returns a map's layers other than groups, the lowest first.
func layersOf(root *element) (layers []layer) {
	taken := map[string]int{}
	var visit func(e *element, groups []*element)
	visit = func(e *element, groups []*element) {
		for _, child := range e.Children {
			switch child.Name {
			case "group":
				visit(child, append(slices.Clip(groups), child))
			case "layer", "objectgroup", "imagelayer":
				layers = append(layers, layer{child, unique(taken, child.Attr("name")), groups})
			}
		}
	}
	visit(root, nil)
	return layers
}

// unique returns a name, with a number if it has come up before.
func unique(taken map[string]int, name string) string {
	taken[name]++
	if taken[name] > 1 {
		return unique(taken, fmt.Sprint(name, "#", taken[name]))
	}
	return name
}

// offset returns how far a layer is drawn from its place, in pixels.
func (l layer) offset() (x, y float64) {
	for _, e := range append(slices.Clip(l.groups), l.element) {
		x += number(e, "offsetx")
		y += number(e, "offsety")
	}
	return x, y
}

// appendXML writes an element, set in by its depth.
func appendXML(out *bytes.Buffer, e *element, depth int) {
	indent := bytes.Repeat([]byte(" "), depth)
	fmt.Fprintf(out, "%s<%s", indent, e.Name)
	for _, a := range e.Attrs {
		if a.Name.Space == "" {
			fmt.Fprintf(out, ` %s="`, a.Name.Local)
			_ = xml.EscapeText(out, []byte(a.Value)) // a buffer takes any write
			out.WriteByte('"')
		}
	}
	switch {
	case len(e.Children) > 0:
		out.WriteString(">\n")
		for _, child := range e.Children {
			appendXML(out, child, depth+1)
		}
		fmt.Fprintf(out, "%s</%s>\n", indent, e.Name)
	case e.Text == "":
		out.WriteString("/>\n")
	case (e.Name == "data" || e.Name == "chunk") && !bytes.ContainsAny([]byte(e.Text), "<&"):
		fmt.Fprintf(out, ">\n%s\n</%s>\n", e.Text, e.Name)
	default:
		out.WriteByte('>')
		_ = xml.EscapeText(out, []byte(e.Text)) // as above
		fmt.Fprintf(out, "</%s>\n", e.Name)
	}
}

func toXML(root *element) []byte {
	out := bytes.NewBufferString(xml.Header)
	appendXML(out, root, 0)
	return out.Bytes()
}
