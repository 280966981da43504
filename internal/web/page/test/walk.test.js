// Walking a map that is seen from above.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, chord, inData, inProject, open, openMap, picture, play } from "./playing.js";

const tiles = {
  "#": ["solid"],
  ".": [],
  S: ["start"],
  G: ["goal"],
  r: ["key:red"],
  R: ["lock:red"],
  v: ["oneway:down"],
  T: ["teleport:a"],
};
const keyOf = { "1,0": "ArrowRight", "-1,0": "a", "0,1": "s", "0,-1": "ArrowUp" };

async function walk(w, keys, steps) {
  for (const key of keys) await w.page.keyboard.press(key);
  await w.until(".score span:last-child", new RegExp(`^${steps} step`));
}

/** Returns the keys that follow a path on a square grid. A teleport takes none. */
function keysOf(path) {
  return path.slice(1).flatMap(([x, y], i) => keyOf[[x - path[i][0], y - path[i][1]]] ?? []);
}

test("a key, a door, a one-way edge and a teleport", async (t) => {
  const w = await openMap(t, ["#########", "#S.R.G#T#", "#v.####.#", "#r#T#...#", "#########"], { tiles }, "g");
  assert.match(await w.text(".banner"), /Walk to the goal at 5,1/);
  await walk(w, "dd", 1);
  await w.until("#message", "That lock needs the red key.");
  await walk(w, "ass", 4);
  await w.until(".score", "red key");
  await w.until(".banner.bad", "no way on");
  await w.shoot("walk-stuck");
  await walk(w, "uu", 2);
  assert.doesNotMatch(await w.text(".score"), /key/);

  await w.drag([7, 2]);
  await walk(w, "w", 2);
  await w.restart("level.txt", "--legend", "legend.json");
  await walk(w, "r", 0);
});

test("the keys of the command's path win, and so does the proof", async (t) => {
  const w = await openMap(t, ["#########", "#S..#..G#", "#.#.R...#", "#.#v#####", "#..T#rT.#", "#########"], { tiles }, "g");
  const { path } = ask(w, "check", "level.txt", "--legend", "legend.json", "--rule", "walk");
  const start = await picture(w);
  await walk(w, keysOf(path), path.length - 1);
  assert.match(await w.text(".banner.good"), /You reached the goal/);
  assert.notEqual(await picture(w), start);
  await w.press("r");
  await w.press("p");
  assert.match(await w.text(".banner"), new RegExp(`You reached the goal.*red key${path.length - 1} steps`));
  await w.shoot("walk-proof");
});

test("down to the cellar for a key, and back", async (t) => {
  const w = await open(t, {}, inProject("examples/keep"), "--legend", inProject("examples/keep/legend.json"));
  await play(w, "hall", "g");
  const { path, steps } = JSON.parse(await w.repeat("--json"));
  await walk(
    w,
    path.flatMap(({ cells }) => keysOf(cells)),
    steps,
  );
  assert.match(await w.text(".banner.good"), /You reached the goal at 13,2 in hall.*red key/);
  await w.press("o");
  assert.match(await w.text(".banner"), /not playable.*no red key/);
});

test("on hexes", async (t) => {
  const w = await openMap(t, ["S...#", "#.#.#", "#..#.", "##G##"], { tiles, grid: "hex-odd-r" }, "g");
  for (const keys of [["ArrowRight"], ["ArrowDown", "ArrowRight"], ["KeyS", "KeyD"], ["Numpad3"]]) await chord(w, ...keys);
  await w.until(".banner.good", "4 steps");
});

test("an LDtk dungeon, whose keys and doors are entities", async (t) => {
  const args = [inData("ldtk/Typical_TopDown_example.ldtk"), "--legend", inProject("testdata/legends/ldtk-topdown.json")];
  const w = await open(t, {}, ...args);
  await play(w, "", "g");
  await w.shoot("walk-ldtk");
  await walk(w, "aaa", 2);
  await w.until("#message", /That lock needs the \w+ key/);
  await w.drag([18, 4]);
  await w.until(".score", "key");
  await w.press("p");
  assert.match(await w.text(".banner"), /You took every collectable/);
  await w.shoot("walk-ldtk-proof");

  await w.press("o");
  const [{ cells }, next] = JSON.parse(await w.repeat("--json")).tour;
  const onward = keysOf(cells).at(-1);
  await walk(w, [...keysOf(cells), onward, ...keysOf(next.cells)], cells.length + next.cells.length - 1);
});

test("a Tiled map of The Mana World", async (t) => {
  const args = [inData("games/manaworld/maps/010-1.tmx"), "--legend", inProject("testdata/legends/manaworld.json")];
  const w = await open(t, {}, ...args);
  await play(w, "", "g");
  const { path } = ask(w, "check", ...args, "--rule", "walk");
  await walk(w, keysOf(path), path.length - 1);
  await w.until(".banner.good", "You reached");
  await w.shoot("walk-tiled");
});
