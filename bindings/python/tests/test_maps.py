import json
import pickle
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import quarry

ROOM = "######\n#....#\n#.##.#\n#....#\n######\n"
CHARACTERS = np.array([list(row) for row in ROOM.split()])
ENDS = {"tiles": {"#": ["solid"], ".": [], "S": ["start"], "G": ["goal"]}}


@pytest.mark.parametrize(
    "example",
    [ROOM, ROOM.encode("utf-16"), "room.txt", Path("room.txt"), CHARACTERS, CHARACTERS.astype(bytes), CHARACTERS == "#", [CHARACTERS]],
)
def test_every_form_of_a_map_gives_the_commands_map(command: Callable[..., str], example: Any) -> None:
    Path("room.txt").write_text(ROOM)
    command("generate", "room.txt", "--size", "12x8", "--seed", 2**64 - 1, "--rule", "walk", "--out", "out")
    level = quarry.learn(example).generate(width=12, height=8, seed=2**64 - 1, rules="walk").map
    assert f"{level}\n" == Path("out/map-0001.txt").read_text()
    assert level.tiles.shape == (8, 12)
    assert np.array_equal(level.tagged("solid"), level.to_array() == "#")


def test_an_array_of_numbers_gives_what_its_csv_does(command: Callable[..., str]) -> None:
    numbers = np.asfortranarray(np.where(CHARACTERS == "#", 70, -1))
    np.savetxt("room.csv", numbers, "%d", ",")
    Path("legend.json").write_text(json.dumps({"tiles": {"70": ["solid"], "-1": []}}), "utf-16")
    command("generate", "room.csv", "--legend", "legend.json", "--size", "9x7", "--seed", 3, "--rule", "walk", "--out", "out")
    size: Any = np.array([9, 7])
    for example in numbers, numbers.astype(float), numbers[np.newaxis]:
        level = quarry.learn(example, legend="legend.json").generate(width=size[0], height=size[1], seed=3, rules="walk").map
        assert np.array_equal(level.to_array(int), np.loadtxt("out/map-0001.csv", int, delimiter=","))


def test_a_map_can_be_edited_pickled_and_sent_back() -> None:
    level = quarry.read("S.#G\n", legend=ENDS).map
    assert not quarry.check(level, "walk")
    copy = pickle.loads(pickle.dumps(level))
    assert copy == level
    copy.tiles[0, 2] = copy.names.index(".")
    assert copy != level
    assert quarry.check(copy, quarry.Rule("walk", length=range(1, 4))).path == [(0, 0), (1, 0), (2, 0), (3, 0)]
    assert not quarry.check(copy, quarry.Rule("walk", length=range(1, 3)))
    copy.objects.append(quarry.MapObject("crate", (1, 0), [(1, 0)], tags=["solid"]))
    assert copy.tagged("solid").tolist() == [[False, True, False, False]]
    assert not quarry.check(copy, "walk")


def test_files_are_written_byte_for_byte(command: Callable[..., str]) -> None:
    Path("room.txt").write_text(ROOM.replace(".", "é"), "utf-8")
    command("learn", "room.txt", "--out", "theirs.model")
    path = quarry.learn("room.txt").to_file("ours.model").write()
    assert path.read_bytes() == Path("theirs.model").read_bytes()
    assert quarry.load_model(path.read_bytes()).tiles == ["#", "é"]


def test_errors_have_their_kind_and_place() -> None:
    with pytest.raises(quarry.InputError) as wrong:
        quarry.read(quarry.FileData(name="a.txt", text="##\n#\n"))
    again = pickle.loads(pickle.dumps(wrong.value))
    assert (again.status, again.file, again.line, str(again)) == (2, "a.txt", 2, str(wrong.value))
    with pytest.raises(quarry.ImpossibleError) as impossible:
        quarry.learn("#.\n.#\n").generate(pins="##\n")
    assert set(impossible.value.cells) == {(0, 0), (1, 0)}
    with pytest.raises(quarry.LimitError):
        quarry.solve(np.zeros((30, 30), bool), pursuers=2, memory=1000)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (np.zeros(3), "shape (3,)"),
        (np.array([[0.5]]), "0.5 cannot be a tile"),
        (np.array([[np.nan]]), "nan cannot be a tile"),
        (np.zeros((0, 0)), "0"),
        ([[0, 1]], "NumPy array"),
        ("missing.txt", "missing.txt"),
        (quarry.TileMap(["."], np.array([[0, 1]])), "tile 1 has no name"),
    ],
)
def test_a_wrong_map_is_named(given: Any, words: str) -> None:
    with pytest.raises((TypeError, ValueError), match=re.escape(words)):
        quarry.read(given)


def test_one_cell_stands_for_a_list_of_it() -> None:
    match = quarry.match(ROOM, pursuer=np.array([[1, 1], [2, 1]]), evader=(4, 3), exit=(4, 2))
    match.move(((1, 2), (3, 1)))
    assert [piece.at for piece in match.state.pursuers] == [(1, 2), (3, 1)]
    assert match.move((4, 2)).escaped == 1


def test_numbers_are_not_taken_for_floor() -> None:
    walls = np.array([[0, 1, 0]])
    with pytest.raises(ValueError, match="which of the array's numbers are walls"):
        quarry.solve(walls)
    assert quarry.board(walls, legend={"tiles": {"1": ["solid"], "0": []}}) == quarry.board(walls == 1)


def test_the_manual_runs(root: Path, command: Callable[..., str]) -> None:
    Path("examples").symlink_to(root / "examples")
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text("utf-8"), re.DOTALL)
    assert len(blocks) > 3
    exec("\n".join(blocks), {})
