package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
)

// csharpClass returns a struct's name. Godot has a TileMap of its own.
func csharpClass(name string) string {
	if name == "TileMap" {
		return "Map"
	}
	return name
}

// csharpAccess hides the types that exceptions, CancellationToken and IProgress take the place of.
func csharpAccess(name string) string {
	if slices.Contains([]string{"Failure", "TargetRequest", "TargetResult"}, name) {
		return "internal"
	}
	return "public"
}

// A csharpType says how a type is declared, and read from the JsonReader "json". The JsonWriter has an overload for each but collections.
type csharpType struct {
	name, read string
	isValue    bool
}

var csharpTypes = map[string]csharpType{
	"Cell":      {"Cell", "json.ReadCell()", true},
	"Spot":      {"Cell?", "json.ReadSpot()", true},
	"Input":     {"(int Frames, string Buttons)", "json.ReadPair(static json => json.ReadInt(), static json => json.ReadString())", true},
	"IntRange":  {"IntRange", "json.ReadRange()", true},
	"Legend":    {"string", "json.ReadRaw()", false},
	"RequestID": {"string", "", false},
	"base64":    {"byte[]", "json.ReadBytes()", false},
	"string":    {"string", "json.ReadString()", false},
	"integer":   {"int", "json.ReadInt()", true},
	"int64":     {"long", "json.ReadLong()", true},
	"uint64":    {"ulong", "json.ReadULong()", true},
	"number":    {"double", "json.ReadDouble()", true},
	"boolean":   {"bool", "json.ReadBool()", true},
}

func csharpTypeOf(s *jsonschema.Schema) csharpType {
	name := cmp.Or(refName(s), s.ContentEncoding, s.Format, s.Type)
	if t, found := csharpTypes[name]; found {
		return t
	}
	if s.Ref != "" {
		return csharpType{csharpClass(name), "QuarryMaps." + csharpClass(name) + ".Read(json)", false}
	}
	item := csharpTypeOf(cmp.Or(s.Items, s.AdditionalProperties))
	switch {
	case isPair(s):
		read := fmt.Sprintf("json.ReadPair(static json => %s, static json => %[1]s)", item.read)
		return csharpType{fmt.Sprintf("(%s, %[1]s)", item.name), read, true}
	case isList(s):
		return csharpType{"List<" + item.name + ">", "json.ReadList(static json => " + item.read + ")", false}
	}
	return csharpType{name: "Dictionary<string, " + item.name + ">"}
}

func isCollection(s *jsonschema.Schema) bool { return isList(s) || s.Type == "object" }

// csharpWrite returns the call of a JsonWriter's method that writes a value.
func csharpWrite(s *jsonschema.Schema, value string) string {
	if !isCollection(s) {
		return "Write(" + value + ")"
	}
	method := "WriteDictionary"
	if isList(s) {
		method = "WriteList"
	}
	writeItem := csharpWrite(cmp.Or(s.Items, s.AdditionalProperties), "item")
	return fmt.Sprintf("%s(%s, static (json, item) => json.%s)", method, value, writeItem)
}

// A property is a field as C# has it. One that is absent is null, but a collection is empty and a flag is false.
type property struct {
	field
	name     string
	kind     csharpType
	nullable bool
	given    string // the condition under which a request has it, with %s for its name
}

func propertyOf(owner string, f field) property {
	p := property{field: f, name: pascalCase(f.Name), kind: csharpTypeOf(f.Type)}
	if p.name == owner { // a member cannot have the name of its class
		p.name = "Value"
		if f.Type.Type == "string" {
			p.name = "Kind"
		}
	}
	switch {
	case f.Required && !f.Nullable:
	case isCollection(f.Type):
		p.given = "%s is { Count: > 0 }"
	case f.Type.Type == "boolean" && !f.Nullable:
		p.given = "%s"
	case owner == "TileMap" && f.Type.Type == "integer":
		p.given = "%s != 0"
	default:
		p.given = "%s != null"
		p.nullable = true
	}
	return p
}

