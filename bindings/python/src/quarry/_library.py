"""The shared library. It is loaded by the first call, so a process may import quarry and then fork."""

import ctypes
import os
import sys
from pathlib import Path

_NAME = {"win32": "quarry.dll", "darwin": "libquarry.dylib"}.get(sys.platform, "libquarry.so")


class _Answer(ctypes.c_char_p):
    """Unlike a plain c_char_p, this keeps the address, which must be freed."""


_library: ctypes.CDLL | None = None
_lost_in_fork = False


def _load() -> ctypes.CDLL:
    global _library
    if _lost_in_fork:
        raise RuntimeError(
            "Quarry cannot run in a process that was forked after its first call; "
            "start the workers with multiprocessing.get_context('spawn') or 'forkserver'"
        )
    library = ctypes.CDLL(str(Path(__file__).with_name(_NAME)))
    library.quarry_call.restype = _Answer
    library.quarry_private_rows.restype = _Answer
    library.quarry_free.restype = None
    _library = library
    return library


def exchange(request: bytes, rows: bool = False) -> bytes:
    """Returns the answer to a request, or with `rows` its result with a list for each object. Other threads run meanwhile."""
    library = _library or _load()
    answer = library.quarry_private_rows(request) if rows else library.quarry_call(request)
    text: bytes = answer.value
    library.quarry_free(answer)
    return text


def is_loaded() -> bool:
    return _library is not None


def _forget() -> None:
    """A forked child has none of the threads of Go's runtime, so a call would hang there."""
    global _library, _lost_in_fork
    _lost_in_fork = _lost_in_fork or is_loaded()
    _library = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget)
