"""The methods of the protocol's classes. Their fields are generated, in _protocol.py."""

from __future__ import annotations

import dataclasses
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._values import Cell, split_array

if TYPE_CHECKING:
    import networkx as nx

    from ._protocol import MapObject

_Map = TypeVar("_Map", bound="TileMapMethods")


class TileMapMethods:
    __slots__ = ()
    names: list[str]
    tiles: NDArray[np.int32]
    tags: list[list[str]]
    objects: list[MapObject]

    @classmethod
    def from_array(cls: type[_Map], cells: ArrayLike, **fields: Any) -> _Map:
        """Makes a map of an array of strings, whole numbers or booleans, where True is the wall # and False the floor."""
        fields["names"], fields["tiles"] = split_array(cells)
        return cls(**fields)

    @property
    def width(self) -> int:
        return int(self.tiles.shape[1])

    @property
    def height(self) -> int:
        return int(self.tiles.shape[0])

    def to_array(self, dtype: Any = str) -> NDArray[Any]:
        """Returns the name of each cell's tile, as array[y, x]. For tiles that are numbers, pass int."""
        names: NDArray[Any] = np.array(self.names).astype(dtype)
        return names[self.tiles]

    def tagged(self, tag: str) -> NDArray[np.bool_]:
        """Returns whether each cell's tile, or an object over it, has a tag such as "solid", as array[y, x]."""
        if len(self.tags) != len(self.names):
            raise ValueError("only a map that Quarry gave knows its tags; pass this one through quarry.read")
        found = np.array([tag in tags for tags in self.tags])[self.tiles]
        for thing in self.objects:
            for x, y in thing.cells if tag in thing.tags else ():
                found[y, x] = True
        return found

    def __str__(self) -> str:
        """Returns the rows. Commas part the names, unless each is one character."""
        separator = "" if all(len(name) == 1 for name in self.names) else ","
        return "\n".join(separator.join(row) for row in self.to_array().tolist())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TileMapMethods):
            return NotImplemented
        rest = [field.name for field in dataclasses.fields(cast(Any, self)) if field.name != "tiles"]
        return np.array_equal(self.tiles, other.tiles) and all(getattr(self, name) == getattr(other, name) for name in rest)


class FileDataMethods:
    __slots__ = ()
    name: str | None
    text: str | None
    bytes: _Bytes | None

    @property
    def content(self) -> _Bytes:
        """The file's bytes, whether it came as text or not."""
        return self.bytes if self.bytes is not None else (self.text or "").encode()

    def write(self, folder: str | os.PathLike[str] = ".") -> Path:
        """Writes the file under its name, in place of any that is there, and returns its path."""
        if self.name is None or (self.text is None and self.bytes is None):
            raise ValueError("only a file with a name and a content can be written")
        path = Path(folder, self.name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.content)
        return path


_Bytes = bytes


class BoardResultMethods:
    __slots__ = ()
    cells: list[Cell]
    edges: list[tuple[int, int]]

    def to_networkx(self) -> nx.Graph:
        """Returns the board as a graph whose nodes are its cells."""
        import networkx as nx

        graph = nx.Graph()
        graph.add_nodes_from(self.cells)
        graph.add_edges_from((self.cells[u], self.cells[v]) for u, v in self.edges)
        return graph


class CheckResultMethods:
    __slots__ = ()
    playable: bool

    def __bool__(self) -> bool:
        """A verdict is true only if the map is proven playable."""
        return self.playable
