package main

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/invopop/jsonschema"
)

const mapCells = `/** A map as results give it. It can be sent back wherever a TileMap is wanted. */
export type MapCells = TileMap & Required<Pick<TileMap, "width" | "height" | "grid" | "names" | "tiles" | "tags" | "legend">>;
`

// writeTypeScript writes an interface or an alias for each type, and one that lists the calls.
func writeTypeScript(d *definitions) []byte {
	out := bytes.NewBufferString("// " + notice + "\n\n/** The request and the result of each call. */\nexport interface Calls {\n")
	for _, c := range d.Calls {
		fmt.Fprintf(out, "  %s: { request: %s; result: %s };\n", c.Name, c.Request, c.Result)
	}
	out.WriteString("}\n\n" + mapCells)
	for _, t := range d.Types {
		out.WriteString("\n" + jsDoc(t.Description, ""))
		fields := fieldsOf(t.Schema)
		switch {
		case fields == nil:
			fmt.Fprintf(out, "export type %s = %s;\n", t.Name, typeScriptOf(t.Schema))
		case len(fields) == 0:
			fmt.Fprintf(out, "export type %s = Record<string, never>;\n", t.Name)
		default:
			fmt.Fprintf(out, "export interface %s {\n", t.Name)
			for _, f := range fields {
				if refName(f.Type) == "TileMap" && !strings.HasSuffix(t.Name, "Request") {
					f.Type = ref("MapCells")
				}
				out.WriteString(jsDoc(f.Doc, "  ") + "  " + typeScriptField(f) + ";\n")
			}
			out.WriteString("}\n")
		}
	}
	return out.Bytes()
}

func typeScriptField(f field) string {
	text := f.Name
	if !f.Required {
		text += "?"
	}
	text += ": " + typeScriptOf(f.Type)
	if f.Nullable {
		text += " | null"
	}
	return text
}

func typeScriptOf(s *jsonschema.Schema) string {
	switch {
	case s.Ref != "":
		return refName(s)
	case s.AnyOf != nil:
		return strings.Join(typeScriptOfEach(s.AnyOf), " | ")
	case s.PrefixItems != nil:
		return "[" + strings.Join(typeScriptOfEach(s.PrefixItems), ", ") + "]"
	case s.ContentEncoding == "base64":
		return "Uint8Array"
	case s.Format == "uint64":
		return "number | bigint"
	case s.Type == "integer":
		return "number"
	case s.Type == "array" && s.MaxItems != nil && *s.MaxItems == 2:
		return fmt.Sprintf("[%s, %[1]s]", typeScriptOf(s.Items))
	case s.Type == "array":
		return typeScriptOf(s.Items) + "[]"
	case s.Type == "object" && s.AdditionalProperties != nil:
		return "Record<string, " + typeScriptOf(s.AdditionalProperties) + ">"
	case s.Type == "":
		return "unknown"
	}
	return s.Type
}

func typeScriptOfEach(schemas []*jsonschema.Schema) (types []string) {
	for _, s := range schemas {
		types = append(types, typeScriptOf(s))
	}
	return types
}

func jsDoc(text, indent string) string {
	lines := wrap(strings.ReplaceAll(text, "*/", `*\/`), 120)
	switch len(lines) {
	case 0:
		return ""
	case 1:
		return indent + "/** " + lines[0] + " */\n"
	}
	margin := "\n" + indent + " * "
	return indent + "/**" + margin + strings.Join(lines, margin) + "\n" + indent + " */\n"
}
