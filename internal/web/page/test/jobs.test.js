// The workshop's jobs, as a designer does them. What the page shows is compared with the command line.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./playing.js";
import { choose, few, first, layersOf, objectsOf, room, rows, walls } from "./working.js";

test("twenty more like these", async (t) => {
  const w = await open(t);
  await w.idle();
  assert.equal(await w.page.locator(".made", { hasText: "✓" }).count(), 20);
  await w.shoot("sheet");
  await few(w, 2);
  await w.repeat();
  const [shown, made] = [await w.download("Export"), w.read("maps/map-0001.tmx")];
  assert.deepEqual([layersOf(shown), objectsOf(shown)], [layersOf(made), objectsOf(made)]);
  assert.match(shown, /type="gate"/);
  await w.set("Width", 1000);
  await w.set("Height", 1000);
  await w.press("Escape");
  assert.equal(await w.text("#message"), "Cancelled.");
});

test("the user's files: solid tiles, the legend, names as text, and a save in an editor", async (t) => {
  const name = "<img src=x onerror=alert(1)>.txt";
  const w = await open(t, { [name]: room("X") }, name, "--legend", "mine.json");
  await w.idle();
  assert.equal(await w.text(".verdicts span"), name);
  await w.click("solid X");
  await w.click("Save the legend");
  assert.deepEqual(JSON.parse(w.read("mine.json")).tiles.X, ["solid"]);
  await w.press("1");
  assert.equal(await w.text(".example span"), name);
  await w.until(".made", "✓");
  await w.idle();
  await w.repeat();
  assert.equal(await w.download("Export"), w.read("maps/map-0001.txt"));
  await w.press("0");
  w.write(name, room("o"));
  await w.control("solid o").waitFor();
  w.write(name, "XX\nX\n");
  await w.until(".notice.bad", ":2:");
  assert.equal(await w.page.locator("img").count(), 0);
});

test("painting an example on hexes, and opening files", async (t) => {
  const w = await open(t, { "room.txt": room("X") });
  await choose(w, "room.txt");
  await w.until(".verdicts", "room.txt");
  await w.set("Grid", "hex-odd-r");
  await w.idle();
  await w.press("1");
  await w.click("Paint a new one");
  await w.click("brush .");
  await w.page.locator(".stage canvas").click();
  await w.idle();
  assert.equal((await w.download("Export")).match(/\./g).length, 1);
  await w.press("1");
  await w.page.reload();
  await w.until(".example", "painted");
  await w.idle();
  await w.repeat();
  assert.equal(await w.download("Export"), w.read("maps/map-0001.txt"));
});

test("keep this, redo that", async (t) => {
  const w = await open(t);
  await first(w, "dungeon", "Edit map-0001");
  const before = await w.download("Export");
  await w.drag([2, 2], [14, 12]);
  await w.press("k");
  await w.press("r");
  await w.repeat();
  await w.drag([22, 14], [36, 26]);
  await w.press("d");
  const after = await w.download("Export");
  const corner = (text) =>
    rows(text)
      .slice(2, 13)
      .map((line) => line.slice(2, 15));
  assert.equal(after, w.read("maps/map-0001.txt"));
  assert.notEqual(after, before);
  assert.deepEqual(corner(after), corner(before));
  await w.press("Control+z");
  assert.equal(await w.download("Export"), before);
  await w.press("Control+y");
  await w.page.reload();
  await w.until(".banner.good");
  assert.equal(await w.download("Export"), after);

  const y = rows(after).findIndex((line) => line.includes("S"));
  const x = rows(after)[y].indexOf("S");
  await w.click("brush #");
  for (const cell of [
    [x - 1, y],
    [x + 1, y],
    [x, y - 1],
    [x, y + 1],
  ])
    await w.drag(cell);
  await w.until(".banner.bad", "Not playable");
  await w.click("brush $");
  await w.drag([20, 15], [21, 15]);
  await w.press("r");
  await w.until(".banner.bad", /cannot be rerolled.*example/);
  await w.shoot("impossible");
});

