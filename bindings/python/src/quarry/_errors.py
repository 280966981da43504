"""An exception for each status with which a request can fail."""

from collections.abc import Sequence
from typing import Any


class QuarryError(Exception):
    """A request failed. `status` is the one with which the command would exit."""

    def __init__(self, message: str, status: int = 0, file: str | None = None, line: int | None = None, cells: Sequence[Any] = ()) -> None:
        super().__init__(message)
        self.status = status
        self.file = file
        self.line = line
        self.cells: list[tuple[int, int]] = [(x, y) for x, y in cells]


class ImpossibleError(QuarryError):
    """Quarry has proved that the request cannot be met. `cells` may say where."""


class InputError(QuarryError, ValueError):
    """The request or one of its files is wrong. `file` and `line` may say where."""


class LimitError(QuarryError):
    """A budget or a limit was reached, so the answer is unknown."""


class CancelledError(QuarryError):
    """The request was stopped, by `cancel` or by a Ctrl-C whose handler raised nothing."""


_BY_STATUS = {1: ImpossibleError, 2: InputError, 3: LimitError, 130: CancelledError}


def error_of(failure: dict[str, Any]) -> QuarryError:
    kind = _BY_STATUS.get(failure["status"], QuarryError)
    return kind(failure["message"], failure["status"], failure.get("file"), failure.get("line"), failure.get("cells", ()))
