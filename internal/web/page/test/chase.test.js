// A chase, as a designer plays it. What the page shows is compared with the command line.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, chord, darkness, inData, inProject, open, openMap, picture, play } from "./playing.js";

const legend = { tiles: { "#": ["solid"], ".": [], P: ["pursuer"], E: ["evader"], X: ["exit"] } };
const ring = ["P........", ".#######.", ".#######.", ".#######.", "........E"];

async function set(w, settings) {
  for (const [name, value] of Object.entries(settings)) await w.set(name, value);
  await w.idle();
}

async function saved(w) {
  await w.download("Save…");
  return ask(w, "chase", "replay.json");
}

async function openReplay(w, name) {
  const [picker] = await Promise.all([w.page.waitForEvent("filechooser"), w.control("Open…").click()]);
  await picker.setFiles(`${w.dir}/${name}`);
}

test("moving by keyboard, shutting a door, and the count of the caught", async (t) => {
  const w = await openMap(t, ["P....E", ".####.", "E....."], legend, "c");
  await set(w, { Pursuers: 1, Evaders: 2, "Evaders played by": "greedy" });
  await w.press("ArrowRight");
  await w.until(".score", "Turn 1");
  await w.idle();
  assert.deepEqual((await saved(w)).pursuers[0].at, [1, 0]);

  await w.press("d");
  await w.drag([0, 0]);
  await w.shoot("chase-door");
  await w.press("ArrowLeft");
  assert.match(await w.text(".score"), /Turn 1/, "the door is in the way");
  await w.drag([1, 0]);
  assert.match(await w.text("#message"), /cannot be closed/);
  await w.set("Pursuers played by", "greedy");
  await w.page.keyboard.press("l");
  await w.until(".banner", /got away, still free after 1,000 turns/);
  await w.idle();
  assert.match(await w.repeat(), /captured after 1,?000 turns/);
  await w.drag([2, 0]);
  await w.page.keyboard.press("p");
  await w.until(".banner", "All 2 caught");
  assert.match(await w.text(".score"), /2 of 2 caught/);
  assert.equal((await saved(w)).captured, 2);
});

test("exits, cones, speed and difficulty give the match of the command", async (t) => {
  const yard = [".E..........", "...##...##..", "...#.....#..", "......E.....", "..E..##....P", ".........P.P"]; // one is sure to escape
  const w = await openMap(t, yard, legend, "c");
  await w.press("x");
  await w.drag([0, 0]);
  await set(w, { Pursuers: 3, Evaders: 3, "Cells, or 0 for all": 4, "Pursuers’ cone": "120" });
  await w.click("Walls block sight");
  await w.press("s");
  await w.shoot("chase-cones");
  await w.set("Pursuers played by", "lg");
  await w.set("Difficulty of the pursuers", "2");
  await w.set("Evaders’ speed", 2);
  await w.page.keyboard.press("l");
  await w.until(".banner", /(caught|escaped) in \d+ turn|got away/);
  await w.idle();
  assert.match(await w.text("#command"), /cone=120.*speed=2.*--occlusion --exit 0,0 --difficulty 2/);
  const shown = await saved(w);
  assert.ok(shown.escaped > 0);
  assert.match(await w.text(".score"), new RegExp(`${shown.captured} of 3 caught${shown.escaped} escaped`));
  assert.deepEqual(JSON.parse(await w.repeat("--json")).states, shown.states);
});

test("the command of a paused match stops where it does", async (t) => {
  const w = await openMap(t, ring, legend, "c");
  await set(w, { Pursuers: 1 });
  await w.set("Pursuers played by", "random");
  await w.until(".score", "Turn 2");
  await w.press("p");
  assert.deepEqual(JSON.parse(await w.repeat("--json")).states, (await saved(w)).states);
  assert.doesNotMatch(await w.text("#command"), /replay/);
});

test("the fog stays under the zones and the heat map", async (t) => {
  const w = await openMap(t, ["P.......", "........", "...#....", "........", ".......E"], legend, "c");
  const clear = await darkness(w);
  await set(w, { "Cells, or 0 for all": 1 });
  const seen = [await picture(w)];
  for (const key of ["z", "m"]) {
    await w.press(key);
    seen.push(await picture(w));
    assert.ok((await darkness(w)) > clear + 0.5, `after ${key}, the fog is gone`);
  }
  await w.shoot("chase-fog");
  assert.notEqual(seen[1], seen[2]);
});

test("a fast piece is aimed, and hexes take two keys", async (t) => {
  const w = await openMap(t, ring.with(1, ".........").with(2, "........."), { ...legend, grid: "hex-odd-r" }, "c");
  await set(w, { Pursuers: 1, "Pursuers’ speed": 2 });
  await chord(w, "ArrowDown", "ArrowRight");
  await chord(w, "ArrowRight");
  await w.press("Space");
  await w.until(".score", "Turn 1");
  await w.idle();
  assert.deepEqual((await saved(w)).pursuers[0].at, [1, 1]);
});

test("watching a replay that the command saved, on another map", async (t) => {
  const w = await openMap(t, ring, legend, "c");
  const board = inProject("examples/arena/courtyard.txt");
  const { turns } = ask(
    w,
    "chase",
    board,
    "--grid",
    "hex-odd-r",
    "--pursuer",
    "0,0",
    "--pursuer",
    "1,0",
    "--evader",
    "9,8",
    "--replay",
    "hex.json",
  );
  await openReplay(w, "hex.json");
  await w.until(".banner", "Watching the replay");
  await w.until(".banner", `Caught in ${turns} turns`);
  for (const key of [",", ",", "ArrowLeft"]) await w.press(key);
  await w.until(".score", `Turn ${turns - 2}0 of 1 caught`);
  await w.press("z");
  await w.shoot("chase-replay");
  w.write("notes.json", "{}");
  await openReplay(w, "notes.json");
  await w.until("#message.fault", "not a replay");
  assert.doesNotMatch(await w.text("#message"), /--/);
});

test("a chase in a Tiled town", async (t) => {
  const w = await open(
    t,
    {},
    inData("games/phaser/post-1/assets/tilemaps/tuxemon-town.json"),
    "--legend",
    inProject("testdata/legends/phaser-town.json"),
  );
  await play(w, "town", "c");
  await set(w, { "Pursuers played by": "lg", "Evaders played by": "you", "Pursuers’ cone": "90", "Cells, or 0 for all": 12 });
  await w.press("s");
  await w.until(".score", "Turn 2");
  await w.idle();
  await w.shoot("chase-town");
  assert.equal((await saved(w)).turns, 2);
});