test("why this tile", async (t) => {
  const w = await open(t);
  await first(w, "meadow", "Play");
  await w.press("v");
  await w.shoot("run");
  await first(w, "island", "Edit map-0001");
  await w.press("4");
  await w.page.locator(".stage canvas").click();
  await w.until(".odds .own");
  await w.shoot("odds");
  const shown = Number.parseFloat((await w.text(".odds li b")).replace("<", ""));
  const printed = Number.parseFloat((await w.repeat()).match(/[\d.]+%/)[0]);
  assert.ok(Math.abs(shown - printed) <= 0.55, `the page says ${shown}%, and the command ${printed}%`);

  await w.page.keyboard.press("s");
  await w.until(".inspector h2", " 2 of 48");
  for (let step = 0; step < 26; step++) await w.press("ArrowRight");
  assert.equal(await w.page.locator(".net .token, .net rect.fired").count(), 2);
  await w.shoot("net");
  assert.match(await w.repeat(), /\S/);

  await w.press("w");
  const share = async () =>
    Number.parseFloat(
      await w.page
        .locator("li", { has: w.control("Weight of T") })
        .locator("b")
        .textContent(),
    );
  const usual = await share();
  await w.set("Weight of T", 7);
  await w.idle();
  await w.shoot("weights");
  assert.ok((await share()) > 1.3 * usual);
  await w.repeat();
  assert.equal(await w.download("Export"), w.read("maps/map-0001.txt"));

  await w.press("o");
  await w.page.locator(".stage canvas").click();
  await w.until(".inspector", "multiplied by your weights");
  assert.match(await w.text("#command"), /--weight T=10/);
});

test("a command's legend is downloaded, and the user's is left alone", async (t) => {
  const w = await open(t, { "a.txt": room("o"), "legend.json": walls }, "a.txt", "--legend", "legend.json");
  await w.press("0");
  await w.click("solid o");
  await w.press("2");
  assert.match(await w.repeat(), /playable/);
  assert.equal(w.read("legend.json"), walls);
});

test("work outlasts changes to the files and to the server", async (t) => {
  const w = await open(t, { "a.txt": room("o"), "b.txt": room("b") }, "a.txt");
  await w.press("1");
  await w.click("Paint a.txt");
  await w.click("brush X");
  await w.drag([1, 1]);
  await w.press("k");
  await w.press("4");
  await w.press("w");
  await w.set("Weight of o", 6);
  await w.press("1");
  await w.set("Learn from", "dungeon");
  await w.until("#command", "workshop.model --size 4");
  w.write("a.txt", room("n"));
  await w.set("Learn from", "files");
  await w.until(".example", "a.txt, painted");
  await w.page.locator(".example", { hasText: "painted" }).getByLabel("Leave out").click();
  await w.until("#message", "20 maps");
  await w.press("2");
  await w.press("r");
  assert.match(await w.text("#message"), /Every selected cell is locked/);

  await w.press("1");
  await w.restart("b.txt");
  await w.until(".verdicts", "b.txt");
  assert.equal(await w.control("solid n").count(), 0);

  await choose(w, "a.txt");
  await w.until(".verdicts", "a.txt");
  await w.press("1");
  await w.restart();
  await w.press("g");
  assert.match(await w.text("#message"), /20 maps/);
});

test("leaving a number keeps the focus and the click", async (t) => {
  const w = await open(t, { "a.txt": room("o") }, "a.txt");
  await w.press("1");
  const seed = await w.control("Seed").inputValue();
  await w.type("Width", 12);
  await w.press("Tab");
  await w.page.keyboard.type("7");
  await w.click("Make more");
  assert.match(await w.text("#command"), new RegExp(`--size 12x7 --seed (?!${seed} )`));
});
