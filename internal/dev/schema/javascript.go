package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// quarryKind is the kind of the object that has the calls which take no handle.
const quarryKind = "quarry"

// A javaScriptObject is Quarry itself, or what one kind of handle stands for.
type javaScriptObject struct {
	kind    string // the name of the field that holds such a handle
	result  string // the type of the result that gives one
	methods []javaScriptMethod
}

type javaScriptMethod struct {
	call
	name, doc    string
	makes        string // the kind of object that it returns, if any
	needsRequest bool
}

// plumbing lists the calls that the package makes for its caller.
var plumbing = []string{"free", "cancel", "progress"}

// javaScriptObjects gives each call to the object whose handle it takes.
func javaScriptObjects(d *definitions) (objects []*javaScriptObject) {
	objectOf := func(kind string) *javaScriptObject {
		i := slices.IndexFunc(objects, func(o *javaScriptObject) bool { return o.kind == kind })
		if i >= 0 {
			return objects[i]
		}
		objects = append(objects, &javaScriptObject{kind: kind})
		return objects[len(objects)-1]
	}
	for _, c := range d.Calls {
		if slices.Contains(plumbing, c.Name) {
			continue
		}
		request := d.Schema.Definitions[c.Request]
		m := javaScriptMethod{call: c, doc: request.Description}
		kind := quarryKind
		for _, f := range fieldsOf(request) {
			if refName(f.Type) == "Handle" {
				kind = f.Name
			} else if f.Required {
				m.needsRequest = true
			}
		}
		m.name = javaScriptName(strings.TrimSuffix(c.Name, "_"+kind))
		owner := objectOf(kind)
		for _, f := range fieldsOf(d.Schema.Definitions[c.Result]) {
			if refName(f.Type) == "Handle" && f.Name != kind {
				m.makes = f.Name
				objectOf(f.Name).result = c.Result
			}
		}
		owner.methods = append(owner.methods, m)
	}
	return objects
}

// javaScriptName turns snake_case into camelCase.
func javaScriptName(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words[1:] {
		words[i+1] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}

// writeJavaScript writes the tables from which the package makes its objects and translates its fields.
func writeJavaScript(d *definitions) []byte {
	out := bytes.NewBufferString("// " + notice + "\n\n")
	out.WriteString("/** @type {Record<string, {name: string, call: string, makes: string}[]>} */\nexport const methods = {\n")
	for _, o := range javaScriptObjects(d) {
		fmt.Fprintf(out, "  %s: [\n", o.kind)
		for _, m := range o.methods {
			fmt.Fprintf(out, "    { name: %q, call: %q, makes: %q },\n", m.name, m.Name, m.makes)
		}
		out.WriteString("  ],\n")
	}
	verbatim := map[string]bool{}
	renamed := map[string]bool{}
	for _, t := range d.Types {
		for _, f := range fieldsOf(t.Schema) {
			if refName(f.Type) == "Legend" || f.Type.Type == "object" {
				verbatim[f.Name] = true
			}
			if javaScriptName(f.Name) != f.Name {
				renamed[f.Name] = true
			}
		}
	}
	out.WriteString("};\n\n/** The fields that hold the user's own names as keys, which are never translated. */\n")
	out.WriteString("export const verbatim = new Set([\n")
	for _, name := range slices.Sorted(maps.Keys(verbatim)) {
		fmt.Fprintf(out, "  %q,\n", javaScriptName(name))
	}
	out.WriteString("]);\n\n/** The protocol's name for each field that has another in JavaScript. */\n")
	out.WriteString("export const wireNames = new Map([\n")
	for _, name := range slices.Sorted(maps.Keys(renamed)) {
		fmt.Fprintf(out, "  [%q, %q],\n", javaScriptName(name), name)
	}
	out.WriteString("]);\n")
	return out.Bytes()
}
