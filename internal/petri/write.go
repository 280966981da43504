package petri

import (
	"bufio"
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

const (
	noteTool   = "Quarry"
	weightTool = "StochasticPetriNet"

	weightFormat = `<toolspecific tool="` + weightTool + `" version="0.2">` +
		`<property key="distributionType">IMMEDIATE</property><property key="priority">1</property>` +
		`<property key="invisible">false</property><property key="weight">%d</property></toolspecific>`
)

// escapeText escapes the text of an element, where quotes may stand as they are.
func escapeText(text string) string { return strings.ReplaceAll(escape(text), "&#34;", `"`) }

func escape(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a builder takes any write
	return out.String()
}

// Write writes a net as PNML, a line for each node and each arc. The weights are as pm4py
// reads them. The nodes' ids must be XML names other than net, page and a1, a2 and so on.
func (n *Net) Write(ctx context.Context, to io.Writer) error {
	w := bufio.NewWriterSize(to, 1<<16)
	put := func(format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) } // Flush reports a failure
	open := func(kind string, node Node) {
		put(`<%s id="%s"><name><text>%s</text></name>`, kind, escape(node.ID), escapeText(node.Label()))
		// pm4py reads a position only if a dimension comes with it.
		put(`<graphics><position x="%d" y="%d"/><dimension x="30" y="30"/></graphics>`, node.X, node.Y)
	}
	put(xml.Header+`<pnml xmlns="http://www.pnml.org/version-2009/grammar/pnml">`+"\n"+
		`<net id="net" type="http://www.pnml.org/version-2009/grammar/ptnet">`+"\n<name><text>%s</text></name>\n", escape(n.Name))
	if n.Note != "" {
		put(`<toolspecific tool="%s" version="1"><note>%s</note></toolspecific>`+"\n", noteTool, escapeText(n.Note))
	}
	put(`<page id="page">` + "\n")
	for _, p := range n.Places {
		open("place", p.Node)
		if p.Tokens > 0 {
			put("<initialMarking><text>%d</text></initialMarking>", p.Tokens)
		}
		put("</place>\n")
	}
	arcs := 0
	arc := func(source, target string, tokens int32) {
		arcs++
		if tokens == 1 {
			put(`<arc id="a%d" source="%s" target="%s"/>`+"\n", arcs, source, target)
		} else {
			put(`<arc id="a%d" source="%s" target="%s"><inscription><text>%d</text></inscription></arc>`+"\n", arcs, source, target, tokens)
		}
	}
	for _, t := range n.Transitions {
		if err := ctx.Err(); err != nil {
			return err
		}
		open("transition", t.Node)
		put(weightFormat+"</transition>\n", t.Weight)
		for _, a := range t.In {
			arc(n.Places[a.Place].ID, t.ID, a.Tokens)
		}
		for _, a := range t.Out {
			arc(t.ID, n.Places[a.Place].ID, a.Tokens)
		}
	}
	put("</page>\n</net>\n</pnml>\n")
	return w.Flush()
}
