package petri

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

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
	ranks    [2]string // the first priority and timing that a transition had
	colour   string    // the first that PIPE gave tokens
	warnings []string
}

// Read reads a P/T net from PNML, as the standard has it or as PIPE and pm4py write it.
// Where that holds more than a P/T net can, it fails if the net would behave otherwise,
// and warns if only the chances would differ. The file's name is for errors.
func Read(ctx context.Context, file string, from io.Reader) (n *Net, warnings []string, err error) {
	r := &reader{ctx: ctx, file: file, xml: textio.NewXMLReader(from), links: links{ids: map[string]int32{}}}
	if root := r.next(); root == nil || root.Name != "pnml" {
		r.fail(1, "give a net that begins with <pnml>", "this is not PNML")
	}
	nets := 0
	for e := r.next(); e != nil; e = r.next() {
		if e.Name == "net" {
			nets++
		}
		if kind := strings.ToLower(e.Attr("type")); e.Name != "net" {
			r.fill(e)
		} else if nets > 1 {
			r.fail(e.Line, "keep one net in a file", "this is a second net")
		} else if strings.Contains(kind, "symmetric") || strings.Contains(kind, "highlevel") || strings.Contains(kind, "hlpn") {
			r.fail(e.Line, "unfold it into a P/T net", "the net is a coloured one")
		} else {
			r.page(true)
		}
	}
	if nets == 0 {
		r.fail(1, "give a file with a <net>", "there is no net")
	}
	if r.connect(); r.err != nil {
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
	if r.err = cmp.Or(r.err, r.ctx.Err()); r.err != nil {
		return nil
	}
	e, fault := r.xml.Next()
	if fault != nil {
		r.fail(fault.Line, fault.Mend, "%s", fault.Cause)
	}
	return e
}

func (r *reader) fill(e *textio.Element) {
	if fault := r.xml.Fill(e); fault != nil {
		r.fail(fault.Line, fault.Mend, "%s", fault.Cause)
	}
}

// page reads what is on a page, or directly in the net.
func (r *reader) page(top bool) {
	for e := r.next(); e != nil; e = r.next() {
		if e.Name == "page" {
			r.page(false)
			continue
		}
		switch r.fill(e); e.Name {
		case "place":
			r.place(e)
		case "transition":
			r.transition(e)
		case "arc":
			r.arc(e)
		case "referencePlace", "referenceTransition":
			r.reference(e)
		case "inputArc", "outputArc", "inhibitorArc", "transportArc":
			r.fail(e.Line, "export it as standard PNML", "<%s> is not part of a P/T net", e.Name)
		case "name":
			if top {
				r.Name = valueOf(e)
			}
		case "toolspecific":
			if e.Attr("tool") == noteTool && e.Child("note") != nil {
				r.Note, r.NoteLine = e.Child("note").Text, e.Line
			}
		default:
			if e.Child("page") != nil || e.Child("transition").Attr("id") != "" || e.Child("place").Attr("id") != "" {
				r.fail(e.Line, "put them on a <page>", "<%s> holds nodes, and is not part of a P/T net", e.Name)
			}
		}
		if err := CheckSize(int64(len(r.Places)), int64(len(r.Transitions)), int64(len(r.arcs)+len(r.references))); err != nil {
			r.err = fmt.Errorf("%s:%d: %w", r.file, e.Line, err)
		}
	}
}

// valueOf returns a label's text: in <text>, in PIPE's <value>, which may be in a <token>, or bare.
func valueOf(label *textio.Element) string {
	if label == nil {
		return ""
	}
	return cmp.Or(cmp.Or(label.Child("text"), label.Child("value"), label.Child("token").Child("value"), label).Text, label.Attr("value"))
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
	text := cmp.Or(valueOf(e.Child(label)), e.Attr(label))
	if e.Child("hl"+label) != nil || e.Child(label).Child("structure") != nil {
		r.fail(e.Line, "unfold it into a P/T net", "%s %q has coloured tokens", e.Name, e.Attr("id"))
	}
	if text == "" {
		return otherwise
	}
	number := text
	if fields := strings.Split(text, ","); len(fields)%2 == 0 && strings.Trim(fields[0], "0123456789 ") != "" {
		number = r.plain(e, fields)
	}
	count, err := strconv.ParseUint(strings.TrimSuffix(strings.TrimSpace(number), ".0"), 10, 31)
	if err != nil {
		r.fail(e.Line, fmt.Sprintf("give one whole number from 0 to %d", MaxTokens), "%s %q has the %s %.40q", e.Name, e.Attr("id"), label, text)
	}
	return int32(count)
}

// plain returns the count among pairs of a colour and a count. A net may use only one colour.
func (r *reader) plain(e *textio.Element, pairs []string) string {
	count := "0"
	for pair := range slices.Chunk(pairs, 2) {
		if colour := strings.TrimSpace(pair[0]); strings.TrimSpace(pair[1]) != "0" {
			if r.colour, count = cmp.Or(r.colour, colour), pair[1]; colour != r.colour {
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

func (r *reader) transition(e *textio.Element) {
	r.define(e, isTransition, len(r.Transitions))
	text, ranks := valueOf(cmp.Or(e.Child("rate"), e.Child("weight"))), [2]string{valueOf(e.Child("priority")), valueOf(e.Child("timed"))}
	delayed := false
	for _, tool := range e.Children {
		for i := 0; tool.Attr("tool") == weightTool && i < len(tool.Children); i++ {
			switch property := tool.Children[i]; property.Attr("key") {
			case "weight":
				text = cmp.Or(property.Text, " ")
			case "priority":
				ranks[0] = property.Text
			case "distributionType":
				ranks[1] = property.Text
			case "distributionParameters":
				delayed = property.Text != ""
			}
		}
	}
	weight, err := strconv.ParseFloat(cmp.Or(text, "1"), 64)
	if err != nil || !(weight >= 0 && weight <= 1e100) {
		r.fail(e.Line, "give a number from 0 up, such as 3 or 0.25", "transition %q has the weight %.40q", e.Attr("id"), text)
	}
	for i, rank := range ranks {
		if r.ranks[i] = cmp.Or(r.ranks[i], rank); rank != "" && rank != r.ranks[i] && r.warnings == nil {
			r.warnings = []string{fmt.Sprintf("%s:%d: transitions differ in priority or timing, which is ignored; only weights choose among them", r.file, e.Line)}
		}
	}
	if delayed && r.warnings == nil {
		r.warnings = []string{fmt.Sprintf("%s:%d: transition %q has a delay, which is ignored; only weights choose among transitions", r.file, e.Line, e.Attr("id"))}
	}
	if e.Child("condition") != nil {
		r.fail(e.Line, "unfold it into a P/T net", "transition %q has a guard, which a P/T net lacks", e.Attr("id"))
	}
	r.Transitions, r.weights = append(r.Transitions, Transition{Node: nodeOf(e)}), append(r.weights, weight)
}

// weigh makes the weights whole numbers, by the least power of ten that does so and
// leaves them in range. A common factor changes no draw.
func (r *reader) weigh() {
	most := min(1<<52, float64(1<<62)/float64(len(r.weights)+1))
	largest, power := slices.Max(append(r.weights, 0)), 0
	for ; float64(largest*math.Pow10(power)) > most; power-- {
	}
	for _, w := range r.weights {
		for ; math.Round(w*math.Pow10(power))/math.Pow10(power) != w && float64(largest*math.Pow10(power+1)) <= most; power++ {
		}
	}
	for i, w := range r.weights {
		if w > 0 {
			r.Transitions[i].Weight = uint64(max(1, math.Round(w*math.Pow10(power))))
		}
	}
}