func (c *csharp) properties(name string) (list []property) {
	for _, f := range c.withoutHandles(name) {
		list = append(list, propertyOf(name, f))
	}
	return list
}

func (p property) declared() string {
	if p.nullable {
		return p.kind.name + "?"
	}
	return p.kind.name
}

func (p property) doc() string {
	if refName(p.Type) == "Legend" {
		return "A legend's JSON, which says what the tiles and objects mean."
	}
	return cmp.Or(p.Doc, fmt.Sprintf("The protocol's field %q.", p.Name))
}

// record writes a struct as a class, with the code that reads or writes it.
func (c *csharp) record(t namedType, sent, received bool) {
	name := csharpClass(t.Name)
	c.summary("    ", strings.Replace(cmp.Or(t.Description, name+"."), t.Name, name, 1))
	base := ""
	if sent {
		base = " : IJsonObject"
	}
	c.line("    %s sealed partial class %s%s\n    {", csharpAccess(t.Name), name, base)
	properties := c.properties(t.Name)
	for _, p := range properties {
		initial := ""
		switch {
		case isCollection(p.Type):
			initial = " = new();"
		case !p.nullable && !p.kind.isValue:
			initial = " = null!;"
		}
		c.summary("        ", p.doc())
		c.line("        public %s %s { get; set; }%s", p.declared(), p.name, initial)
	}
	if sent && !strings.HasSuffix(t.Name, "Request") {
		c.constructors(t.Name)
	}
	if sent {
		c.fieldWriter(properties)
	}
	if received {
		c.reader(t.Name, properties)
	}
	c.line("    }")
}

// constructors writes one that takes the fields that must be given, if there are any.
func (c *csharp) constructors(name string) {
	required := slices.DeleteFunc(c.fields(name), func(f field) bool { return !f.Required })
	if len(required) == 0 {
		return
	}
	parameters, assignments := c.shortForm(name, required)
	c.summary("        ", "Makes one whose fields are yet to be set.")
	c.line("        public %s() { }", name)
	c.summary("        ", "Makes one with the fields that must be given.")
	c.line("        public %s(%s) { %s; }", name, parameters, strings.Join(assignments, "; "))
}

func (c *csharp) fieldWriter(properties []property) {
	c.line("\n        void IJsonObject.WriteFields(JsonWriter json)\n        {")
	for _, p := range properties {
		value := p.name
		if p.nullable && p.kind.isValue {
			value += ".Value"
		}
		statement := fmt.Sprintf("json.Key(%q).%s;", p.Name, csharpWrite(p.Type, value))
		if p.given != "" {
			statement = "if (" + fmt.Sprintf(p.given, p.name) + ") " + statement
		}
		c.line("            %s", statement)
	}
	c.line("        }")
}

const csharpReader = `
        internal static %s Read(JsonReader json)
        {
            var value = new %[1]s();
            json.Open();
            while (json.NextKey() is string key)
            {
                if (json.TakeNull()) continue;
                switch (key)
                {
                    %s
                    default: json.Skip(); break;
                }
            }
            return value;
        }`

func (c *csharp) reader(name string, properties []property) {
	var cases []string
	if handle := c.handleIn(name); handle != "" {
		c.line("\n        internal long Handle { get; private set; }")
		cases = append(cases, fmt.Sprintf("case %q: value.Handle = json.ReadLong(); break;", handle))
	}
	for _, p := range properties {
		statement := "value." + p.name + " = " + p.kind.read
		if isCollection(p.Type) {
			item := csharpTypeOf(cmp.Or(p.Type.Items, p.Type.AdditionalProperties))
			statement = "json.ReadInto(value." + p.name + ", static json => " + item.read + ")"
		}
		cases = append(cases, fmt.Sprintf("case %q: %s; break;", p.Name, statement))
	}
	c.line(csharpReader, csharpClass(name), strings.Join(cases, "\n                    "))
}
