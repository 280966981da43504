package petri

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// A reader gathers a net from the elements of a PNML file.
type reader struct {
	Net
	ctx  context.Context
	file string
	xml  *textio.XMLReader
	err  error

	links
	weights  []float64
	priority string // the first that a transition had
	timing   string // likewise
	colour   string // the first that PIPE gave tokens
	warnings []string
}

var colouredType = regexp.MustCompile(`(?i)symmetric|highlevel|hlpn`)

// Read reads a P/T net from PNML, as the standard has it or as PIPE and pm4py write it.
// A file may hold features that a P/T net lacks. Read fails if they change what can fire,
// and warns if they change only the chances. The file's name is for errors.
func Read(ctx context.Context, file string, from io.Reader) (n *Net, warnings []string, err error) {
	r := &reader{ctx: ctx, file: file, xml: textio.NewXMLReader(from), links: links{ids: map[string]int32{}}}
	if root := r.next(); root == nil || !strings.EqualFold(root.Name, "pnml") {
		r.fail(1, "give a net that begins with <pnml>", "this is not PNML")
	}
	nets := 0
	for e := r.next(); e != nil; e = r.next() {
		isNet := strings.EqualFold(e.Name, "net")
		if isNet {
			nets++
		}
		switch {
		case !isNet:
			r.fill(e)
		case nets > 1:
			r.fail(e.Line, "keep one net in a file", "this is a second net")
		case colouredType.MatchString(e.Attr("type")):
			r.fail(e.Line, "unfold it into a P/T net", "the net is a coloured one")
		default:
			r.page(true)
		}
	}
	if nets == 0 {
		r.fail(1, "give a file with a <net>", "there is no net")
	}
	r.connect()
	if r.err != nil {
		return nil, nil, r.err
	}
	r.weigh()
	net := r.Net
	return &net, r.warnings, nil
}

func (r *reader) fail(line int, mend, cause string, args ...any) {
	if r.err == nil {
		r.err = &tilemap.InputError{File: r.file, Line: line, Cause: fmt.Sprintf(cause, args...), Mend: mend}
	}
}

func (r *reader) next() *textio.Element {
	r.err = cmp.Or(r.err, r.ctx.Err())
	if r.err != nil {
		return nil
	}
	e, fault := r.xml.Next()
	if fault != nil {
		r.fail(fault.Line, fault.Mend, "%s", fault.Cause)
	}
	if e != nil {
		lowerAttributes(e)
	}
	return e
}

func (r *reader) fill(e *textio.Element) {
	if fault := r.xml.Fill(e); fault != nil {
		r.fail(fault.Line, fault.Mend, "%s", fault.Cause)
	}
	lowerAttributes(e)
}

// lowerAttributes puts the names of the attributes within an element in lower case. Otherwise
// a Type="inhibitor" would be passed over, and the arc read as a plain one.
func lowerAttributes(e *textio.Element) {
	for i := range e.Attrs {
		e.Attrs[i].Name.Local = strings.ToLower(e.Attrs[i].Name.Local)
	}
	for _, child := range e.Children {
		lowerAttributes(child)
	}
}

// page reads what is on a page, or directly in the net.
func (r *reader) page(top bool) {
	for e := r.next(); e != nil; e = r.next() {
		name := strings.ToLower(e.Name)
		if name == "page" {
			r.page(false)
			continue
		}
		r.fill(e)
		switch name {
		case "place":
			r.place(e)
		case "transition":
			r.transition(e)
		case "arc":
			r.arc(e)
		case "referenceplace", "referencetransition":
			r.reference(e)
		case "inputarc", "outputarc", "inhibitorarc", "transportarc":
			r.fail(e.Line, "export it as standard PNML", "<%s> is not part of a P/T net", e.Name)
		case "name":
			if top {
				r.Name = valueOf(e)
			}
		case "toolspecific":
			if e.Attr("tool") == noteTool && e.Child("note") != nil {
				r.Note = e.Child("note").Text
				r.NoteLine = e.Line
			}
		default:
			if e.Child("page") != nil || e.Child("transition").Attr("id") != "" || e.Child("place").Attr("id") != "" {
				r.fail(e.Line, "put them on a <page>", "<%s> holds nodes, and is not part of a P/T net", e.Name)
			}
		}
		if err := r.checkRoom(); err != nil {
			r.err = fmt.Errorf("%s:%d: %w", r.file, e.Line, err)
		}
	}
}

