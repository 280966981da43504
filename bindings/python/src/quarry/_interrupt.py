"""Lets Ctrl-C stop a long call.

Python runs a signal's handler only once the call has returned. But it writes the signal's number to
the "wakeup" socket at once, so a thread that reads that socket can cancel the request.
"""

import contextlib
import functools
import json
import os
import signal
import socket
import threading
import time

from ._library import exchange

_PATIENCE = 0.1  # seconds; a call that ends so soon after the signal is left to finish


class _Watcher:
    def __init__(self) -> None:
        self.signals, self.sender = socket.socketpair()
        self.sender.setblocking(False)
        self.wakeup = self.sender.fileno()
        self.usual_wakeup = -1  # the program's own, such as asyncio's
        self.request: bytes | None = None  # the one that the main thread waits for
        threading.Thread(target=self.watch, name="quarry-ctrl-c", daemon=True).start()

    def watch(self) -> None:
        while numbers := self.signals.recv(64):
            request = self.request
            self.pass_on(numbers)
            if signal.SIGINT in numbers and request is not None:
                self.cancel(request)

    def pass_on(self, numbers: bytes) -> None:
        """Gives the signals to the program's own wakeup, which would otherwise miss them."""
        if self.usual_wakeup != -1:
            with contextlib.suppress(OSError):  # Python too ignores one that is full or closed
                os.write(self.usual_wakeup, numbers)

    def cancel(self, request: bytes) -> None:
        """Cancels until the request is answered, since the library may not have read it yet."""
        cancellation = json.dumps({"call": "cancel", "target": json.loads(request)["id"]}).encode()
        time.sleep(_PATIENCE)
        while self.request is request:
            exchange(cancellation)
            time.sleep(_PATIENCE)


_watcher = functools.cache(_Watcher)


def exchange_interruptibly(request: bytes, rows: bool) -> bytes:
    """Is `exchange` for the main thread. The request must have an id."""
    watcher = _watcher()
    usual = watcher.usual_wakeup = signal.set_wakeup_fd(watcher.wakeup)
    try:
        watcher.request = request
        return exchange(request, rows)
    finally:
        watcher.request = None
        signal.set_wakeup_fd(usual)
