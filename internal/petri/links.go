package petri

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/textio"
)

// links holds what ids stand for while a file is read. An id may be used before it is defined.
type links struct {
	ids        map[string]int32 // a place in symbols
	symbols    []symbol
	arcs       []link
	references []int32
}

type kind uint8

const (
	undefined kind = iota
	isPlace
	isTransition
	isArc
	isReference
)

func (k kind) String() string {
	return [...]string{"nothing", "place", "transition", "arc", "reference"}[k]
}

// A symbol is an id's kind, and its place in the list of that kind. A reference has its target's symbol.
type symbol struct {
	kind        kind
	index, line int32
}

type link struct {
	source, target int32 // symbols
	tokens, line   int32
	both           bool // it is a read arc
}

func (l *links) symbolOf(id string) int32 {
	i, known := l.ids[id]
	if !known {
		i = int32(len(l.symbols))
		l.ids[id] = int32(len(l.symbols))
		l.symbols = append(l.symbols, symbol{})
	}
	return i
}

// idOf is slow, and is for messages.
func (l *links) idOf(s int32) string {
	for id, i := range l.ids {
		if i == s {
			return id
		}
	}
	return ""
}

func (r *reader) define(e *textio.Element, k kind, index int) {
	id := e.Attr("id")
	if id == "" {
		r.fail(e.Line, "give it one", "a %v has no id", k)
	}
	i := r.symbolOf(id)
	if s := r.symbols[i]; s.kind != undefined {
		r.fail(e.Line, "give each its own", "the id %q is repeated: the %v on line %d has it too", id, s.kind, s.line)
	}
	r.symbols[i] = symbol{k, int32(index), int32(e.Line)}
}

func (r *reader) reference(e *textio.Element) {
	r.define(e, isReference, int(r.symbolOf(e.Attr("ref"))))
	r.references = append(r.references, r.symbolOf(e.Attr("id")))
}

// arcType returns the type that an arc, or some tool's note on it, gives it.
func arcType(e *textio.Element) string {
	kind := cmp.Or(valueOf(e.Child("type")), labelOf(e, "arctype"), e.Attr("type"))
	for _, note := range e.Children {
		if strings.EqualFold(note.Name, "toolspecific") {
			kind = cmp.Or(kind, valueOf(note.Child("arctype")))
		}
	}
	return kind
}

// countLabel returns the name of the label that says how many tokens an arc carries.
func countLabel(arc *textio.Element) string {
	const standard = "inscription"
	if labelOf(arc, standard) == "" && arc.Child("hlinscription") == nil && labelOf(arc, "weight") != "" {
		return "weight"
	}
	return standard
}

func (r *reader) arc(e *textio.Element) {
	if e.Attr("id") != "" {
		r.define(e, isArc, 0)
	}
	if hasGuard(e) {
		r.fail(e.Line, "unfold it into a P/T net", "arc %q has a guard, which a P/T net lacks", e.Attr("id"))
	}
	l := link{
		source: r.symbolOf(e.Attr("source")),
		target: r.symbolOf(e.Attr("target")),
		tokens: r.tokens(e, countLabel(e), 1),
		line:   int32(e.Line),
	}
	switch kind := strings.ToLower(arcType(e)); kind {
	case "", "normal", "regular":
	case "read", "test":
		l.both = true
	default:
		r.fail(e.Line, "model it with plain arcs", "arc %q is of the type %.40q, which a P/T net lacks", e.Attr("id"), kind)
	}
	if l.tokens == 0 {
		r.fail(e.Line, "give 1 or more, or remove the arc", "arc %q carries no token", e.Attr("id"))
	}
	r.arcs = append(r.arcs, l)
}

// resolve makes each reference stand for the node that it leads to.
func (r *reader) resolve() {
	for _, first := range r.references {
		var chain []int32
		at := first
		for ; r.symbols[at].kind == isReference && len(chain) <= len(r.references); at = r.symbols[at].index {
			chain = append(chain, at)
		}
		if k := r.symbols[at].kind; k != isPlace && k != isTransition {
			r.fail(int(r.symbols[first].line), "refer to a place or a transition", "the reference %q leads to no node", r.idOf(first))
			return
		}
		for _, s := range chain {
			r.symbols[s] = r.symbols[at]
		}
	}
}

// connect gives the transitions their arcs. Arcs with the same ends add up.
func (r *reader) connect() {
	r.resolve()
	for i := 0; i < len(r.arcs) && r.err == nil; i++ {
		l := r.arcs[i]
		from := r.symbols[l.source]
		to := r.symbols[l.target]
		for _, end := range []int32{l.source, l.target} {
			if k := r.symbols[end].kind; k != isPlace && k != isTransition {
				r.fail(int(l.line), "add that node, or remove the arc", "an arc dangles: %q is no place or transition", r.idOf(end))
				return
			}
		}
		if from.kind == to.kind {
			source, target := r.idOf(l.source), r.idOf(l.target)
			r.fail(int(l.line), "join a place and a transition", "an arc joins two %vs, %q and %q", from.kind, source, target)
			return
		}
		input := from.kind == isPlace
		if !input {
			from, to = to, from
		}
		t := &r.Transitions[to.index]
		if input || l.both {
			t.In = append(t.In, Arc{from.index, l.tokens})
		}
		if !input || l.both {
			t.Out = append(t.Out, Arc{from.index, l.tokens})
		}
	}
	for i := range r.Transitions {
		t := &r.Transitions[i]
		t.In = r.merged(t, t.In)
		t.Out = r.merged(t, t.Out)
	}
}

func (r *reader) merged(t *Transition, arcs []Arc) []Arc {
	SortArcs(arcs)
	for i := len(arcs) - 1; i > 0; i-- {
		if arcs[i].Place == arcs[i-1].Place {
			arcs[i-1].Tokens += arcs[i].Tokens
			if arcs[i-1].Tokens < 0 {
				line := int(r.symbols[r.ids[t.ID]].line)
				r.fail(line, fmt.Sprint("keep to ", MaxTokens), "the arcs between %q and one place carry too many tokens", t.ID)
			}
		}
	}
	return slices.CompactFunc(arcs, func(a, b Arc) bool { return a.Place == b.Place })
}