// checkRoom refuses a net that has grown past the limits. A file is read as a stream and does not
// say how large its net is, so now and then it also makes sure that the lists have room to grow.
func (r *reader) checkRoom() error {
	const elementsBetweenChecks, bytesToGrow = 1 << 15, 80
	arcs := len(r.arcs) + len(r.references)
	if err := CheckSize(int64(len(r.Places)), int64(len(r.Transitions)), int64(arcs)); err != nil {
		return err
	}
	elements := len(r.Places) + len(r.Transitions) + arcs
	if elements%elementsBetweenChecks != 0 {
		return nil
	}
	return headroom.Need{Bytes: bytesToGrow * float64(elements)}.Check("the rest of the net", "use a smaller net")
}

// valueOf returns a label's text: in <text>, in PIPE's <value>, which may be in a <token>, or bare.
func valueOf(label *textio.Element) string {
	if label == nil {
		return ""
	}
	holder := cmp.Or(label.Child("text"), label.Child("value"), label.Child("token").Child("value"), label)
	return cmp.Or(holder.Text, label.Attr("value"))
}

// labelOf returns the text of an element's label, which some tools write as an attribute.
func labelOf(e *textio.Element, label string) string {
	return cmp.Or(valueOf(e.Child(label)), e.Attr(strings.ToLower(label)))
}

func nodeOf(e *textio.Element) Node {
	position := e.Child("graphics").Child("position")
	coordinate := func(name string) int32 {
		v, _ := strconv.ParseFloat(position.Attr(name), 64) // a position is only a hint
		if math.Abs(v) < 1<<30 {
			return int32(v)
		}
		return 0
	}
	return Node{e.Attr("id"), valueOf(e.Child("name")), coordinate("x"), coordinate("y")}
}

// tokens reads a count, which PIPE writes after the name of its tokens' colour.
func (r *reader) tokens(e *textio.Element, label string, otherwise int32) int32 {
	text := labelOf(e, label)
	if e.Child("hl"+label) != nil || e.Child(label).Child("structure") != nil {
		r.fail(e.Line, "unfold it into a P/T net", "%s %q has coloured tokens", e.Name, e.Attr("id"))
	}
	if text == "" {
		return otherwise
	}
	number := text
	if fields := strings.Split(text, ","); len(fields)%2 == 0 && strings.Trim(fields[0], "0123456789 ") != "" {
		number = r.oneColour(e, fields)
	}
	count, err := strconv.ParseUint(strings.TrimSuffix(strings.TrimSpace(number), ".0"), 10, 31)
	if err != nil {
		mend := fmt.Sprintf("give one whole number from 0 to %d", MaxTokens)
		r.fail(e.Line, mend, "%s %q has the %s %.40q", e.Name, e.Attr("id"), label, text)
	}
	return int32(count)
}

// oneColour returns the count among pairs of a colour and a count. A net may use only one colour.
func (r *reader) oneColour(e *textio.Element, pairs []string) string {
	count := "0"
	for pair := range slices.Chunk(pairs, 2) {
		if colour := strings.TrimSpace(pair[0]); strings.TrimSpace(pair[1]) != "0" {
			r.colour = cmp.Or(r.colour, colour)
			count = pair[1]
			if colour != r.colour {
				r.fail(e.Line, "unfold it into a P/T net", "the net has tokens of two colours, %.40q and %.40q", r.colour, colour)
			}
		}
	}
	return count
}

func (r *reader) place(e *textio.Element) {
	r.define(e, isPlace, len(r.Places))
	r.Places = append(r.Places, Place{nodeOf(e), int64(r.tokens(e, "initialMarking", 0))})
	if r.tokens(e, "capacity", 0) > 0 {
		r.fail(e.Line, "model it with plain places", "place %q has a capacity, which a P/T net lacks", e.Attr("id"))
	}
}
