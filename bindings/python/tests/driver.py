"""Answers requests as "quarry serve" does, but through the typed functions and classes. It is for the shared cases."""

import base64
import dataclasses
import json
import keyword
import sys
from pathlib import Path
from typing import Any

import numpy as np

import quarry

SCHEMA = json.loads((Path(__file__).parents[2] / "protocol.schema.json").read_text("utf-8"))
HANDLES = ("model", "world", "match")
held: dict[int, Any] = {}
on_graph: set[int] = set()


def definition(reference: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    name = reference.get("$ref", "").split("/")[-1]
    return name, SCHEMA["$defs"].get(name, reference)


def arguments(fields: dict[str, Any], schema: dict[str, Any], graph: bool) -> dict[str, Any]:
    return {key + "_" * keyword.iskeyword(key): typed(value, schema["properties"][key], graph) for key, value in fields.items()}


def typed(value: Any, schema: dict[str, Any], graph: bool) -> Any:
    """Returns a request's value as a user of the package would write it."""
    name, schema = definition(schema)
    if name == "Cell":
        return value[0] if graph else tuple(value)
    if "contentEncoding" in schema:
        return base64.b64decode(value)
    if "items" in schema:
        return [typed(item, schema["items"], graph) for item in value]
    if "properties" not in schema:
        return value
    fields = arguments(value, schema, graph)
    if name == "TileMap" and "tiles" not in fields:
        return quarry.FileData(**fields)
    if name == "TileMap":
        fields["tiles"] = np.reshape(fields["tiles"], (fields.pop("height"), fields.pop("width")))
    return getattr(quarry, name)(**fields)


def plain(value: Any, schema: dict[str, Any], graph: bool) -> Any:
    """Returns a result's value as JSON."""
    name, schema = definition(schema.get("anyOf", [schema])[0])
    if value is None:
        return None
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if isinstance(value, np.ndarray):
        return value.ravel().tolist()
    if name == "Cell" and graph:
        return [value, 0]
    if "items" in schema:
        return [plain(item, schema["items"], graph) for item in value]
    if "properties" not in schema:
        return value
    fields = schema["properties"].items()
    return {key: plain(getattr(value, key + "_" * keyword.iskeyword(key), None), field, graph) for key, field in fields}


def through_classes(request: dict[str, Any]) -> Any:
    name = request.pop("call")
    request.pop("id", None)
    request.pop("progress", None)
    call = SCHEMA["x-calls"][name]
    kind = next((kind for kind in HANDLES if kind in request), None)
    handle = request.pop(kind) if kind else None
    graph = "graph" in request or handle in on_graph
    schema = definition(call["request"])[1]
    fields = arguments(request, schema, graph)
    if "graph" in schema["properties"] and ("graph" in fields or "map" in fields):
        fields["board"] = fields.pop("graph" if "graph" in fields else "map")
    method = "to_file" if name == f"save_{kind}" else name
    result = getattr(quarry if handle is None else held[handle], method)(**fields)

    if isinstance(result, quarry.FileData):
        result = quarry.FileResult(result)
    if not dataclasses.is_dataclass(result):
        held[result.handle] = result
        kind, handle = type(result).__name__.lower(), result.handle
        on_graph.update([handle] * graph)
        result = getattr(result, "state", result)
    answer = plain(result, call["result"], graph)
    return answer | {kind: handle} if kind in answer else answer


def result_of(request: dict[str, Any]) -> Any:
    rest = {key: value for key, value in request.items() if key != "call"}
    if request.get("call") == "free":
        return quarry.call("free", **rest)
    try:
        return through_classes(dict(request))
    except quarry.QuarryError:
        raise
    except (AttributeError, KeyError, TypeError, ValueError):
        # The classes cannot say this request, so it must be one that the library refuses.
        quarry.call(request.get("call", ""), **rest)
        raise


for line in sys.stdin.buffer:
    request = json.loads(line)
    try:
        answer = {"result": result_of(request)}
    except quarry.QuarryError as e:
        answer = {"error": {"status": e.status, "message": str(e), "file": e.file, "line": e.line, "cells": e.cells}}
    print(json.dumps({"id": request.get("id"), **answer}), flush=True)
