package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
)

// pythonMethods lists the classes that have methods in _methods.py.
var pythonMethods = []string{"BoardResult", "CheckResult", "FileData", "TileMap"}

// pythonShorthands gives the field that a plain value stands for, as "walk" does for Rule("walk"), and its type.
var pythonShorthands = map[string]struct{ field, annotation string }{"Rule": {"rule", "str"}, "Piece": {"start", "Cell"}}

// A pythonType says how a type that is no struct is annotated and converted. In read and write, %s is the value.
type pythonType struct{ result, argument, read, write string }

var pythonTypes = map[string]pythonType{
	"Cell":      {"Cell", "Cell", "_on.read(%s)", "_on.write(%s)"},
	"Spot":      {"Cell | None", "", "_on.read_spot(%s)", ""},
	"Input":     {"tuple[int, str]", "tuple[int, str]", "tuple(%s)", "%s"},
	"IntRange":  {"int | str | range", "int | str | range", "%s", "_values.write_range(%s)"},
	"Legend":    {"dict[str, Any]", "LegendLike", "%s", "%s"},
	"RequestID": {"", "int | str", "", "%s"},
	"bytes":     {"builtins.bytes", "builtins.bytes", "base64.b64decode(%s)", "_values.write_bytes(%s)"},
	"string":    {"str", "str", "%s", "%s"},
	"integer":   {"int", "int", "%s", "%s"},
	"number":    {"float", "float", "%s", "%s"},
	"boolean":   {"bool", "bool", "%s", "%s"},
	"":          {"Any", "Any", "%s", "%s"},
}

// pythonTypeOf describes any type. Depth counts the lists round it, and names their variables.
func pythonTypeOf(s *jsonschema.Schema, depth int) pythonType {
	name := cmp.Or(refName(s), s.Type)
	if s.ContentEncoding != "" {
		name = "bytes"
	}
	if t, found := pythonTypes[name]; found {
		return t
	}
	switch {
	case s.Ref != "":
		return pythonStruct(name)
	case isPair(s):
		pair := fmt.Sprintf("tuple[%s, %[1]s]", pythonTypeOf(s.Items, depth).result)
		return pythonType{pair, pair, "tuple(%s)", "%s"}
	case isList(s):
		return pythonList(s.Items, depth)
	}
	value := pythonTypeOf(s.AdditionalProperties, depth)
	return pythonType{"dict[str, " + value.result + "]", "Mapping[str, " + value.argument + "]", "%s", "%s"}
}

func pythonStruct(name string) pythonType {
	class := pythonClass(name)
	t := pythonType{class, class, "_read_" + snakeCase(name) + "(%s, _on)", "_write_" + snakeCase(name) + "(%s, _on)"}
	if shorthand, found := pythonShorthands[name]; found {
		t.argument += " | " + shorthand.annotation
	}
	t.argument = cmp.Or(map[string]string{"TileMap": "MapLike", "FileData": "FileLike"}[name], t.argument)
	return t
}

// pythonLists gives the function that tells one item from a list of them, where one item can look like a list.
var pythonLists = map[string]string{"Piece": "_on.each", "TileMap": "_values.each_map"}

func pythonList(items *jsonschema.Schema, depth int) pythonType {
	if refName(items) == "Cell" { // these are in every move, and a comprehension is slow
		return pythonType{"list[Cell]", "Iterable[Cell] | Cell", "[*builtins.map(_on.read, %s)]", "_on.write_list(%s)"}
	}
	item := pythonTypeOf(items, depth+1)
	comprehension := func(convert, list string) string {
		if convert == "%s" {
			return list
		}
		variable := fmt.Sprintf("_%c", 'a'+depth)
		return "[" + fmt.Sprintf(convert, variable) + " for " + variable + " in " + list + "]"
	}
	t := pythonType{
		result:   "list[" + item.result + "]",
		argument: "Iterable[" + item.argument + "]",
		read:     comprehension(item.read, "%s"),
		write:    comprehension(item.write, "%s"),
	}
	if items.Type == "string" || strings.HasPrefix(item.write, "_write_") {
		t.argument += " | " + item.argument
		t.write = comprehension(item.write, cmp.Or(pythonLists[refName(items)], "_values.each")+"(%s)")
	}
	return t
}

