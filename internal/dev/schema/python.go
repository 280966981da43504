package main

import (
	"fmt"
	"slices"
	"strings"
)

const pythonHead = `"""The protocol's types, and a function or a method for each call."""

from __future__ import annotations

import base64
import builtins
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _methods, _values
from ._call import Resource, play, send
from ._values import ON_MAP, BoardLike, Cell, Cells, FileLike, LegendLike, MapLike
`

// pythonBoard is the one writer that stands for two fields. It needs the generated classes.
const pythonBoard = `

def _write_board(request: dict[str, Any], board: BoardLike | None) -> Cells:
    """Adds a map or a graph to a request, and returns the converter of its cells."""
    on = ON_MAP
    if _values.is_networkx(board):
        request["graph"], on = _values.write_networkx(board)
    elif isinstance(board, Graph):
        on = _values.Vertices()
        request["graph"] = _write_graph(board, on)
    elif board is not None:
        request["map"] = _write_tile_map(board, on)
    return on
`

// A python writes the module that has Python's types and calls. Names that begin with _ are its own, so no field can hide one.
type python struct {
	source
	*definitions
	exported []string
}

func writePython(d *definitions) []byte {
	p := &python{definitions: d}
	sent, received := d.uses()
	for _, t := range d.Types {
		if t.Properties != nil && (sent[t.Name] || received[t.Name]) {
			p.dataclass(t, sent[t.Name], received[t.Name])
		}
	}
	p.WriteString(pythonBoard)
	functions, classes := d.classes()
	for _, c := range classes {
		p.class(c)
	}
	for _, m := range functions {
		p.line("")
		p.function(m, "", class{})
		p.exported = append(p.exported, m.Method)
	}
	slices.Sort(p.exported)
	all := "\n__all__ = [\n    \"" + strings.Join(p.exported, "\",\n    \"") + "\",\n]\n"
	return []byte("# " + notice + "\n\n" + pythonHead + all + p.String())
}

func (p *python) docstring(indent string, lines []string) {
	if len(lines) == 0 {
		return
	}
	text := strings.NewReplacer(`\`, `\\`, `"""`, `\"\"\"`).Replace(strings.Join(lines, "\n"+indent))
	if len(lines) > 1 || strings.HasSuffix(text, `"`) {
		text += "\n" + indent
	}
	p.line(`%s"""%s"""`, indent, strings.ReplaceAll(text, "\n"+indent+"\n", "\n\n"))
}

func (p *python) class(c class) {
	name := pascalCase(c.Name)
	p.exported = append(p.exported, name)
	p.line("\n\nclass %s(Resource):", name)
	p.line(`    """A %s that the library holds."""`, c.Name)
	p.line("\n    def __init__(self, data: dict[str, Any], on: Cells) -> None:")
	p.line("        super().__init__(data[%q])", c.Name)
	p.line("        self._on = on")
	if c.Changes {
		p.line("        self.state = _read_%s(data, on)", snakeCase(c.Result))
		p.line(`        """The state that the last call gave."""`)
	} else {
		p.line("        result = _read_%s(data, on)", snakeCase(c.Result))
		for _, f := range p.withoutHandles(c.Result) {
			p.line("        self.%s = result.%[1]s", pythonName(f.Name))
			p.docstring("        ", wrap(f.Doc, 120))
		}
	}
	for _, m := range c.Methods {
		p.function(m, "    ", c)
	}
}

// function writes a call as a function, or as a method of its owner.
func (p *python) function(m method, indent string, owner class) {
	hasBoard := slices.ContainsFunc(m.Others, func(f field) bool { return refName(f.Type) == "Graph" })
	if hasBoard {
		m.Others = slices.DeleteFunc(slices.Clone(m.Others), func(f field) bool { return f.Name == "map" || f.Name == "graph" })
	}
	m.Others = append(m.Others, field{Name: "id", Doc: "By this, another thread can call cancel or progress.", Type: ref("RequestID")})
	p.signature(m, indent, hasBoard)

	body := indent + "    "
	fields := slices.Concat(m.Leading, m.Others)
	p.docstring(body, pythonDoc(m.Doc, fields))
	if m.Owner == "" {
		p.line(`%s_json: dict[str, Any] = {"call": %q}`, body, m.Name)
	} else {
		p.line(`%s_json: dict[str, Any] = {"call": %q, %q: self.handle}`, body, m.Name, m.Owner)
	}
	switch {
	case hasBoard:
		p.line("%s_values.check_walls(board, legend is not None or legend_file is not None)", body)
		p.line("%s_on = _write_board(_json, board)", body)
	case m.Owner != "":
		p.line("%s_on = self._on", body)
	default:
		p.line("%s_on = ON_MAP", body)
	}
	p.writeFields(body, "", fields, false)

	read := fmt.Sprintf("_read_%s(send(_json), _on)", snakeCase(m.Result))
	if m.Owner == "match" && slices.Contains(pythonRows, m.Result) {
		read = fmt.Sprintf("_unpack_%s(play(_json, self.state.view is not None), _on)", snakeCase(m.Result))
	}
	switch {
	case m.Makes != "":
		p.line("%sreturn %s(send(_json), _on)", body, pascalCase(m.Makes))
	case m.Result == "FileResult":
		p.line("%sreturn %s.file", body, read)
	case m.Result == owner.Result:
		p.line("%s_state = self.state = %s\n%[1]sreturn _state", body, read)
	default:
		p.line("%sreturn %s", body, read)
	}
}

func (p *python) signature(m method, indent string, hasBoard bool) {
	p.line("\n%sdef %s(", indent, m.Method)
	if m.Owner != "" {
		p.line("%s    self,", indent)
	}
	if hasBoard {
		p.line("%s    board: BoardLike | None = None,", indent)
	}
	for _, f := range m.Leading {
		p.line("%s    %s,", indent, pythonParameter(f))
	}
	p.line("%s    *,", indent)
	for _, f := range m.Others {
		p.line("%s    %s,", indent, pythonParameter(f))
	}
	result := pythonClass(m.Result)
	if m.Makes != "" {
		result = pascalCase(m.Makes)
	} else if m.Result == "FileResult" {
		result = "FileData"
	}
	p.line("%s) -> %s:", indent, result)
}

func pythonDoc(summary string, fields []field) []string {
	lines := append(wrap(summary, 120), "", "Args:")
	for _, f := range fields {
		margin := "    " + pythonName(f.Name) + ": "
		for _, line := range wrap(f.Doc, 100) {
			lines = append(lines, margin+line)
			margin = "        "
		}
	}
	return lines
}
