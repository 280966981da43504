package main

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/invopop/jsonschema"
)

const typeScriptPrelude = `/** A map as results give it. It can be sent back wherever a TileMap is wanted. */
export type MapCells = TileMap & Required<Pick<TileMap, "width" | "height" | "grid" | "names" | "tiles" | "tags" | "legend">>;

/** What a call to a worker takes besides its request. */
export interface CallOptions {
  /** Cancels the call, which then rejects with the signal's reason. Models, worlds and matches stay as they were. */
  signal?: AbortSignal;
  /** Is called about ten times a second while the call runs. */
  onProgress?: (progress: Progress) => void;
}
`

// writeTypeScript writes an interface that lists the calls, one for each kind of object, and an interface or an alias for each type.
func writeTypeScript(d *definitions) []byte {
	out := bytes.NewBufferString("// " + notice + "\n\n/** The request and the result of each call. */\nexport interface Calls {\n")
	for _, c := range d.Calls {
		fmt.Fprintf(out, "  %s: { request: %s; result: %s };\n", c.Name, c.Request, c.Result)
	}
	out.WriteString("}\n\n" + typeScriptPrelude)
	writeTypeScriptObjects(out, d)
	sent := typesInRequests(d)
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
				if refName(f.Type) == "TileMap" && !sent[t.Name] {
					f.Type = ref("MapCells")
				}
				out.WriteString(jsDoc(f.Doc, "  ") + "  " + typeScriptField(f) + ";\n")
			}
			out.WriteString("}\n")
		}
	}
	return out.Bytes()
}

// typesInRequests returns the names of the types that requests are made of.
func typesInRequests(d *definitions) map[string]bool {
	found := map[string]bool{}
	var visit func(s *jsonschema.Schema)
	visit = func(s *jsonschema.Schema) {
		name := refName(s)
		switch {
		case s.Items != nil:
			visit(s.Items)
		case name != "" && !found[name]:
			found[name] = true
			for _, f := range fieldsOf(d.Schema.Definitions[name]) {
				visit(f.Type)
			}
		}
	}
	for _, c := range d.Calls {
		visit(ref(c.Request))
	}
	return found
}

// writeTypeScriptObjects writes each kind of object twice: as it is on the caller's thread, and in a worker.
func writeTypeScriptObjects(out *bytes.Buffer, d *definitions) {
	for _, mode := range []typeScriptMode{{reply: "%s"}, {prefix: "Async", options: ", options?: CallOptions", reply: "Promise<%s>"}} {
		for _, o := range javaScriptObjects(d) {
			mode.writeHead(out, o)
			for _, m := range o.methods {
				out.WriteString(jsDoc(m.doc, "  ") + "  " + mode.signature(o, m) + ";\n")
			}
			out.WriteString("}\n")
		}
	}
}

// A typeScriptMode has what differs between the objects on the caller's thread and those in a worker.
type typeScriptMode struct{ prefix, options, reply string }

func (mode typeScriptMode) replyOf(result string) string { return fmt.Sprintf(mode.reply, result) }

func (mode typeScriptMode) objectName(kind string) string {
	return mode.prefix + strings.ToUpper(kind[:1]) + kind[1:]
}

// writeHead begins an object's interface, with the members that src/objects.js gives it.
func (mode typeScriptMode) writeHead(out *bytes.Buffer, o *javaScriptObject) {
	name := mode.objectName(o.kind)
	switch o.kind {
	case quarryKind:
		fmt.Fprintf(out, "\nexport interface %s {\n  /** Makes any call of the protocol by its name, with handles as numbers. */\n", name)
		result := mode.replyOf(`Calls[Name]["result"]`)
		fmt.Fprintf(out, "  call<Name extends keyof Calls>(name: Name, request?: Calls[Name][\"request\"]%s): %s;\n", mode.options, result)
		if mode.prefix != "" {
			out.WriteString("  /** Ends the worker. Calls that are under way reject. */\n  close(): void;\n")
		}
		return
	case "match":
		fmt.Fprintf(out, "\nexport interface %s {\n  /** The match after its last change. */\n  readonly state: %s;\n", name, o.result)
	default:
		fmt.Fprintf(out, "\nexport interface %s extends Readonly<Omit<%s, %q>> {\n", name, o.result, o.kind)
	}
	fmt.Fprintf(out, "  readonly handle: Handle;\n  /** Gives back its memory. */\n  free(): %s;\n", mode.replyOf("void"))
}

func (mode typeScriptMode) signature(o *javaScriptObject, m javaScriptMethod) string {
	request := m.Request
	if o.kind != quarryKind {
		request = fmt.Sprintf("Omit<%s, %q>", request, o.kind)
	}
	result := m.Result
	if m.makes != "" {
		result = mode.objectName(m.makes)
	}
	optional := "?"
	if m.needsRequest {
		optional = ""
	}
	return fmt.Sprintf("%s(request%s: %s%s): %s", m.name, optional, request, mode.options, mode.replyOf(result))
}

func typeScriptField(f field) string {
	text := javaScriptName(f.Name)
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