func pythonClass(name string) string {
	if name == "Warning" {
		return "MapWarning"
	}
	return name
}

var pythonKeywords = strings.Fields(`and as assert async await break class continue def del elif else except finally for from
	global if import in is lambda nonlocal not or pass raise return try while with yield`)

func pythonName(field string) string {
	if slices.Contains(pythonKeywords, field) {
		return field + "_"
	}
	return field
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2"))
}

func pythonParameter(f field) string {
	text := pythonName(f.Name) + ": " + pythonTypeOf(f.Type, 0).argument
	if !f.Required {
		text += " | None = None"
	}
	return text
}

// pythonResultField returns the annotation of a result's field, and the code that reads it. A list that is
// absent is empty, a flag is False, and anything else is None.
func pythonResultField(f field) (annotation, read, absent string) {
	t := pythonTypeOf(f.Type, 0)
	whole := fmt.Sprintf(t.read, fmt.Sprintf("_json[%q]", f.Name))
	switch {
	case f.Required && !f.Nullable:
		return t.result, whole, ""
	case isList(f.Type):
		return t.result, fmt.Sprintf(t.read, fmt.Sprintf("_json.get(%q) or []", f.Name)), "field(default_factory=list)"
	case f.Type.Type == "boolean" && !f.Nullable:
		return t.result, fmt.Sprintf("_json.get(%q, False)", f.Name), "False"
	case t.read == "%s":
		return t.result + " | None", fmt.Sprintf("_json.get(%q)", f.Name), "None"
	}
	return t.result + " | None", fmt.Sprintf("None if _json.get(%q) is None else %s", f.Name, whole), "None"
}

// pythonFields returns a struct's fields. A TileMap is only cells here, and its array has its size.
func (p *python) pythonFields(name string) []field {
	fields := p.withoutHandles(name)
	if name != "TileMap" {
		return fields
	}
	return slices.DeleteFunc(fields, func(f field) bool {
		return slices.Contains([]string{"text", "bytes", "width", "height", "names", "tiles"}, f.Name)
	})
}

const pythonTileMap = `    """A map's cells. It can be edited, and passed wherever a map is wanted."""

    names: list[str]
    """The name of each kind of tile; in a text map, its character."""
    tiles: NDArray[np.int32]
    """The cells as tiles[y, x], each a place in names."""
`

// dataclass writes a struct, and the functions that convert it.
func (p *python) dataclass(t namedType, sent, received bool) {
	name := pythonClass(t.Name)
	p.exported = append(p.exported, name)
	base := ""
	if slices.Contains(pythonMethods, t.Name) {
		base = "(_methods." + t.Name + "Methods)"
	}
	if t.Name == "TileMap" {
		p.line("\n\n@dataclass(slots=True, eq=False)\nclass %s%s:", name, base)
		p.WriteString(pythonTileMap)
	} else {
		p.line("\n\n@dataclass(slots=True)\nclass %s%s:", name, base)
		p.docstring("    ", wrap(cmp.Or(t.Description, name+"."), 120))
		p.line("")
	}
	fields := p.pythonFields(t.Name)
	p.attributes(t.Name, fields, sent, received)
	if received {
		p.reader(t.Name, fields, sent)
	}
	if slices.Contains(pythonRows, t.Name) {
		p.unpacker(t.Name)
	}
	if sent {
		p.writer(t.Name, fields, received)
	}
}

// attributes writes a class's fields. In one that users make, those that may be left out come last, and only by name.
func (p *python) attributes(name string, fields []field, sent, received bool) {
	var optional []field
	attribute := func(f field) {
		annotation, _, absent := pythonResultField(f)
		switch {
		case !received:
			p.line("    %s", pythonParameter(f))
		case sent && !f.Required:
			p.line("    %s: %s = %s", pythonName(f.Name), annotation, absent)
		default:
			p.line("    %s: %s", pythonName(f.Name), annotation)
		}
		p.docstring("    ", wrap(f.Doc, 120))
	}
	for _, f := range fields {
		if sent && !f.Required && f.Name != pythonShorthands[name].field {
			optional = append(optional, f)
		} else {
			attribute(f)
		}
	}
	if len(optional) > 0 {
		p.line("    _: KW_ONLY")
	}
	for _, f := range optional {
		attribute(f)
	}
}

