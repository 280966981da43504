// Objects, rerolls and the keys, in the editor.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./playing.js";
import { few, filesOf, first, layersOf, objectsOf, rows, village } from "./working.js";

test("objects are moved, locked, placed and deleted, and a reroll keeps what is locked", async (t) => {
  const w = await open(t, village(), "thornby.tmx", "--legend", "legend.json");
  await few(w);
  await w.click("Paint thornby.tmx");
  await w.press("m");
  await w.drag([5, 19], [12, 19]); // the player
  await w.until(".banner.good", "from 12,19");
  await w.drag([35, 25]); // a chest
  assert.match(await w.text(".picked"), /chest.*gold: 50/);
  await w.press("Delete");
  await w.drag([3, 4]);
  await w.press("o");

  await w.click("Place Lock");
  await w.set("A key opens", "red");
  for (const cell of ["2,4", "4,4", "3,3", "3,5"]) await w.drag(cell.split(",").map(Number)); // round the chest
  await w.until(".banner.bad");
  await w.click("Place Key");
  await w.drag([16, 19]);
  await w.until(".banner.good");
  assert.match(await w.repeat(), /: playable/);
  const before = await w.download("Export");
  assert.equal(objectsOf(before).filter((object) => object.startsWith("chest")).length, 1);

  await w.press("s");
  await w.drag([2, 2], [24, 22]);
  await w.press("r");
  await w.until(".banner.good");
  await w.shoot("edit");
  await w.repeat();
  const [after, made] = [await w.download("Export"), w.read("maps/map-0001.tmx")];
  assert.deepEqual([layersOf(after), objectsOf(after)], [layersOf(made), objectsOf(made)]);
  assert.notDeepEqual(layersOf(after), layersOf(before));
  for (const kept of ["player 192 304", "chest 48 80", "Key_red 256 304", "Lock_red 64 64"])
    assert.ok(objectsOf(after).includes(kept), kept);

  await w.press("1");
  await w.click("Paint thornby.tmx");
  assert.deepEqual(objectsOf(await w.download("Export")), objectsOf(before)); // the reroll has left the painted example alone
});

test("an exit, a key and a lock in a text map become tiles of its legend", async (t) => {
  const hall = "#########\n#S......#\n#########\n";
  const w = await open(t, { "a.txt": hall, "l.json": '{"tiles":{"#":["solid"],".":[],"S":["start"]}}' }, "a.txt", "--legend", "l.json");
  await few(w);
  await w.click("Paint a.txt");
  for (const [what, x] of Object.entries({ Exit: 7, Lock: 5 })) {
    await w.click(`Place ${what}`);
    await w.drag([x, 1]);
  }
  await w.until(".banner.bad");
  await w.click("Place Key");
  await w.drag([3, 1]);
  await w.until(".banner.good");
  await w.press("m");
  await w.drag([1, 1], [2, 1]);
  await w.until(".banner.good", "from 2,1");
  assert.equal(rows(await w.download("Export"))[1], "#.Sk.D.E#");
  assert.match(await w.repeat(), /: playable/);
  await w.press("Control+z");
  assert.equal(rows(await w.download("Export"))[1], "#S.k.D.E#");
});

test("what is painted far away does not block a reroll, and the selection and the keys behave", async (t) => {
  const w = await open(t, filesOf("dungeon", "crypt.txt", "vault.txt", "legend.json"), ".", "--legend", "legend.json");
  await few(w);
  await w.click("Edit map-0001");
  await w.click("brush $");
  await w.drag([1, 0], [4, 0]); // in the outer wall, where no start or goal can be
  await w.press("s");
  await w.drag([20, 10], [36, 26]);
  await w.press("j");
  await w.press("r");
  assert.match(await w.text("#command"), /--cells 20,10\.\.36,26 /); // so Unlock all has kept the selection
  assert.match(rows(await w.download("Export"))[0], /^.\${4}/);

  const map = rows(await w.download("Export"));
  const y = map.findIndex((line) => line.includes("G"));
  const x = map[y].indexOf("G");
  await w.click("brush #");
  await w.pointAt([x, y]);
  await w.page.mouse.down();
  assert.equal(await w.page.locator(".banner.good").count(), 0);
  await w.press("s");
  await w.page.mouse.up();
  await w.idle();
  assert.doesNotMatch(await w.text(".banner"), new RegExp(`Checking|to ${x},${y}`));
  await w.page.reload();
  await w.until(".banner", /layable/);
  assert.equal(rows(await w.download("Export"))[y][x], "#");

  await w.control("A map must").focus();
  await w.control("A map must").selectOption("");
  await w.until(".banner", "No rule");
  assert.equal(await w.page.evaluate(() => document.activeElement.tagName), "BODY");
  await w.control("A map must").focus();
  await w.press("l");
  assert.deepEqual([await w.control("Lock").getAttribute("aria-pressed"), await w.control("A map must").inputValue()], ["true", ""]);
});

test("the command gives the maps that are shown, after a sheet is stopped and after whole rerolls", async (t) => {
  const w = await open(t);
  await first(w, "dungeon");
  await w.page.keyboard.press("1");
  await w.set("How many", 4);
  for (const key of ["g", "Escape", "2", "1"]) await w.page.keyboard.press(key);
  await w.until("#message", "4 maps");
  await w.repeat();
  assert.equal(await w.download("Export"), w.read("maps/map-0001.txt"));
  await w.press("2");
  for (let i = 0; i < 3; i++) await w.press("r");
  const [, count] = (await w.text("#command")).match(/--count (\d)/);
  await w.repeat();
  assert.equal(await w.download("Export"), w.read(`maps/map-000${count}.txt`));
});

test("a reroll is made while the map is looked at, and its command gives it", async (t) => {
  const w = await open(t);
  await first(w, "dungeon");
  await w.page.evaluate(() => {
    const { fetch } = window;
    window.seeds = []; // of the rerolls of the selection that have been asked for
    window.fetch = (url, request) => {
      const order = JSON.parse(request.body);
      if (order.free?.length === 15 * 12) document.body.dataset.asked = window.seeds.push(order.seed);
      return fetch(url, request);
    };
  });
  await w.drag([10, 8], [24, 19]);
  await w.page.locator("body[data-asked]").waitFor();
  await w.press("r");
  const [seed, ...later] = await w.page.evaluate(() => window.seeds);
  assert.ok(!later.includes(seed), "it was asked for again");
  assert.match(await w.text("#command"), new RegExp(`--cells 10,8..24,19 --seed ${seed} `));
  await w.repeat();
  assert.equal(await w.download("Export"), w.read("maps/map-0001.txt"));

  await w.click("brush $");
  await w.drag([2, 0]); // which a map that was made before does not have
  await w.press("r");
  assert.equal(rows(await w.download("Export"))[0][2], "$");
});

test("step by step on a map of 300 tiles", async (t) => {
  const numbers = Array.from({ length: 30 }, (_, y) => Array.from({ length: 30 }, (_, x) => (x * 7 + y * y * 13 + x * y) % 300).join(","));
  const w = await open(t, { "many.csv": `${numbers.join("\n")}\n` }, "many.csv");
  await w.press("4");
  await w.page.keyboard.press("s");
  await w.until(".inspector h2", " 2 of 48");
  await w.press("ArrowRight");
  await w.repeat();
  assert.equal(rows(w.read("maps/map-0001.csv")).length, 6);
});
