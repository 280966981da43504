"""The tests run on the installed wheel. QUARRY names the command, which gives the expected results."""

import importlib.util
import os
import subprocess
import sys
import types
from collections.abc import Callable
from pathlib import Path

import pytest

if importlib.util.find_spec("pettingzoo") is None:
    # Without PettingZoo the tests still run. The environment takes no behaviour from its base class, so an empty one serves.
    pettingzoo = types.ModuleType("pettingzoo")
    vars(pettingzoo).update(ParallelEnv=type("ParallelEnv", (), {}), AECEnv=None, parallel_to_aec=None)
    sys.modules["pettingzoo"] = sys.modules["pettingzoo.utils"] = pettingzoo
    collect_ignore = ["test_pettingzoo.py"]


@pytest.fixture
def root() -> Path:
    return Path(__file__).resolve().parents[3]


@pytest.fixture
def command(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Callable[..., str]:
    """Moves to an empty folder, and gives a function that runs the command there."""
    monkeypatch.chdir(tmp_path)

    def run(*args: object) -> str:
        return subprocess.run([os.environ["QUARRY"], *map(str, args)], check=True, capture_output=True, text=True).stdout

    return run
