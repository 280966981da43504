// Panning through an endless world.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inData, inProject, open, picture } from "./playing.js";

async function openWorld(t, examples, legend) {
  const w = await open(t, {}, examples, "--legend", legend);
  await w.page.keyboard.press("3");
  await w.page.keyboard.press("e");
  await w.until(".score", "Chunk 0,0");
  await settle(w);
  return w;
}

/** Waits for the chunks, which are asked for only once a frame has been drawn. */
async function settle(w) {
  await w.idle();
  await w.idle();
}

/** Returns the cell of the world that is under the mouse. */
async function cellAt(w, x, y) {
  await w.page.mouse.move(x + 60, y + 60);
  await w.page.mouse.move(x, y);
  return (await w.text(".readout")).split(",").map(Number);
}

test("a long drag keeps its place, and a far chunk is the command's", async (t) => {
  const w = await openWorld(t, inProject("examples/dungeon"), inProject("examples/dungeon/legend.json"));
  await w.set("Seed", 7);
  await settle(w);
  await w.page.mouse.move(0, 0);
  const home = await picture(w);
  for (let drag = 0; drag < 3; drag++) {
    const held = await cellAt(w, 400, 200);
    await w.page.mouse.down();
    await w.page.mouse.move(1200, 600, { steps: 8 });
    await w.page.mouse.up();
    await settle(w);
    assert.deepEqual(await cellAt(w, 1200, 600), held);
  }
  assert.match(await w.text(".score"), /Chunk -[4-9],-\d/);
  await w.page.mouse.move(0, 0);
  await w.press("h");
  await settle(w);
  assert.equal(await picture(w), home);

  await w.set("Go to chunk X", -2_000_000_000);
  await w.until("#command", "--chunk -2000000000,0");
  await w.press("b");
  await settle(w);
  await w.shoot("endless");
  await w.repeat();
  await w.click("Edit the middle chunk");
  assert.equal(await w.download("Export"), w.read("maps/chunk_-2000000000_0.txt"));
});

test("a strip is panned by the keys", async (t) => {
  const w = await openWorld(t, inProject("examples/meadow"), inProject("examples/legends/meadow-movement.json"));
  assert.match(await w.text(".banner"), /played to the right/);
  await w.page.keyboard.down("ArrowRight");
  await w.until(".score", /Chunk [1-9]\d*,0/);
  await w.page.keyboard.up("ArrowRight");
  await settle(w);
  await w.shoot("endless-strip");
  assert.equal(await w.control("Go to chunk Y").count(), 0);
});

test("a world from a Tiled town", async (t) => {
  const town = inData("games/phaser/post-1/assets/tilemaps/tuxemon-town.json");
  const w = await openWorld(t, town, inProject("testdata/legends/phaser-town.json"));
  await w.shoot("endless-town");
  assert.equal(await w.text("#message"), "");
  assert.match(await w.text("#command"), /--chunk 0,0/);
});
