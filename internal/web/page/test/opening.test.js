// Opening a project, and keeping the work on it while its files, the server and the tabs change.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdirSync, realpathSync } from "node:fs";
import { test } from "node:test";
import { open } from "./playing.js";
import { choose, few, first, layersOf, objectsOf, room, rows, village, walls } from "./working.js";

test("work follows a renamed layer and tileset, and says what no longer matches", async (t) => {
  const w = await open(t, village(), "thornby.tmx", "--legend", "legend.json");
  await few(w);
  await w.click("Edit map-0001");
  await w.drag([4, 4], [12, 12]);
  await w.press("k");
  const before = await w.download("Export");
  w.write("village.tsx", w.read("village.tsx").replace('name="village"', 'name="hamlet"'));
  w.write("thornby.tmx", w.read("thornby.tmx").replace('name="Things"', 'name="Props"').replace('name="Objects"', 'name="Folk"'));
  await w.until(".notice", /"Things" is now "Props"/);
  await w.until(".banner.good");
  await w.idle();
  const after = await w.download("Export");
  assert.deepEqual([layersOf(after), objectsOf(after)], [layersOf(before), objectsOf(before)]);
  assert.doesNotMatch(after, /"Things"|"Objects"/);
  await w.drag([14, 4], [30, 25]);
  await w.press("r");
  assert.match(await w.text("#command"), /^quarry reroll/);

  w.write("thornby.tmx", w.read("thornby.tmx").replace(/<layer [^>]*name="Props".*?<\/layer>/s, ""));
  await w.until(".notice", /map-0001 no longer matches your files: it uses the layer "Props"/);
});

test("a map that fails leaves the others, and the command makes those", async (t) => {
  const maze = ["#########", "#S..#...#", "###.#.#.#", "#...#.#.#", "#.###.#.#", "#.....#G#", "#########", ""].join("\n");
  const w = await open(t, { "a.txt": maze }, "a.txt");
  await w.page.evaluate(() => {
    const { fetch } = window;
    const fails = (url, request) => url === "api/generate" && JSON.parse(request.body).index <= 2;
    const failure = () => Response.json({ error: "no map was found", limit: true }, { status: 422 });
    window.fetch = async (...args) => (fails(...args) ? failure() : fetch(...args));
  });
  await w.set("How many", 5);
  await w.press("g");
  assert.deepEqual([await w.page.locator(".failed").count(), await w.page.locator(".made").count()], [3, 2]);
  assert.match(await w.text("#message"), /2 maps.*3 could not be made/);
  assert.match(await w.text("#command"), /--count 5 .*--resume/);
  await w.repeat();
  assert.equal(await w.download("Export"), w.read("maps/map-0004.txt"));
});

test("the sheet warns if no example passes the rule", async (t) => {
  const shut = "#########\n#S..#...#\n#...#..G#\n#########\n";
  const w = await open(t, { "a.txt": shut }, "a.txt");
  await few(w);
  await w.until(".warning", "No example passes the rule");
  w.write("a.txt", shut.replace("#...#..G", "#......G"));
  await w.page.locator(".warning .notice").waitFor({ state: "detached" });
  await w.idle();
  assert.equal(await w.text(".warning"), "");
});

test("opening files says what is wrong with a legend, and passes over a note", async (t) => {
  const files = { "a.txt": room("o"), "readme.txt": "These are my\nrooms.\n", "bad.json": '{"tiles": {"X": "solid"}}', "good.json": walls };
  const w = await open(t, files, "a.txt");
  await choose(w, "a.txt", "bad.json");
  await w.until(".notice.bad", "bad.json:1");
  await choose(w, "a.txt", "readme.txt", "good.json");
  await w.until(".inspector", "passed over: readme.txt");
  await w.until(".banner.good");
  assert.equal(await w.page.locator(".notice").count(), 0);
});

test("a map that is opened without its image says so, and is not listed", async (t) => {
  const w = await open(t, { "a.txt": room("o"), ...village() }, "a.txt");
  await choose(w, "thornby.tmx", "village.tsx");
  await w.until(".notice.bad", /"village.png" was not opened together with the map; choose it too/);
  await choose(w, "thornby.tmx", "village.tsx", "village.png");
  await w.until(".verdicts", "thornby.tmx");
  await w.idle();
  assert.equal(await w.control("Learn from").locator("option", { hasText: "thornby" }).count(), 1);
  assert.equal(await w.control("Learn from").locator("option:checked", { hasText: "village.png" }).count(), 1);
});