// reader writes the function that makes a struct of its JSON. Arguments by position are the quicker.
func (p *python) reader(name string, fields []field, byName bool) {
	p.line("\n\ndef _read_%s(_json: dict[str, Any], _on: Cells) -> %s:", snakeCase(name), pythonClass(name))
	p.line("    return %s(", pythonClass(name))
	if name == "TileMap" {
		p.line(`        names=_json["names"],` + "\n        tiles=_values.read_tiles(_json),")
	}
	for _, f := range fields {
		_, read, _ := pythonResultField(f)
		if byName {
			read = pythonName(f.Name) + "=" + read
		}
		p.line("        %s,", read)
	}
	p.line("    )")
}

// pythonRows lists the results that a game gets in each frame, and their parts. The library gives each as a list of its values.
var pythonRows = []string{"MatchState", "PieceStatus", "SideView", "OwnPiece", "Opponent"}

// unpacker writes the function that makes a struct of such a list. Only fields at its end can be absent.
func (p *python) unpacker(name string) {
	p.line("\n\ndef _unpack_%s(_row: list[Any], _on: Cells) -> %s:", snakeCase(name), name)
	p.line("    return %s(", name)
	for i, f := range p.fields(name) {
		if isHandle(f) {
			continue
		}
		value := fmt.Sprintf("_row[%d]", i)
		read := fmt.Sprintf(strings.ReplaceAll(pythonTypeOf(f.Type, 0).read, "_read_", "_unpack_"), value)
		absent := "None"
		if isList(f.Type) {
			absent = "[]"
		}
		switch {
		case !f.Required:
			read = fmt.Sprintf("%s if len(_row) > %d else %s", read, i, absent)
		case f.Nullable, isList(f.Type): // a list is often empty, and then this is quicker
			read = fmt.Sprintf("%s if %s else %s", read, value, absent)
		}
		p.line("        %s,", read)
	}
	p.line("    )")
}

const pythonMapWriter = `    if isinstance(given, np.ndarray):
        given = TileMap.from_array(given)
    if not isinstance(given, TileMap):
        return _write_file_data(given, _on)
    _value = given
    _json: dict[str, Any] = {"names": _value.names, **_values.write_tiles(_value.tiles)}
`

func (p *python) writer(name string, fields []field, received bool) {
	class := pythonClass(name)
	p.line("\n\ndef _write_%s(given: object, _on: Cells) -> dict[str, Any]:", snakeCase(name))
	if shorthand, found := pythonShorthands[name]; found {
		p.line("    if not isinstance(given, %s | Mapping):\n        given = {%q: given}", class, shorthand.field)
	}
	switch name {
	case "TileMap":
		p.WriteString(pythonMapWriter)
	case "FileData":
		p.line("    _value = _values.record(FileData, _values.file_fields(given))\n    _json: dict[str, Any] = {}")
	default:
		p.line("    _value = _values.record(%s, given)\n    _json: dict[str, Any] = {}", class)
	}
	p.writeFields("    ", "_value.", fields, received)
	p.line("    return _json")
}

// writeFields writes the code that puts fields into _json, but for those that are absent. Results have their own way to be absent.
func (p *python) writeFields(indent, prefix string, fields []field, received bool) {
	for _, f := range fields {
		value := prefix + pythonName(f.Name)
		statement := fmt.Sprintf("_json[%q] = %s", f.Name, fmt.Sprintf(pythonTypeOf(f.Type, 0).write, value))
		if f.Name == "legend" && !received {
			statement = "_json.update(_values.legend_fields(" + value + "))"
		}
		given := value + " is not None"
		if received && (isList(f.Type) || f.Type.Type == "boolean") {
			given = value
		}
		if f.Required {
			p.line("%s%s", indent, statement)
		} else {
			p.line("%sif %s:\n%[1]s    %[3]s", indent, given, statement)
		}
	}
}
