"""Converts the values that Python and the protocol write differently: cells, graphs, files, arrays and ranges."""

from __future__ import annotations

import base64
import keyword
import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    import networkx as nx

    from ._protocol import FileData, Graph, TileMap

Cell: TypeAlias = "tuple[int, int] | Any"
"""A cell of a map as (x, y), counted from 0 at the top left. On a graph it is a node."""

FileLike: TypeAlias = "FileData | str | os.PathLike[str] | bytes"
"""A file's path, or its content."""

MapLike: TypeAlias = "TileMap | NDArray[Any] | FileLike"
"""A map's cells, or its file. A string is a text map if it has a line break, and otherwise a path."""

BoardLike: TypeAlias = "MapLike | Graph | nx.Graph"
"""A map or a graph to chase on."""

LegendLike: TypeAlias = "Mapping[str, Any] | str | os.PathLike[str]"
"""A legend's JSON, parsed or as text, or the path of its file."""


class Cells:
    """Converts the cells of a map."""

    read: Callable[[Any], Cell] = tuple

    def read_spot(self, spot: Any) -> Cell:
        """Reads a cell of a solution, where a vertex is a bare number."""
        return None if spot is None else self.read([spot, 0] if isinstance(spot, int) else spot)

    def write(self, cell: Cell) -> Any:
        return cell

    def write_list(self, cells: Any) -> Any:
        if self is ON_MAP and isinstance(cells, list):  # the usual move
            return cells
        return [self.write(cell) for cell in self.each(cells)]

    def is_one(self, cells: object) -> bool:
        return isinstance(cells, tuple) and len(cells) == 2 and isinstance(cells[0], int | np.integer)

    def each(self, cells: Any) -> Iterable[Any]:
        """Lets one cell, or one piece, stand for a list of it."""
        return [cells] if self.is_one(cells) else each(cells)


ON_MAP = Cells()


class Vertices(Cells):
    """Converts the numbered vertices of a graph. The protocol writes vertex v as the cell [v,0]."""

    def read(self, cell: Any) -> Cell:
        return cell[0]

    def write(self, cell: Cell) -> Any:
        return [cell, 0]

    def is_one(self, cells: object) -> bool:
        return False  # a number is no list anyway


class Nodes(Cells):
    """Converts the nodes of a NetworkX graph, which are numbered in their order."""

    def __init__(self, nodes: Iterable[Hashable]) -> None:
        self.nodes = list(nodes)
        self.numbers = {node: number for number, node in enumerate(self.nodes)}

    def read(self, cell: Any) -> Cell:
        return self.nodes[cell[0]]

    def write(self, cell: Cell) -> Any:
        if cell not in self.numbers:
            raise ValueError(f"the graph has no node {cell!r}")
        return [self.numbers[cell], 0]

    def is_one(self, cells: object) -> bool:
        try:
            return cells in self.numbers
        except TypeError:  # it cannot be hashed
            return False


def is_networkx(board: object) -> bool:
    """Tells a graph by its methods, so that NetworkX need not be installed."""
    return hasattr(board, "edges") and hasattr(board, "is_directed")


def write_networkx(graph: nx.Graph) -> tuple[dict[str, Any], Nodes]:
    if graph.is_directed():
        raise ValueError("a chase needs an undirected graph; pass graph.to_undirected()")
    on = Nodes(graph)
    edges = [(on.numbers[u], on.numbers[v]) for u, v in graph.edges()]
    return {"vertices": len(on.nodes), "edges": edges}, on


def split_array(cells: ArrayLike) -> tuple[list[str], NDArray[np.int32]]:
    """Returns the names of an array's tiles, and its cells as places in those.

    The names come in the order in which the rows first have them, as a file's do, so that both give the same maps.
    """
    array = np.asarray(cells)
    if array.ndim != 2:
        raise ValueError(f"a map's array has rows and columns, and this one has the shape {array.shape}")
    values, firsts, tiles = np.unique(array, return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    names = [_tile_name(value) for value in values[order].tolist()]
    return names, np.argsort(order).astype(np.int32)[tiles].reshape(array.shape)


def _tile_name(value: object) -> str:
    if isinstance(value, bool):
        return "#" if value else "."
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, str):
        return value
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return str(int(value))
    raise ValueError(f"{value!r} cannot be a tile; give an array of strings, whole numbers or booleans")


def read_tiles(cells: dict[str, Any]) -> NDArray[np.int32]:
    return np.array(cells["tiles"], np.int32).reshape(cells["height"], cells["width"])


def write_tiles(tiles: NDArray[np.int32]) -> dict[str, Any]:
    height, width = np.shape(tiles)
    return {"width": width, "height": height, "tiles": np.ravel(tiles)}


def file_fields(file: object) -> object:
    """Returns the fields that a path, a text or some bytes stand for, and any other value as it is."""
    if isinstance(file, bytes):
        return {"bytes": file}
    if isinstance(file, str) and "\n" in file:
        return {"text": file}
    if isinstance(file, str | os.PathLike):
        return {"name": os.fspath(file)}
    if isinstance(file, list | tuple):
        raise TypeError("a list cannot be one map or file; give a NumPy array, or a text with line breaks")
    return file


def write_bytes(data: bytes) -> str:
    return base64.b64encode(data).decode()


def legend_fields(legend: LegendLike) -> dict[str, Any]:
    if isinstance(legend, Mapping) or (isinstance(legend, str) and legend.lstrip("\ufeff \t\r\n").startswith("{")):
        return {"legend": legend}
    return {"legend_file": {"name": os.fspath(legend)}}


def write_range(bounds: int | str | range) -> int | str:
    if not isinstance(bounds, range):
        return bounds
    if bounds.step != 1 or not bounds:
        raise ValueError(f"{bounds} must have a number, and the step 1")
    return f"{bounds[0]}..{bounds[-1]}"


def each(items: Any) -> Iterable[Any]:
    """Lets one item stand for a list of it."""
    if isinstance(items, list):  # the tests below are slow
        return items
    is_one = isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable)
    return [items] if is_one else items


def each_map(maps: Any) -> Iterable[Any]:
    return [maps] if isinstance(maps, np.ndarray) and maps.ndim < 3 else each(maps)


def check_walls(board: object, has_legend: bool) -> None:
    """Refuses a board of numbers whose walls would be taken for floor."""
    if not has_legend and isinstance(board, np.ndarray) and board.dtype.kind in "iuf" and len(np.unique(board)) > 1:
        raise ValueError("nothing says which of the array's numbers are walls; give a legend, or booleans such as array == 1")


_Record = TypeVar("_Record")


def record(kind: type[_Record], value: object) -> _Record:
    """Lets a dictionary stand for one of the protocol's classes."""
    if isinstance(value, kind):
        return value
    if isinstance(value, Mapping):
        return kind(**{key + "_" if keyword.iskeyword(key) else key: item for key, item in value.items()})
    raise TypeError(f"a quarry.{kind.__name__} is wanted here, not {value!r:.60}")
