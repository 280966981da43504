package main

import (
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
)

// The definitions are the schema, and its parts in the order in which a writer wants them.
type definitions struct {
	Schema *jsonschema.Schema
	Calls  []call
	Types  []namedType // sorted by name
}

// A call has the names of its request's type and its result's.
type call struct{ Name, Request, Result string }

// A namedType is an entry of the schema's $defs. Only these can be structs, unions or tuples.
type namedType struct {
	Name string
	*jsonschema.Schema
}

// A field is one property of a struct.
type field struct {
	Name, Doc          string
	Required, Nullable bool
	Type               *jsonschema.Schema // without the null
}

// envelope lists the fields of a request that a binding fills in by itself.
var envelope = []string{"id", "call", "progress"}

// fieldsOf returns the fields of a struct in their order, or nil for any other type. It leaves out a request's envelope.
func fieldsOf(s *jsonschema.Schema) []field {
	if s.Properties == nil {
		return nil
	}
	_, isRequest := s.Properties.Get("call")
	fields := []field{}
	for name, property := range s.Properties.FromOldest() {
		if isRequest && slices.Contains(envelope, name) {
			continue
		}
		f := field{Name: name, Doc: property.Description, Required: slices.Contains(s.Required, name), Type: property}
		if len(property.AnyOf) > 0 {
			f.Nullable = true
			f.Type = property.AnyOf[0]
		}
		fields = append(fields, f)
	}
	return fields
}

const refPrefix = "#/$defs/"

func ref(name string) *jsonschema.Schema { return &jsonschema.Schema{Ref: refPrefix + name} }

// refName returns the name of the type that a schema refers to, or "" if it is not a reference.
func refName(s *jsonschema.Schema) string { return strings.TrimPrefix(s.Ref, refPrefix) }

// wrap breaks a comment into lines of at most some columns.
func wrap(text string, columns int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		if last >= 0 && len(lines[last])+1+len(word) <= columns {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
