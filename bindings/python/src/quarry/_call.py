"""Requests and answers as JSON, and the handles that they give out."""

import json
import os
import threading
import weakref
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn, TypeVar

import numpy as np

from . import _library
from ._errors import error_of
from ._interrupt import exchange_interruptibly


def _plain(value: object) -> object:
    """Converts a value that the json module does not know."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"Quarry cannot take a {type(value).__name__} here")


_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False, default=_plain).encode
_decode = json.JSONDecoder().raw_decode

_MAIN_THREAD_ID = 999_999_999  # the library is quickest with a number of up to nine digits


def _exchange(request: dict[str, Any], *, rows: bool, may_be_long: bool) -> Any:
    if may_be_long and threading.get_ident() == threading.main_thread().ident:
        request.setdefault("id", _MAIN_THREAD_ID)
        text = exchange_interruptibly(_encode(request).encode(), rows)
    else:
        text = _library.exchange(_encode(request).encode(), rows)
    return _decode(text.decode())[0]


def send(request: dict[str, Any]) -> Any:
    """Returns the result of a request, or raises its error."""
    answer = _exchange(request, rows=False, may_be_long=True)
    if "error" in answer:
        raise error_of(answer["error"])
    return answer["result"]


def play(request: dict[str, Any], is_bot: bool) -> list[Any]:
    """Is `send` for what a game asks of a match in each frame. The result has a list of values for each object.

    Ctrl-C is watched for only if an AI may think, since that takes longer than the rest of such a call.
    """
    may_be_long = is_bot or request["call"] == "think" or (request["call"] == "move" and not request.get("to"))
    answer: list[Any] | dict[str, Any] = _exchange(request, rows=True, may_be_long=may_be_long)
    if isinstance(answer, dict):
        raise error_of(answer["error"])
    return answer


def call(name: str, /, **fields: Any) -> dict[str, Any]:
    """Makes any call of the protocol, with plain JSON values in and out. The caller frees any handle."""
    result: dict[str, Any] = send({"call": name, **fields})
    return result


def _free(handle: int) -> None:
    # This may run in the middle of another call, as garbage is collected, so it leaves Ctrl-C alone.
    if _library.is_loaded():
        _library.exchange(b'{"call":"free","handle":%d}' % handle)


_Self = TypeVar("_Self", bound="Resource")


class Resource:
    """Something that the library holds. It is freed by `close`, at the end of a `with` block, or as garbage."""

    def __init__(self, handle: int) -> None:
        self.handle = handle
        self._free = weakref.finalize(self, _free, handle)
        self._free.atexit = False  # type: ignore[misc]  # the stubs take this property for a slot

    def close(self) -> None:
        """Frees it. Any later use raises InputError."""
        self._free()

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<quarry.{type(self).__name__} {self.handle}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} lives in the library, and cannot be copied or pickled; pass on its file or its settings")
