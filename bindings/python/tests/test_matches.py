"""A match's state and views come from the library as lists of values. `quarry.call` gives the same with their names."""

import dataclasses
import json
from typing import Any

import pytest

import quarry

YARD = "........\n.##..#..\n........\n..#.##..\n........\n........\n"


def assert_same(typed: Any, named: Any) -> None:
    if dataclasses.is_dataclass(typed):
        assert set(named) - {"match"} <= {field.name for field in dataclasses.fields(typed)}
        for field in dataclasses.fields(typed):
            assert_same(getattr(typed, field.name), named.get(field.name))
    elif isinstance(typed, list):
        for item, other in zip(typed, named or [], strict=True):
            assert_same(item, other)
    else:
        assert json.dumps(typed) == json.dumps(named)


@pytest.mark.parametrize("side", [None, "pursuers", "evaders"])
def test_each_value_is_in_its_own_field(side: str | None) -> None:
    match = quarry.match(YARD, pursuers=3, evaders=2, sight=2, exit=[(7, 5)], seed=3, side=side)
    for turn in range(30):
        assert_same(match.edit(), quarry.call("edit", match=match.handle))
        lists = {"sees": turn % 2 == 0, "maybe": turn % 3 == 0}
        assert_same(match.view(side, sees=lists["sees"], maybe=lists["maybe"]), quarry.call("view", match=match.handle, **lists))
        if match.state.over:
            break
        match.move()
    assert match.state.turns > 1


def test_an_illegal_move_raises() -> None:
    match = quarry.match(YARD, pursuer=[(0, 0)], evader=[(7, 5)])
    with pytest.raises(quarry.InputError, match="5,5"):
        match.move([(5, 5)], id='x,"result":')
