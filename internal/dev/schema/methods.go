package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
)

// This file arranges the calls as classes and methods, for the writers of Python and C#.

// A method is a call as a language with classes offers it.
type method struct {
	call
	Method string // its name without its owner's, such as "to_file" for save_model
	Doc    string
	Owner  string // the handle that the request has, such as "model", if any
	Makes  string // the new handle that the result has, if any

	Leading []field // may be given by position
	Others  []field
}

// A class stands for a kind of handle.
type class struct {
	Name    string // of the handle's field
	Result  string // the type that comes with a new handle
	Changes bool   // its methods give that type again, so the class keeps the latest
	Methods []method
}

// leadingOptional names the fields that a call takes by position, though they may be left out.
var leadingOptional = map[string][]string{
	"move":       {"to"},
	"view":       {"side"},
	"edit":       {"edits"},
	"save_model": {"name"},
	"chunk":      {"x", "y"},
	"cross":      {"x", "y"},
}

// fields returns those of a named struct.
func (d *definitions) fields(name string) []field { return fieldsOf(d.Schema.Definitions[name]) }

func isHandle(f field) bool { return refName(f.Type) == "Handle" }

// withoutHandles returns the fields of a struct that its users see.
func (d *definitions) withoutHandles(name string) []field {
	return slices.DeleteFunc(d.fields(name), isHandle)
}

// handleIn returns the name of a struct's handle, or "".
func (d *definitions) handleIn(name string) string {
	for _, f := range d.fields(name) {
		if isHandle(f) {
			return f.Name
		}
	}
	return ""
}

func (d *definitions) methodOf(c call) method {
	m := method{call: c, Method: c.Name, Owner: d.handleIn(c.Request)}
	if made := d.handleIn(c.Result); made != m.Owner {
		m.Makes = made
	}
	if c.Name == "save_"+m.Owner {
		m.Method = "to_file" // "save" would promise to write it
	}
	_, m.Doc, _ = strings.Cut(d.Schema.Definitions[c.Request].Description, c.Request+" ")
	m.Doc = capitalized(m.Doc)
	if doc, shared := sharedRequestDocs[c.Name]; shared {
		m.Doc = doc
	}
	for _, f := range d.withoutHandles(c.Request) {
		if f.Required || slices.Contains(leadingOptional[c.Name], f.Name) {
			m.Leading = append(m.Leading, f)
		} else {
			m.Others = append(m.Others, f)
		}
	}
	return m
}

// sharedRequestDocs describes the calls that have one type of request between them.
var sharedRequestDocs = map[string]string{
	"cancel":   "Stops the request that has this id, from another thread.",
	"progress": "Tells how far the request that has this id has got, from another thread.",
}

// classes returns the calls that need no handle, and a class for each kind of handle. A class frees its own.
func (d *definitions) classes() (functions []method, classes []class) {
	owned := map[string][]method{}
	for _, c := range d.Calls {
		m := d.methodOf(c)
		owned[m.Owner] = append(owned[m.Owner], m)
		if m.Makes != "" && !slices.ContainsFunc(classes, func(c class) bool { return c.Name == m.Makes }) {
			classes = append(classes, class{Name: m.Makes, Result: m.Result})
		}
	}
	for i := range classes {
		c := &classes[i]
		c.Methods = owned[c.Name]
		c.Changes = slices.ContainsFunc(c.Methods, func(m method) bool { return m.Result == c.Result })
	}
	return owned[""], classes
}

// uses returns the names of the types that requests have in them, and of those that results are or have.
func (d *definitions) uses() (sent, received map[string]bool) {
	sent = map[string]bool{}
	received = map[string]bool{}
	for _, c := range d.Calls {
		if c.Name == "free" {
			continue
		}
		for _, f := range d.fields(c.Request) {
			d.mark(f.Type, sent)
		}
		d.mark(ref(c.Result), received)
	}
	return sent, received
}

// mark adds to a set each named type that a value of some type may have in it.
func (d *definitions) mark(s *jsonschema.Schema, names map[string]bool) {
	switch {
	case s == nil || names[refName(s)]:
	case s.Ref != "":
		names[refName(s)] = true
		for _, f := range d.fields(refName(s)) {
			d.mark(f.Type, names)
		}
	default:
		d.mark(s.Items, names)
		d.mark(s.AdditionalProperties, names)
	}
}

// isPair reports whether a type is an array of two items.
func isPair(s *jsonschema.Schema) bool { return s.MaxItems != nil && *s.MaxItems == 2 }

func isList(s *jsonschema.Schema) bool { return s.Type == "array" && !isPair(s) }

func capitalized(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// pascalCase turns "load_model" into "LoadModel".
func pascalCase(name string) (joined string) {
	for word := range strings.SplitSeq(name, "_") {
		joined += capitalized(word)
	}
	return joined
}

// A source is a file that is being written, line by line.
type source struct{ strings.Builder }

// line adds a line, which is formatted as by Printf.
func (s *source) line(format string, args ...any) { fmt.Fprintf(&s.Builder, format+"\n", args...) }
