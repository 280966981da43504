// Setting up a game by looking. The legend that is saved is given to the command line.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, darkness, open } from "./playing.js";
import { room, startPixels, village } from "./working.js";

test("a Tiled project without a legend: tiles, a layer and classes are marked, and the verdict follows", async (t) => {
  const w = await open(t, village(), "thornby.tmx", "--legend", "mine.json");
  await w.until(".banner", "Nothing is known to be solid");
  await w.idle();
  assert.ok((await startPixels(w)) > 20, "the start has no sign");
  const bare = await darkness(w);

  await w.click("Layers: Things");
  await w.until(".banner.good");
  assert.ok((await darkness(w)) > bare + 0.05, "the walls have no overlay");
  await w.press("e");
  await w.click("Objects: gate");
  await w.until(".banner", /path of \d+ steps/);

  await w.press("d");
  await w.click("Layers: Ground");
  await w.until(".banner.bad");
  assert.match(await w.text(".inspector h2"), /0 of 1/);
  await w.press("Control+z");
  await w.until(".banner.good");

  await w.drag([7, 18], [7, 20]); // across the road
  await w.until(".banner.bad");
  await w.page.reload();
  await w.until(".banner.bad");
  await w.press("d");
  await w.drag([7, 18], [7, 20]);
  await w.until(".banner.good");

  await w.click("Save the legend");
  const legend = JSON.parse(w.read("mine.json"));
  assert.deepEqual([legend.version, legend.tiles["Things/*"], legend.objects.gate], [2, ["solid"], ["exit"]]);
  const { playable, path } = ask(w, "check", "thornby.tmx", "--legend", "mine.json", "--rule", "walk");
  assert.ok(playable);
  assert.match(await w.text(".banner"), new RegExp(`path of ${path.length - 1} steps`));
  assert.equal(await w.control("Discard changes").count(), 0);
});

test("saving the legend keeps the grid that was chosen", async (t) => {
  const w = await open(t, { "a.txt": room("o") }, "a.txt", "--legend", "mine.json", "--grid", "square8");
  await w.set("Grid", "hex-odd-q");
  await w.idle();
  await w.click("Save the legend");
  assert.equal(JSON.parse(w.read("mine.json")).grid, "hex-odd-q");
  await w.page.reload();
  await w.until(".verdicts", "a.txt");
  assert.equal(await w.control("Grid").inputValue(), "hex-odd-q");
});

test("the view chooses between a walk and a platformer", async (t) => {
  const w = await open(t, { "a.txt": "#######\n#.....#\n#.....#\n#######\n" }, "a.txt");
  await w.until("#side", "They seem to be seen from above.");
  await w.press("0");
  assert.equal(await w.control("A map must").inputValue(), "walk");
  await w.set("Seen from", "side");
  await w.until("#command", "--rule platformer");
  await w.set("Seen from", "top");
  await w.until("#command", "--rule walk");
  await w.page.keyboard.press("1");
  await w.until("#side", "New maps");
  assert.doesNotMatch(await w.text("#side"), /They seem/);
});
