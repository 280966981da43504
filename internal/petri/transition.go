package petri

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/textio"
)

// This file reads a transition, with what other tools add to it.

func (r *reader) transition(e *textio.Element) {
	r.define(e, isTransition, len(r.Transitions))
	id := e.Attr("id")
	notes := stochasticNotesOf(e)
	weight, err := strconv.ParseFloat(notes.weight, 64)
	inRange := weight >= 0 && weight <= 1e100
	if err != nil || !inRange {
		r.fail(e.Line, "give a number from 0 up, such as 3 or 0.25", "transition %q has the weight %.40q", id, notes.weight)
	}
	r.priority = cmp.Or(r.priority, notes.priority)
	r.timing = cmp.Or(r.timing, notes.timing)
	if cmp.Or(notes.priority, r.priority) != r.priority || cmp.Or(notes.timing, r.timing) != r.timing {
		r.warnOnce(e.Line, "transitions differ in priority or timing, which is ignored; only weights choose among them")
	}
	if notes.delayed {
		r.warnOnce(e.Line, fmt.Sprintf("transition %q has a delay, which is ignored; only weights choose among transitions", id))
	}
	if hasGuard(e) {
		r.fail(e.Line, "unfold it into a P/T net", "transition %q has a guard, which a P/T net lacks", id)
	}
	r.Transitions = append(r.Transitions, Transition{Node: nodeOf(e)})
	r.weights = append(r.weights, weight)
}

func (r *reader) warnOnce(line int, warning string) {
	if r.warnings == nil {
		r.warnings = []string{fmt.Sprintf("%s:%d: %s", r.file, line, warning)}
	}
}

// stochasticNotes are what PIPE and pm4py say of when a transition fires.
type stochasticNotes struct {
	weight, priority, timing string
	delayed                  bool
}

func stochasticNotesOf(e *textio.Element) stochasticNotes {
	notes := stochasticNotes{
		weight:   cmp.Or(labelOf(e, "rate"), labelOf(e, "weight"), "1"),
		priority: labelOf(e, "priority"),
		timing:   labelOf(e, "timed"),
	}
	for _, tool := range e.Children {
		if !strings.EqualFold(tool.Attr("tool"), weightTool) {
			continue
		}
		for _, property := range tool.Children {
			switch strings.ToLower(property.Attr("key")) {
			case "weight":
				notes.weight = property.Text
			case "priority":
				notes.priority = property.Text
			case "distributiontype":
				notes.timing = property.Text
			case "distributionparameters":
				notes.delayed = property.Text != ""
			}
		}
	}
	return notes
}

// hasGuard reports whether an element holds a guard at any depth: as an attribute, an element or a
// keyed property, under any name such as "guard" or "condition". A guard that is always true is none.
func hasGuard(e *textio.Element) bool {
	for _, attr := range e.Attrs {
		if namesGuard(attr.Name.Local) && !alwaysTrue(attr.Value) {
			return true
		}
	}
	return slices.ContainsFunc(e.Children, func(child *textio.Element) bool {
		if !namesGuard(child.Name) && !namesGuard(child.Attr("key")) && !namesGuard(child.Attr("name")) {
			return hasGuard(child)
		}
		text := valueOf(child)
		structured := text == "" && slices.ContainsFunc(child.Children, isNotText)
		return structured || !alwaysTrue(text)
	})
}

func namesGuard(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "guard") || strings.Contains(name, "condition") || name == "cond"
}

func alwaysTrue(guard string) bool {
	guard = strings.Trim(guard, " \t\r\n()[]")
	return guard == "" || strings.EqualFold(guard, "true")
}

func isNotText(e *textio.Element) bool {
	return !slices.Contains([]string{"text", "value", "graphics"}, strings.ToLower(e.Name))
}

// weigh makes the weights whole numbers, by the least power of ten that does so and
// leaves them in range. A common factor changes no draw.
func (r *reader) weigh() {
	most := min(1<<52, float64(1<<62)/float64(len(r.weights)+1))
	largest := slices.Max(append(r.weights, 0))
	fits := func(power int) bool { return float64(largest*math.Pow10(power)) <= most }
	power := 0
	for !fits(power) {
		power--
	}
	for _, w := range r.weights {
		for math.Round(w*math.Pow10(power))/math.Pow10(power) != w && fits(power+1) {
			power++
		}
	}
	for i, w := range r.weights {
		if w > 0 {
			r.Transitions[i].Weight = uint64(max(1, math.Round(w*math.Pow10(power))))
		}
	}
}
