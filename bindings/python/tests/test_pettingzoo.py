"""PettingZoo's own tests. conftest.py leaves this file out unless PettingZoo is installed."""

from typing import Any

import networkx as nx
import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test, state_test

from quarry.env import env, parallel_env

OPEN = np.zeros((6, 7), bool)

# It warns of every environment whose observations have an action mask, but for its own.
pytestmark = pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each agent probably")


@pytest.mark.parametrize("side", ["pursuers", "evaders", None])
@pytest.mark.parametrize(
    ("board", "settings"),
    [
        (OPEN, {"opponent": "lg"}),
        (OPEN, {"opponent": "exact"}),
        (OPEN, {"pursuers": 3, "evaders": 3, "sight": 2, "exit": [(0, 0)], "exclusive": True}),
        (nx.petersen_graph(), {"opponent": "exact"}),
    ],
)
def test_the_api(board: Any, settings: dict[str, Any], side: str | None) -> None:
    settings = {**settings, "side": side, "max_cycles": 30}
    api_test(env(board, **settings), num_cycles=100)
    parallel_api_test(parallel_env(board, **settings), num_cycles=100)
    seed_test(lambda: env(board, **settings), num_cycles=30)
    parallel_seed_test(lambda: parallel_env(board, **settings), num_cycles=30)
    state_test(env(board, **settings), parallel_env(board, **settings), num_cycles=10)
