"""The chase as a PettingZoo environment. It needs the packages pettingzoo and gymnasium.

Each piece is an agent, such as "pursuer_0" or "evader_0". One side may be left to a player of Quarry's.
"""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from typing import Any, Literal, SupportsInt, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.utils import parallel_to_aec

import quarry

from ._layout import layout_of
from ._values import BoardLike, Cell

__all__ = ["PLANES", "ChaseEnv", "env", "parallel_env"]

PLANES = ("open", "self", "friends", "opponents", "maybe", "exits")
"""The last axis of an observation. "opponents" has those whose cell is known, and "maybe" each cell where one may be."""

Side: TypeAlias = Literal["pursuers", "evaders"]
Observation: TypeAlias = dict[str, NDArray[np.int8]]
Infos: TypeAlias = dict[str, dict[str, Any]]

_MOST_TRIES = 100  # to find a start that is not lost before an agent has moved


class ChaseEnv(ParallelEnv, EzPickle):  # type: ignore[misc]
    """A chase in which a step is one move of the agents' side, and then the opponent's answer.

    Args:
        board: A map or a graph, as `quarry.match` takes it.
        side: The side whose pieces are the agents. With None both are, and a step is the move of one side.
        opponent: The player of the other side, such as "lg", or "exact" for perfect play.
        max_cycles: The turns after which an episode is truncated.
        render_mode: "ansi", for `render` to return text.
        settings: Any others of `quarry.match`, such as pursuers, sight or exit.
    """

    metadata = {"name": "quarry_chase_v0", "render_modes": ["ansi"], "is_parallelizable": True}  # noqa: RUF012

    def __init__(
        self,
        board: BoardLike,
        *,
        side: Side | None = "pursuers",
        opponent: str = "lg",
        max_cycles: int = 200,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        EzPickle.__init__(self, board, side=side, opponent=opponent, max_cycles=max_cycles, render_mode=render_mode, **settings)
        if side not in ("pursuers", "evaders", None):
            raise ValueError(f"there is no side {side!r}; use 'pursuers', 'evaders' or None")
        if render_mode not in ("ansi", None):
            raise ValueError(f"there is no render mode {render_mode!r}; use 'ansi' or None")
        self.max_cycles = max_cycles
        self.render_mode = render_mode
        self._board = board
        self._sides = ("pursuers", "evaders") if side is None else (side,)
        self._random = np.random.default_rng(settings.pop("seed", None))
        self._settings = {"evader_ai" if side == "pursuers" else "pursuer_ai": opponent, **settings}
        self._layout = layout_of(board, settings)

        self.match = quarry.match(board, **self._settings)
        """The match of this episode. It hides nothing, and its file is a replay."""
        self._pieces = {f"{name[:-1]}_{i}": (name, i) for name in self._sides for i in range(len(self._statuses(name)))}
        self.possible_agents = list(self._pieces)
        self.agents: list[str] = []
        self._moves: dict[str, dict[int, Cell]] = {}  # for each agent, where its legal actions lead

        self.steps = self._layout.steps
        """On a map, the (dx, dy) of each action. On a graph an action is a node's place in the graph's order."""
        self.action_spaces: dict[str, spaces.Discrete[np.int64]] = {agent: spaces.Discrete(self._layout.actions) for agent in self._pieces}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.state_space = spaces.Box(0, 1, (*self._layout.shape, 3), np.int8)

    def _new_observation_space(self) -> spaces.Dict:
        planes = spaces.Box(0, 1, (*self._layout.shape, len(PLANES)), np.int8)
        return spaces.Dict(observation=planes, action_mask=spaces.Box(0, 1, (self._layout.actions,), np.int8))

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def _statuses(self, side: str) -> list[quarry.PieceStatus]:
        return self.match.state.pursuers if side == "pursuers" else self.match.state.evaders

    def _status(self, agent: str) -> quarry.PieceStatus:
        side, number = self._pieces[agent]
        return self._statuses(side)[number]

    def _is_done(self, agent: str) -> bool:
        return self.match.state.over or self._status(agent).at is None

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> tuple[dict[str, Observation], Infos]:
        """Begins an episode. Pieces without a start are placed at random, and again if one is caught before it has moved."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        for _ in range(_MOST_TRIES):
            begun = quarry.match(self._board, seed=int(self._random.integers(2**63)), **self._settings)
            self.match.close()
            self.match = begun
            self._let_opponent_move()
            if not any(self._is_done(agent) for agent in self.possible_agents):
                self.agents = list(self.possible_agents)
                return self._observe(), {agent: {} for agent in self.agents}
        raise ValueError(
            f"in {_MOST_TRIES} starts, an evader was always caught before the agents could move; start the sides farther apart"
        )

    def step(
        self, actions: Mapping[str, SupportsInt]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Moves the agents. One whose action is masked, or that would break a rule such as `exclusive`, stays."""
        if not self.agents:
            raise RuntimeError("no episode is under way; call reset")
        before = self.match.state
        refused = self._play(actions)
        self._let_opponent_move()

        out_of_time = self.match.state.turns >= self.max_cycles and self.match.state.to_move == "pursuers"
        if self._sides == ("evaders",):  # the pursuers have already begun the next turn
            out_of_time = before.turns >= self.max_cycles
        observations = self._observe()
        rewards = {agent: self._reward(agent, before) for agent in self.agents}
        terminations = {agent: self._is_done(agent) for agent in self.agents}
        truncations = {agent: out_of_time and not terminations[agent] for agent in self.agents}
        infos = {agent: {"refused": agent in refused} for agent in self.agents}
        self.agents = [agent for agent in self.agents if not terminations[agent] and not truncations[agent]]
        return observations, rewards, terminations, truncations, infos

    def _play(self, actions: Mapping[str, SupportsInt]) -> list[str]:
        """Plays the side whose turn it is, and returns the agents that could not do as they chose."""
        side = self.match.state.to_move
        stay = [self._layout.cells[0] if piece.at is None else piece.at for piece in self._statuses(side)]
        chosen = {agent: self._moves[agent].get(int(actions[agent])) for agent in self.agents if self._pieces[agent][0] == side}
        refused = [agent for agent, cell in chosen.items() if cell is None]
        movers = [agent for agent, cell in chosen.items() if cell not in (None, self._status(agent).at)]
        while True:
            to = list(stay)
            for agent in movers:
                to[self._pieces[agent][1]] = chosen[agent]
            try:
                self.match.move(to)
                return refused
            except quarry.InputError:  # each move is legal, but not all of them together
                if not movers:
                    raise
                refused.append(movers.pop())

    def _let_opponent_move(self) -> None:
        if not self.match.state.over and self.match.state.to_move not in self._sides:
            self.match.move()

    def _reward(self, agent: str, before: quarry.MatchState) -> float:
        now = self.match.state
        if self._pieces[agent][0] == "pursuers":
            return float(now.captured - before.captured - (now.escaped - before.escaped))
        status = self._status(agent)
        if status.at is not None:
            return 0.0
        return 1.0 if status.escaped else -1.0

    def _observe(self) -> dict[str, Observation]:
        views = {side: self.match.view(side, maybe=True) for side in self._sides}
        return {agent: self._observe_piece(agent, views[self._pieces[agent][0]]) for agent in self.agents}

    def _observe_piece(self, agent: str, view: quarry.SideView) -> Observation:
        piece = view.own[self._pieces[agent][1]]
        planes = self._layout.planes(
            [piece.at],
            [friend.at for friend in view.own if friend is not piece],
            [opponent.at for opponent in view.opponents],
            itertools.chain.from_iterable(opponent.maybe for opponent in view.opponents),
            view.exits,
        )
        moves = piece.moves if view.side == self.match.state.to_move else piece.moves[:1]
        self._moves[agent] = {self._layout.action(piece.at, cell): cell for cell in moves}
        mask = np.zeros(self._layout.actions, np.int8)
        mask[list(self._moves[agent]) or [0]] = 1  # samplers fail on an empty mask, which a piece that has gone would have
        return {"observation": planes, "action_mask": mask}

    def state(self) -> NDArray[np.int8]:
        """Returns the planes of the open cells, the pursuers and the evaders, with nothing hidden."""
        return self._layout.planes([piece.at for piece in self.match.state.pursuers], [piece.at for piece in self.match.state.evaders])

    def render(self) -> str | None:
        """Returns the board as rows of # and ., with P for a pursuer and E for an evader. A graph is one row."""
        if self.render_mode is None:
            return None
        is_open, pursuers, evaders = np.moveaxis(self.state(), -1, 0) != 0
        signs = np.select([pursuers, evaders, is_open], ["P", "E", "."], "#")
        return "\n".join("".join(row) for row in np.atleast_2d(signs))

    def close(self) -> None:
        self.match.close()


parallel_env = ChaseEnv


def env(board: BoardLike, **settings: Any) -> AECEnv:
    """Returns a ChaseEnv whose agents act one at a time."""
    return parallel_to_aec(ChaseEnv(board, **settings))
