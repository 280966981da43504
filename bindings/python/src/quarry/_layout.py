"""Lays out a board's cells and moves as the arrays and numbers of an environment."""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

import quarry

from ._values import BoardLike, Cell, each, is_networkx


class Layout:
    """Lays out a graph: a row for each node, and an action for each."""

    def __init__(self, cells: list[Cell]) -> None:
        self.cells = cells
        self.shape: tuple[int, ...] = (len(cells),)
        self.actions = len(cells)
        self.steps: list[tuple[int, int]] = []
        self.places = {cell: i for i, cell in enumerate(cells)}  # in the flattened array
        self.open_places: NDArray[np.intp] = np.arange(len(cells))

    def action(self, start: Cell, end: Cell) -> int:
        return self.places[end]

    def planes(self, *sets: Iterable[Cell | None]) -> NDArray[np.int8]:
        """Returns a plane of the open cells, and then one for each set of cells."""
        planes = np.zeros((*self.shape, 1 + len(sets)), np.int8)
        flat = planes.reshape(-1, 1 + len(sets))
        flat[self.open_places, 0] = 1
        for plane, cells in enumerate(sets, 1):
            flat[[self.places[cell] for cell in cells if cell is not None], plane] = 1
        return planes


class MapLayout(Layout):
    """Lays out a map: rows and columns, and an action for each (dx, dy) that the fastest piece might go."""

    def __init__(self, cells: list[Cell], width: int, height: int, speed: int) -> None:
        super().__init__(cells)
        self.shape = (height, width)
        self.places = {(x, y): y * width + x for x, y in cells}
        self.open_places = np.array(list(self.places.values()))
        reach = range(-speed, speed + 1)
        self.steps = sorted(itertools.product(reach, reach), key=lambda step: (abs(step[0]) + abs(step[1]), step[1], step[0]))
        self.actions = len(self.steps)
        self.step_numbers = {step: i for i, step in enumerate(self.steps)}

    def action(self, start: Cell, end: Cell) -> int:
        height, width = self.shape
        xs = (end[0] - start[0] + lap for lap in (0, -width, width))  # a map may wrap round
        ys = [end[1] - start[1] + lap for lap in (0, -height, height)]
        return next(self.step_numbers[step] for step in itertools.product(xs, ys) if step in self.step_numbers)


def layout_of(board: BoardLike, settings: Mapping[str, Any]) -> Layout:
    """Returns the layout of the board of a match that has some settings."""
    if is_networkx(board) or isinstance(board, quarry.Graph):
        return Layout(quarry.board(board).cells)
    reading = {name: settings[name] for name in inspect.signature(quarry.board).parameters if name in settings}
    level = quarry.read(board, **reading).map
    pieces = [*each(settings.get("pursuer")), *each(settings.get("evader"))]
    speed = max([1, *(_speed_of(piece) or 1 for piece in pieces)])
    return MapLayout(quarry.board(board, **reading).cells, level.width, level.height, speed)


def _speed_of(piece: object) -> int | None:
    return piece.get("speed") if isinstance(piece, Mapping) else getattr(piece, "speed", None)
