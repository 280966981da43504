"""Handles, threads, signals and forks."""

import asyncio
import copy
import multiprocessing
import os
import signal
import threading
import time
import warnings
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import quarry

ROOM = "######\n#....#\n#.##.#\n#....#\n######\n"


def endless(request_id: str) -> None:
    """Searches for far longer than any test runs."""
    quarry.solve(np.zeros((30, 30), bool), pursuer=[(0, 0), (0, 1)], evader=[(29, 29)], method="minimax", budget=2**62, id=request_id)


def wait_for(request_id: str) -> None:
    while not quarry.progress(request_id).running:
        time.sleep(0.01)


def level(seed: int) -> str:
    return str(quarry.learn(ROOM).generate(width=12, height=8, seed=seed).map)


def signal_during(request_id: str, *numbers: int) -> None:
    def send() -> None:
        wait_for(request_id)
        for number in numbers:
            os.kill(os.getpid(), number)

    threading.Thread(target=send, daemon=True).start()


def test_ctrl_c_stops_a_long_call_and_the_next_is_served() -> None:
    before = level(1)
    signal_during("long", signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        endless("long")
    assert not quarry.progress("long").running
    assert level(1) == before
    assert signal.set_wakeup_fd(-1) == -1


def test_asyncio_still_gets_its_signals() -> None:
    async def main() -> None:
        got = asyncio.Event()
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, got.set)
        asyncio.get_running_loop().add_signal_handler(signal.SIGINT, lambda: None)
        signal_during("long", signal.SIGUSR1, signal.SIGINT)
        with pytest.raises(quarry.CancelledError):
            endless("long")
        await asyncio.wait_for(got.wait(), 60)

    asyncio.run(main())


def test_another_thread_can_cancel() -> None:
    with ThreadPoolExecutor() as pool:
        future = pool.submit(endless, "long")
        wait_for("long")
        quarry.cancel("long")
        assert isinstance(future.exception(), quarry.CancelledError)


def test_threads_and_processes_make_the_same_maps() -> None:
    expected = [level(seed) for seed in range(8)]
    for pool in ThreadPoolExecutor(4), ProcessPoolExecutor(1, multiprocessing.get_context("spawn")):
        with pool:
            assert list(pool.map(level, range(8))) == expected


def test_a_forked_child_gets_an_error_and_does_not_hang() -> None:
    level(1)
    with warnings.catch_warnings(), ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        warnings.simplefilter("ignore", DeprecationWarning)  # Python's own, about forking with threads
        with pytest.raises(RuntimeError, match="spawn"):
            pool.submit(level, 1).result(60)


def test_handles_are_freed() -> None:
    with quarry.learn(ROOM) as model, pytest.raises(TypeError, match="cannot be copied"):
        copy.copy(model)
    model.close()
    dropped = quarry.learn(ROOM).handle
    for handle in model.handle, dropped:
        with pytest.raises(quarry.InputError, match="has been freed"):
            quarry.call("generate", model=handle)
