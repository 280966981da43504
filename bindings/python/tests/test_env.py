import pickle
from typing import Any

import networkx as nx
import numpy as np
import pytest

import quarry
from quarry.env import PLANES, ChaseEnv

RING = ".....\n.###.\n.....\n"
OPEN = np.zeros((6, 6), bool)


def cells_of(observation: dict[str, Any], plane: str) -> set[tuple[int, int]]:
    return {(x, y) for y, x in np.argwhere(observation["observation"][..., PLANES.index(plane)])}


@pytest.mark.parametrize("side", ["pursuers", "evaders", None])
@pytest.mark.parametrize(
    ("board", "settings"),
    [
        (RING, {"opponent": "exact"}),
        (OPEN, {"pursuers": 3, "evaders": 2, "sight": 2, "exit": [(0, 0)], "exclusive": True}),
        (OPEN, {"grid": "hex-odd-r", "pursuer": [quarry.Piece(speed=2), quarry.Piece()], "lazy": True}),
        (nx.relabel_nodes(nx.petersen_graph(), str), {}),
    ],
)
def test_random_play_stays_in_its_spaces_and_a_seed_repeats_it(board: Any, settings: dict[str, Any], side: Any) -> None:
    env = ChaseEnv(board, side=side, max_cycles=15, **settings)
    twin = pickle.loads(pickle.dumps(env))
    for seed in range(3):
        observations, _ = env.reset(seed)
        twin.reset(seed)
        totals = dict.fromkeys(env.agents, 0.0)
        while env.agents:
            actions = {agent: int(env.action_space(agent).sample(observations[agent]["action_mask"])) for agent in env.agents}
            observations, rewards, *_ = env.step(actions)
            twin.step(actions)
            assert twin.match.state == env.match.state
            assert env.state_space.contains(env.state())
            for agent, observation in observations.items():
                assert env.observation_space(agent).contains(observation)
                totals[agent] += rewards[agent]
        score = env.match.state.captured - env.match.state.escaped
        assert side == "evaders" or totals["pursuer_0"] == score
        assert side == "pursuers" or sum(total for agent, total in totals.items() if "evader" in agent) == -score


@pytest.mark.parametrize(("side", "steps"), [("pursuers", 7), ("evaders", 7), (None, 14)])
def test_one_pursuer_never_wins_on_a_ring(side: Any, steps: int) -> None:
    """An evader that keeps away is safe on a cycle, so the episode lasts for max_cycles."""
    graph = nx.cycle_graph(8)
    env = ChaseEnv(graph, side=side, opponent="exact", max_cycles=7, pursuer=[0], evader=[4])
    env.reset()
    for _ in range(steps):
        pursuer: Any = env.match.state.pursuers[0].at
        evader = env.match.state.evaders[0].at
        distances = nx.shortest_path_length(graph, pursuer)
        actions = {"pursuer_0": (pursuer + 1) % 8, "evader_0": max([evader, *graph[evader]], key=distances.get)}
        _, rewards, terminations, truncations, _ = env.step(actions)
        assert not any([*rewards.values(), *terminations.values()])
    assert all(truncations.values())
    with pytest.raises(RuntimeError, match="call reset"):
        env.step({})


def test_the_perfect_pursuers_catch_any_evader_in_the_solved_time() -> None:
    starts: dict[str, Any] = {"pursuer": [(0, 0), (1, 0)], "evader": [(5, 5)]}
    most_turns = quarry.solve(OPEN, **starts).turns
    env = ChaseEnv(OPEN, side="evaders", opponent="exact", **starts)
    for seed in range(5):
        observations, _ = env.reset(seed)
        while env.agents:
            action = env.action_space("evader_0").sample(observations["evader_0"]["action_mask"])
            observations, rewards, *_ = env.step({"evader_0": int(action)})
        assert rewards == {"evader_0": -1}
        assert env.match.state.turns <= (most_turns or 0)


def test_an_observation_hides_what_its_side_cannot_see() -> None:
    seen = []
    for evader in (5, 5), (3, 4):
        env = ChaseEnv(OPEN, sight=1, pursuer=[(0, 0), (1, 0)], evader=[evader])
        seen.append(env.reset(0)[0]["pursuer_0"])
        assert evader in cells_of(seen[-1], "maybe")
    assert np.array_equal(seen[0]["observation"], seen[1]["observation"])
    assert [cells_of(seen[0], plane) for plane in ("self", "friends", "opponents")] == [{(0, 0)}, {(1, 0)}, set()]


def test_a_piece_stays_if_its_move_is_illegal() -> None:
    env = ChaseEnv(RING, side=None, pursuer=[(0, 0), (2, 0), (0, 2)], evader=[(4, 2)], exclusive=True, render_mode="ansi")
    env.reset()
    left, right = env.steps.index((-1, 0)), env.steps.index((1, 0))
    *_, infos = env.step({"pursuer_0": right, "pursuer_1": left, "pursuer_2": left, "evader_0": 0})
    assert env.render() == ".PP..\n.###.\nP...E"
    assert [info["refused"] for info in infos.values()] == [False, True, True, False]


def test_a_start_that_is_always_lost_is_an_error() -> None:
    with pytest.raises(ValueError, match="farther apart"):
        ChaseEnv("..\n", side="evaders", pursuers=1).reset()