test("work is found however its folder is spelt, and an export beside the examples is no example", async (t) => {
  const w = await open(t, { "a.txt": room("o"), "legend.json": walls }, "a.txt");
  mkdirSync(`${w.dir}/lv`);
  w.write("lv/room.txt", room("o"));
  await w.restart("lv", "--legend", "legend.json");
  await w.until(".verdicts", "room.txt");
  await few(w, 3);
  const command = await w.text("#command");
  w.write("lv/map-0001.txt", await w.download("Export"));
  await w.control("Bring back 1 left out").waitFor();
  await w.idle();
  assert.equal(await w.page.locator(".example").count(), 1);
  assert.equal(await w.text("#command"), command.replace(" lv ", " lv/room.txt "));
  await w.click("Bring back 1 left out");
  assert.equal(await w.page.locator(".example").count(), 2);
  await w.restart(`${w.dir}/lv/`, "--legend", "legend.json");
  await w.page.reload();
  await w.until("#message", "3 maps");
  assert.equal(await w.page.locator(".example").count(), 2);
});

test("a reload with an unreadable example says so, and goes on when that is mended", async (t) => {
  const w = await open(t, { "a.txt": room("o"), "legend.json": walls }, "a.txt", "--legend", "legend.json");
  await few(w, 2);
  w.write("a.txt", "XX\nX\n");
  await w.page.reload();
  await w.until("main .fault", "a.txt:2:");
  w.write("a.txt", room("n"));
  await w.until("#message", "2 maps");
  assert.equal(await w.text(".example span"), "a.txt");
});

test("two tabs follow each other, and a clash is not settled in silence", async (t) => {
  const w = await open(t, { "a.txt": room("o"), "legend.json": walls }, "a.txt", "--legend", "legend.json");
  await few(w, 2);
  const [page] = await Promise.all([w.page.waitForEvent("popup"), w.page.evaluate(() => void open(location.href))]);
  const other = Object.assign(Object.create(w), { page });
  await other.until("#message", "2 maps");
  await few(other, 3);
  await w.page.bringToFront();
  await w.until(".notice", "changed in another tab");
  await w.until("#message", "3 maps");

  await w.page.evaluate(() => Object.defineProperty(document, "hidden", { value: true })); // so it does not follow in time
  await page.bringToFront();
  await few(other, 4);
  await w.page.bringToFront();
  await few(w, 5);
  await w.until(".notice.bad", "Another tab has changed this work too");
  await other.page.reload();
  await other.until("#message", "4 maps");
  await w.click("Keep this tab's");
  await other.page.reload();
  await other.until("#message", "5 maps");
  await page.close();
});

/** Puts a record in the page's database. Maps and locks come as lists, which are all that a driver can pass. */
function storeAsReleased([key, { painted, seen, draft, ...work }]) {
  const record = { ...work, painted: new Map(painted), seen: new Map(seen), draft: { ...draft, locks: Uint8Array.from(draft.locks) } };
  return new Promise((done) => {
    indexedDB.open("quarry", 1).onsuccess = ({ target }) => {
      const transaction = target.result.transaction("work", "readwrite");
      transaction.objectStore("work").put(record, key);
      transaction.oncomplete = () => done();
    };
  });
}

// The record is one that the first release's page wrote, for `quarry workshop lv/`.
test("work that the first release kept opens whole", async (t) => {
  const w = await open(t, { "a.txt": room("o") }, "a.txt");
  mkdirSync(`${w.dir}/lv`);
  for (const name of "abc") w.write(`lv/${name}.txt`, room("o"));
  const names = [".", "X", "o"];
  const gridOf = (name, text) => ({ name, width: 9, height: 6, tiles: [...rows(text).join("")].map((tile) => names.indexOf(tile)) });
  const [painted, edited] = [room("o").replace("X.", "XX"), room("X")];
  const work = {
    set: "files",
    names,
    solid: { X: true },
    grid: "square8",
    painted: [
      ["a.txt", gridOf("a.txt", painted)],
      ["b.txt", null],
    ],
    seen: [..."abc"].map((name) => [`${name}.txt`, 397028705]),
    request: { width: 11, height: 7, rule: "walk", seed: 42, weights: { o: 4 } },
    count: 3,
    draft: { map: gridOf("map-0002", edited), locks: Array(54).fill(1), example: false, worked: true },
  };
  const home = createHash("sha256")
    .update(JSON.stringify([realpathSync(w.dir), ["lv/"]]))
    .digest("hex")
    .slice(0, 24);
  await w.page.evaluate(storeAsReleased, [`set files ${home}`, work]);
  await w.press("1");
  await w.restart("lv");
  await w.until("#message", "3 maps, 3 proven");
  assert.match(await w.text("#command"), /--size 11x7 --seed 42 --rule walk --weight o=4/);
  assert.deepEqual(await w.page.locator(".example span").allTextContents(), ["a.txt", "c.txt"]);
  await w.press("2");
  assert.equal(await w.download("Export"), edited);
  assert.match(await w.text("#command"), /--grid square8/);
  await w.press("r");
  assert.match(await w.text("#message"), /Every selected cell is locked/);
  await w.press("1");
  await w.click("Paint a.txt");
  assert.equal(await w.download("Export"), painted);
});

test("the village is the first example, and a dungeon gets a walk's verdict", async (t) => {
  const w = await open(t);
  assert.equal(await w.control("Learn from").inputValue(), "village");
  await first(w, "dungeon", "Play");
  await w.until("#command", "--rule walk");
});
