package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/quarry-maps/quarry/internal/api/protocol"
)

// A deriver collects the schemas of Go types.
type deriver struct {
	reflector jsonschema.Reflector
	defs      jsonschema.Definitions
	types     map[string]reflect.Type // by their names in the schema
	err       error
}

// derive returns the schema of the protocol.
func derive() (*definitions, error) {
	d := &deriver{defs: specialTypes(), types: map[string]reflect.Type{}}
	d.reflector = jsonschema.Reflector{Anonymous: true, Namer: d.name, Mapper: d.mapType}
	calls := map[string]any{}
	out := &definitions{}
	var lines []*jsonschema.Schema
	for _, c := range protocol.Calls {
		request := d.define(c.Request)
		result := d.define(c.Result)
		calls[c.Name] = map[string]any{"request": ref(request), "result": ref(result)}
		out.Calls = append(out.Calls, call{Name: c.Name, Request: request, Result: result})
		if !slices.ContainsFunc(lines, func(s *jsonschema.Schema) bool { return refName(s) == request }) {
			lines = append(lines, ref(request))
		}
	}
	lines = append(lines, ref(d.define(reflect.TypeFor[protocol.Answer]())))
	for _, c := range out.Calls {
		name, _ := d.defs[c.Request].Properties.Get("call")
		name.Enum = append(name.Enum, c.Name)
	}
	comments, err := readComments()
	for _, name := range slices.Sorted(maps.Keys(d.defs)) {
		if t, found := d.types[name]; found {
			d.finish(name, t, comments)
		}
		out.Types = append(out.Types, namedType{name, d.defs[name]})
	}
	out.Schema = &jsonschema.Schema{
		Version:     jsonschema.Version,
		Comments:    notice,
		Title:       fmt.Sprintf("Quarry's protocol, version %d", protocol.Version),
		Description: "A line is a request or an answer. x-calls gives the types of each call's request and result.",
		OneOf:       lines,
		Definitions: d.defs,
		Extras:      map[string]any{"x-calls": calls},
	}
	return out, errors.Join(d.err, err)
}

// define adds a struct and the types that it uses, and returns its name.
func (d *deriver) define(t reflect.Type) string {
	t = cmp.Or(standIns[t], t)
	maps.Copy(d.defs, d.reflector.ReflectFromType(t).Definitions)
	return d.name(t)
}

// name returns a type's name in the schema. Only plain structs are named here.
func (d *deriver) name(t reflect.Type) string {
	if t.Kind() != reflect.Struct || specialNames[t] != "" || standIns[t] != nil {
		return ""
	}
	name := cmp.Or(renamed[t], t.Name())
	if other, taken := d.types[name]; taken && other != t || name == "" {
		d.err = fmt.Errorf("%v needs a name of its own in the schema; give it one in internal/dev/schema/special.go", t)
	}
	d.types[name] = t
	return name
}

// mapType returns the schema of a type whose JSON is not what reflection would say, and otherwise nil.
func (d *deriver) mapType(t reflect.Type) *jsonschema.Schema {
	switch {
	case specialNames[t] != "":
		return ref(specialNames[t])
	case standIns[t] != nil:
		return ref(d.define(t))
	case t.Kind() == reflect.Int64 || t.Kind() == reflect.Uint64:
		return &jsonschema.Schema{Type: "integer", Format: t.Kind().String()}
	case writesItself(t):
		d.err = fmt.Errorf("%v writes its own JSON; describe that in internal/dev/schema/special.go", t)
	case t.Kind() == reflect.Slice && t.Name() != "": // the library would make it a type of its own
		list := d.reflector.ReflectFromType(reflect.SliceOf(t.Elem()))
		maps.Copy(d.defs, list.Definitions)
		return &jsonschema.Schema{Type: list.Type, Items: list.Items}
	}
	return nil
}

func writesItself(t reflect.Type) bool {
	_, asJSON := reflect.PointerTo(t).MethodByName("MarshalJSON")
	_, asText := reflect.PointerTo(t).MethodByName("MarshalText")
	return asJSON || asText
}

// finish gives a struct its comments, and says which of its fields can be absent or null.
// The library knows neither that a nil pointer is null, nor that a nil embedded struct is left out.
func (d *deriver) finish(name string, t reflect.Type, c comments) {
	s := d.defs[name]
	s.Description = c.ofType(t, name)
	s.Required = nil
	_, isRequest := s.Properties.Get("call")
	for _, f := range jsonFields(t, false) {
		property, _ := s.Properties.Get(f.name)
		if property.Ref == refPrefix+rawJSON {
			property = d.rawField(name, f.name)
		}
		optional := f.omitted || allOptional[t] || isRequest && slices.Contains(optionalInRequests, f.name)
		if !optional {
			s.Required = append(s.Required, f.name)
		}
		if f.Type.Kind() == reflect.Pointer && !f.omitsNil && !isRequest && !slices.Contains(neverNil, f.Name) {
			property = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{property, {Type: "null"}}}
		}
		described := *property
		described.Description = c.ofField(f.owner, f.Name)
		s.Properties.Set(f.name, &described)
	}
}

func (d *deriver) rawField(owner, name string) *jsonschema.Schema {
	if rawFields[name] == "" {
		d.err = fmt.Errorf("the field %s of %s is raw JSON; give its type in internal/dev/schema/special.go", name, owner)
	}
	return ref(rawFields[name])
}

// A jsonField is a field of a struct, or of one that it embeds, that JSON has.
type jsonField struct {
	reflect.StructField
	owner    reflect.Type
	name     string
	omitsNil bool // its own tag leaves it out when it is empty
	omitted  bool // it can be absent, by its tag or with the struct that holds it
}

func jsonFields(t reflect.Type, omitted bool) (fields []jsonField) {
	for f := range t.Fields() {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch {
		case name == "-" || !f.IsExported() && !f.Anonymous:
		case f.Anonymous && name == "" && f.Type.Kind() == reflect.Pointer:
			fields = append(fields, jsonFields(f.Type.Elem(), omitted || !slices.Contains(neverNil, f.Name))...)
		case f.Anonymous && name == "":
			fields = append(fields, jsonFields(f.Type, omitted)...)
		default:
			omitsNil := strings.Contains(options, "omit")
			optional := omitted || omitsNil || f.Tag.Get("schema") == "optional"
			fields = append(fields, jsonField{f, t, cmp.Or(name, f.Name), omitsNil, optional})
		}
	}
	return fields
}
