// Real projects, from their first screen to a reroll.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inData, inProject, open, picture } from "./playing.js";
import { few, startPixels } from "./working.js";

test("The Mana World is set up by its guesses", async (t) => {
  const w = await open(t, {}, inData("games/manaworld/maps/011-3.tmx"));
  await w.until(".banner", "Nothing is known to be solid");
  await w.click("Take all");
  await w.until(".banner.good");
  await w.shoot("manaworld");
  await w.download("Save the legend");
  const { tiles, objects } = JSON.parse(w.read("legend.json"));
  assert.deepEqual([tiles["Collision/*"], objects.warp, objects.spawn], [["solid"], ["exit"], []]);
  await few(w);
  assert.match(await w.text("#message"), /1 proven/);
});

test("an LDtk level shows its auto-layers, also where it is painted", async (t) => {
  const level = `${inData("ldtk/Typical_2D_platformer_example.ldtk")}#Your_typical_2D_platformer`;
  const w = await open(t, {}, level);
  await few(w);
  await w.page.getByLabel(/^Paint .*typical/).click();
  await w.idle();
  assert.ok((await startPixels(w)) > 20);
  const drawn = await picture(w);
  await w.page.route("**/api/art", (route) => route.fulfill({ status: 422, json: { error: "no art" } }));
  await w.page.reload();
  await w.until(".banner.good");
  await w.idle();
  assert.notEqual(await picture(w), drawn, "the atlas alone looks the same");
  await w.page.unroute("**/api/art");
  await w.page.reload();
  await w.until(".banner.good");
  await w.drag([20, 2], [36, 18]);
  await w.press("r");
  await w.until(".banner.good");
  await w.shoot("ldtk");
  assert.match(await w.repeat(), /map-0001.ldtk/);
});

test("the points of an LDtk entity move with it, in the page and in the file", async (t) => {
  const w = await open(t, {}, `${inData("ldtk/Typical_2D_platformer_example.ldtk")}#Your_typical_2D_platformer`);
  await w.page.keyboard.press("1");
  await w.page.getByLabel(/^Paint .*typical/).click();
  await w.click("Place Mob");
  await w.drag([15, 10]);
  const [, x, y] = (await w.text(".picked")).match(/patrol\[0\]: (\d+),(\d+)/).map(Number);
  const [{ layerInstances }] = JSON.parse(await w.download("Export")).levels;
  const mob = layerInstances.flatMap(({ entityInstances }) => entityInstances).find(({ __grid }) => String(__grid) === "15,10");
  assert.deepEqual(mob.fieldInstances.find(({ __identifier }) => __identifier === "patrol").__value[0], { cx: x, cy: y });
  assert.equal(y, 10, "it patrols its own row");
});

test("Phaser's platformer is taken for one without a legend", async (t) => {
  const path = inData("games/phaser/post-2/assets/tilemaps/platformer.json");
  const w = await open(t, {}, path);
  await w.page.keyboard.press("0");
  await w.until("#command", `check ${path} --rule platformer`);
  await few(w);
  await w.until("#side", "They seem to be seen from the side.");
});

test("a side view with backdrops gets stacks that no example has", async (t) => {
  const w = await open(t, {}, inData("games/hawkthorne/maps/forest-2.tmx"), "--legend", inProject("testdata/legends/hawkthorne.json"));
  await few(w);
  assert.doesNotMatch(await w.text("#command"), /whole-stacks/);
  const shown = await w.download("Export");
  await w.click("Edit map-0001");
  await w.page.reload();
  await w.until(".banner.good");
  await w.idle();
  await w.shoot("hawkthorne");
  assert.equal((await w.download("Export")).match(/<data.*?<\/data>/gs).join(), shown.match(/<data.*?<\/data>/gs).join());
});
